"""Guests: each is a player made for one call, who plays the classic games and leaves no mark.

Screens ask `Player.guest` what to offer. Whatever a guest may not do asks `check_not_guest`.
"""

from sqlalchemy import or_, select

from door.base.errors import Refused
from door.base.names import name_key, with_board
from door.base.reasons import Reason
from door.base.visit import Vouched
from door.store.db import schema
from door.store.db.schema import identities
from door.store.db.transaction import Transaction
from door.store.players import players
from door.store.players.players import Player

NAME = "Guest"


def is_guest(tx: Transaction, player: int) -> bool:
    row = tx.once(players.row_of, player)
    return bool(row and row.guest)


def check_not_guest(tx: Transaction, player: int) -> None:
    if is_guest(tx, player):
        raise Refused(Reason.NOT_FOR_GUESTS)


def is_their_name(handle: str) -> bool:
    return name_key(handle) == name_key(NAME)


def is_shared_account(tx: Transaction, caller: Vouched) -> bool:
    """An account is listed by its name alone, or with the tag of the one board that has it."""
    names = {name for name in (caller.shown, caller.name, caller.alias) if name}
    names |= {with_board(name, caller.board) for name in names}
    return not set(map(name_key, names)).isdisjoint(map(name_key, tx.settings.guests.accounts))


def admit_from_board(tx: Transaction, caller: Vouched) -> Player:
    """Make a guest, unless the account has a banned player from before it was listed."""
    shown = name_key(caller.shown)
    banned = (
        select(identities.c.id)
        .join(schema.players)
        .where(identities.c.board == caller.board, schema.players.c.banned)
        .where(or_(identities.c.name == shown, identities.c.alias == shown))
    )
    if tx.first(banned):
        raise Refused(Reason.BANNED)
    return _make(tx, caller.board)


def admit_direct(tx: Transaction) -> Player:
    if not tx.settings.takes_direct_guests:
        raise Refused(Reason.NO_GUESTS)
    return _make(tx, "")


def _make(tx: Transaction, board: str) -> Player:
    values = {"name": NAME, "board": board, "first_day": tx.today, "watchable": False}
    return players.get(tx, tx.insert(schema.players, guest=True, **values))
