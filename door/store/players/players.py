"""Players, and how a caller is recognised as one."""

from typing import Any, NotRequired, TypedDict

from msgspec import Struct
from sqlalchemy import bindparam, or_, select

from door.base.errors import Refused
from door.base.names import (
    as_keyed,
    clean_name,
    handle_key,
    is_handle,
    name_key,
    with_board,
)
from door.base.reasons import Reason
from door.base.visit import Vouched
from door.kit import Display, Progress
from door.store.db.schema import KEY_LIMIT, identities, misreadings, players, progress
from door.store.db.transaction import HALLS_CHANGED, Transaction
from door.store.players import sysops

_NAMELESS = "Caller"
_MISREADINGS = (
    select(misreadings.c.meant, identities.c.number)
    .join_from(misreadings, identities)
    .where(misreadings.c.seen == bindparam("seen"), identities.c.board == bindparam("board"))
)


class TerminalChoice(TypedDict):
    """What a player chose on one kind of terminal. None leaves it to the terminal."""

    kind: str
    display: Display | None
    utf8: bool | None
    commodore: NotRequired[bool]
    rate: NotRequired[int]


class Player(Struct, frozen=True):
    id: int
    name: str
    board: str
    first_day: int
    last_call_at: int | None
    banned: bool
    watchable: bool
    terminals: list[TerminalChoice] | None
    guest: bool  # see `guests`
    last_terminal: str | None = None  # in words, with the display
    afar: bool = False  # stands in for a player of another board in an InterBBS league
    travels: bool | None = None  # their results go to that league; None until they are asked

    @property
    def full_name(self) -> str:
        return with_board(self.name, self.board)


def row_of(tx: Transaction, player: int) -> Any:
    """None if they have been deleted."""
    return tx.get(players, id=player)


def get(tx: Transaction, player: int) -> Player:
    if (row := tx.once(row_of, player)) is None:
        raise Refused(Reason.PLAYER_DELETED)
    return Player(*row)


def identity_of_handle(tx: Transaction, handle: str) -> Any:
    """The handle's row in `identities`, or None."""
    return tx.get(identities, handle=handle_key(handle)[:KEY_LIMIT])


def by_identity(tx: Transaction, identity: int) -> Player:
    if (row := tx.get(identities, id=identity)) is None:
        raise Refused(Reason.PLAYER_DELETED)
    return get(tx, row.player_id)


def by_handle(tx: Transaction, handle: str) -> Player | None:
    identity = identity_of_handle(tx, handle)
    return get(tx, identity.player_id) if identity else None


def register(tx: Transaction, handle: str, password_hash: str | None) -> Player:
    handle = as_keyed(handle)
    if not is_handle(handle.strip()):
        raise Refused(Reason.BAD_HANDLE)
    if by_handle(tx, handle):
        raise Refused(Reason.HANDLE_TAKEN)
    sysops.tie_new_entries(tx)
    player = tx.insert(players, name=clean_name(handle), board="", first_day=tx.today)
    tx.insert(
        identities, player_id=player, board="", handle=handle_key(handle), password=password_hash
    )
    return get(tx, player)


def at_the_keyboard(tx: Transaction, handle: str) -> Player:
    """Whoever can run `trapdoor play` can open the database, so needs no password."""
    return by_handle(tx, handle) or register(tx, handle, None)


def vouched_for(tx: Transaction, caller: Vouched) -> Player:
    """The player that a board's caller is. One is made at their first call."""
    sysops.tie_new_entries(tx)
    caller = _as_meant(tx, caller)
    shown, caller = clean_name(caller.shown) or _NAMELESS, _as_keys(caller)
    known = {"number": caller.number, "name": caller.name, "alias": caller.alias}
    # Some dropfiles have no alias. Keep the one that an earlier call gave.
    known = {column: key for column, key in known.items() if key}
    identity = _identity_of(tx, caller)
    if identity is None or identity.number is None:  # so any holder of the number is someone else
        _free_number(tx, caller)
    if identity is None:
        player = tx.insert(players, name=shown, board=caller.board, first_day=tx.today)
        tx.insert(identities, player_id=player, board=caller.board, **known)
        return get(tx, player)
    found = get(tx, identity.player_id)
    if not caller.number:
        return found
    if caller.name != identity.name:  # perhaps a newcomer, with the old number and alias
        sysops.untie(tx, identity.id)
    if any(getattr(identity, column) != key for column, key in known.items()):
        tx.update(identities, {"id": identity.id}, **known)
    return _with_new_alias(tx, found, identity, shown) if caller.alias else found


def known_as(tx: Transaction, caller: Vouched) -> Player | None:
    """The player that `vouched_for` would find. It makes and changes nothing."""
    identity = _identity_of(tx, _as_keys(_as_meant(tx, caller)))
    return get(tx, identity.player_id) if identity else None


def _as_meant(tx: Transaction, caller: Vouched) -> Vouched:
    """Gives a known caller their own names, if the door's encoding has garbled them."""

    def meant(name: str) -> str:
        if name.isascii():
            return name
        found = [
            row.meant
            for row in tx.all(_MISREADINGS, seen=name_key(name), board=caller.board)
            if not caller.number or row.number in (caller.number, None)
        ]
        return str(found[0]) if len(set(map(name_key, found))) == 1 else name

    shown, name, alias = map(meant, (caller.shown, caller.name, caller.alias))
    return Vouched(caller.board, shown, name, alias, caller.number)


def _as_keys(caller: Vouched) -> Vouched:
    """The caller with their names in the form that `identities` keeps."""
    shown, name, alias = (
        name_key(text)[:KEY_LIMIT] for text in (caller.shown, caller.name, caller.alias)
    )
    shown = shown or name_key(_NAMELESS)
    name = name if shown in (name, alias) else shown  # the next call looks for the shown name
    return Vouched(caller.board, shown, name, alias, caller.number and caller.number[:KEY_LIMIT])


def _identity_of(tx: Transaction, caller: Vouched) -> Any:
    numbered = _by_number(tx, caller)
    return numbered if numbered and _shares_a_name(caller, numbered) else _by_name(tx, caller)


def _by_number(tx: Transaction, caller: Vouched) -> Any:
    return tx.get(identities, board=caller.board, number=caller.number) if caller.number else None


def _shares_a_name(caller: Vouched, identity: Any) -> bool:
    return bool({caller.name, caller.alias} & {identity.name, identity.alias})


def _free_number(tx: Transaction, caller: Vouched) -> None:
    """Take the caller's number from whoever had it before. That player's scores stay."""
    if numbered := _by_number(tx, caller):
        tx.update(identities, {"id": numbered.id}, number=None, name=None, alias=None)
        sysops.untie(tx, numbered.id)


def _by_name(tx: Transaction, caller: Vouched) -> Any:
    """Find the identity of a caller whose number is missing or new.

    A dropfile with only one name may give a known name or a known alias. Callers whose aliases
    differ are different people, even if their names are the same.
    """
    names = [caller.name, caller.alias] if caller.number else [caller.shown]
    query = select(identities).where(
        identities.c.board == caller.board,
        or_(identities.c.name.in_(names), identities.c.alias.in_(names)),
    )
    rows = [
        row
        for row in tx.all(query.where(identities.c.number.is_(None)) if caller.number else query)
        if not caller.alias
        or row.alias in (None, caller.alias)
        or row.name == caller.shown != caller.alias  # the sysop prefers names
    ]
    return min(
        rows,
        key=lambda row: (row.alias != caller.shown, row.name != caller.shown, row.id),
        default=None,
    )


def _with_new_alias(tx: Transaction, player: Player, identity: Any, shown: str) -> Player:
    """Take up a new alias, unless the sysop or a link has given the player another name."""
    theirs = {name_key(clean_name(key)) for key in (identity.name, identity.alias) if key}
    current = name_key(player.name)
    if player.board != identity.board or current not in theirs or current == name_key(shown):
        return player
    tx.update(players, {"id": player.id}, name=shown)
    tx.announcements.add(HALLS_CHANGED)
    return get(tx, player.id)


def set_preferences(tx: Transaction, /, player: int, **choices: object) -> Player:
    tx.update(players, {"id": player}, **choices)
    return get(tx, player)


def progress_in(tx: Transaction, player: int, game: str) -> Progress:
    row = tx.get(progress, player_id=player, game=game)
    return row.document if row else {}


def save_progress(tx: Transaction, player: int, game: str, document: Progress) -> None:
    tx.put(progress, {"player_id": player, "game": game}, document=document)


def note_terminal(tx: Transaction, player: int, terminal: str) -> None:
    tx.update(players, {"id": player}, last_terminal=terminal)
