"""Players, and how a caller is recognised as one."""

from typing import Any

from msgspec import Struct
from sqlalchemy import or_, select

from door.errors import Refused
from door.kit import Progress
from door.names import HANDLE_RULE, clean_name, is_handle, name_key, with_board
from door.store.schema import identities, players, progress
from door.store.transaction import HALLS_CHANGED, Transaction


class Player(Struct, frozen=True):
    id: int
    name: str
    board: str
    first_day: int
    last_call_at: int | None
    banned: bool
    watchable: bool
    utf8: bool | None

    @property
    def full_name(self) -> str:
        return with_board(self.name, self.board)


class Vouched(Struct, frozen=True):
    """A caller as their board describes them."""

    board: str
    shown: str
    name: str = ""
    alias: str = ""
    number: str | None = None


def get(tx: Transaction, player: int) -> Player:
    if (row := tx.get(players, id=player)) is None:
        raise Refused("That player has been deleted.")
    return Player(*row)


def by_handle(tx: Transaction, handle: str) -> Player | None:
    identity = tx.get(identities, handle=name_key(handle))
    return get(tx, identity.player_id) if identity else None


def register(tx: Transaction, handle: str, password_hash: str | None) -> Player:
    if not is_handle(handle):
        raise Refused(HANDLE_RULE)
    if by_handle(tx, handle):
        raise Refused("That handle is taken.")
    player = tx.insert(players, name=clean_name(handle), board="", first_day=tx.today)
    tx.insert(
        identities, player_id=player, board="", handle=name_key(handle), password=password_hash
    )
    return get(tx, player)


def at_the_keyboard(tx: Transaction, handle: str) -> Player:
    """Whoever can run `trapdoor play` can open the database, so needs no password."""
    return by_handle(tx, handle) or register(tx, handle, None)


def vouched_for(tx: Transaction, caller: Vouched) -> Player:
    names = {"name": name_key(caller.name) or None, "alias": name_key(caller.alias) or None}
    identity = _recognise(tx, caller, set(filter(None, names.values())))
    shown = clean_name(caller.shown) or "Caller"
    if identity is None:
        player = tx.insert(players, name=shown, board=caller.board, first_day=tx.today)
        tx.insert(identities, player_id=player, board=caller.board, number=caller.number, **names)
        return get(tx, player)
    player = identity.player_id
    if caller.number is not None:
        # A short file has no alias, which must not make us forget the one that we know.
        known = {column: key for column, key in names.items() if key}
        tx.update(identities, {"id": identity.id}, number=caller.number, **known)
        if caller.alias:
            _follow_the_board(tx, get(tx, player), identity, shown)
    return get(tx, player)


def _recognise(tx: Transaction, caller: Vouched, names: set[str]) -> Any:
    on_board = select(identities).where(identities.c.board == caller.board)
    if caller.number is None:
        shown = name_key(caller.shown)
        rows = tx.all(on_board.where(or_(identities.c.name == shown, identities.c.alias == shown)))
        return min(rows, key=lambda row: (row.alias != shown, row.id), default=None)
    if numbered := tx.first(on_board.where(identities.c.number == caller.number)):
        if names & {numbered.name, numbered.alias}:
            return numbered
        # The board has given this number to someone new. The old player's scores stay.
        tx.update(identities, {"id": numbered.id}, number=None, name=None, alias=None)
    named = or_(identities.c.name.in_(names), identities.c.alias.in_(names))
    return tx.first(on_board.where(identities.c.number.is_(None), named).order_by(identities.c.id))


def _follow_the_board(tx: Transaction, player: Player, identity: Any, shown: str) -> None:
    """Take up a new alias, unless the sysop or a link has given the player another name."""
    theirs = {name_key(clean_name(key)) for key in (identity.name, identity.alias) if key}
    current = name_key(player.name)
    if player.board == identity.board and current in theirs and current != name_key(shown):
        tx.update(players, {"id": player.id}, name=shown)
        tx.announcements.add(HALLS_CHANGED)


def set_preferences(tx: Transaction, player: int, **choices: bool | None) -> Player:
    tx.update(players, {"id": player}, **choices)
    return get(tx, player)


def progress_in(tx: Transaction, player: int, game: str) -> Progress:
    row = tx.get(progress, player_id=player, game=game)
    return row.document if row else {}


def save_progress(tx: Transaction, player: int, game: str, document: Progress) -> None:
    tx.put(progress, {"player_id": player, "game": game}, document=document)
