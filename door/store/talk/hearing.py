"""Reads callers' lines. Every one that a caller is shown has passed `_AUDIBLE`."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from msgspec import Struct
from sqlalchemy import Executable, bindparam, exists, select

from door.base.names import with_board
from door.store.board_tags import shown_name
from door.store.db.schema import players, remarks, voices
from door.store.db.transaction import Transaction
from door.store.players import guests
from door.store.talk.voices import is_muted

WALL, PAGE, TABLE, CHALLENGE, RECORD = "wall", "page", "table", "challenge", "record"

_HEARER = players.alias()
_NOT_REMOVED = (
    select(remarks.c.id, remarks.c.kind, remarks.c.player_id, remarks.c.subject, remarks.c.text)
    .add_columns(remarks.c.at, players.c.name, players.c.board, _HEARER.c.name, _HEARER.c.board)
    .join_from(remarks, players, players.c.id == remarks.c.player_id)
    .outerjoin(_HEARER, _HEARER.c.id == remarks.c.to_id)
    .where(~remarks.c.removed)
    .order_by(remarks.c.id.desc())
    .limit(bindparam("most"))
    .offset(bindparam("skipped", 0))
)
_AUDIBLE = _NOT_REMOVED.where(
    ~players.c.banned,
    ~exists().where(voices.c.player_id == remarks.c.player_id, voices.c.silenced),
    ~is_muted(remarks.c.player_id, bindparam("listener")),
)
_ONE = _AUDIBLE.where(remarks.c.id == bindparam("remark"))
_WALL = _AUDIBLE.where(remarks.c.kind == WALL)
_ABOUT = _AUDIBLE.where(
    remarks.c.kind == bindparam("kind"), remarks.c.subject == bindparam("subject")
)
_WITH_CHALLENGES = _AUDIBLE.order_by(None).where(
    remarks.c.kind == CHALLENGE, remarks.c.subject.in_(bindparam("challenges", expanding=True))
)
_SAID_TO = _AUDIBLE.where(remarks.c.to_id == bindparam("listener"))


class Remark(Struct, frozen=True):
    id: int
    kind: str
    player: int
    name: str
    to: str  # the name of its one hearer, or ""
    subject: int | None
    text: str
    at: int


def one(tx: Transaction, listener: int, remark: int | None) -> Remark | None:
    return next(iter(_heard(tx, _ONE, listener, 1, remark=remark)), None) if remark else None


def wall(tx: Transaction, listener: int, most: int, skipped: int = 0) -> list[Remark]:
    """This and the other lists have the newest first."""
    return _heard(tx, _WALL, listener, most, skipped=skipped) if tx.settings.talk.has_wall else []


def about(tx: Transaction, listener: int, kind: str, subject: int, most: int) -> list[Remark]:
    return _heard(tx, _ABOUT, listener, most, kind=kind, subject=subject)


def with_challenges(tx: Transaction, listener: int, challenges: Sequence[int]) -> dict[int, str]:
    """The line that was left with each of these challenges, if it has one."""
    said = _heard(tx, _WITH_CHALLENGES, listener, len(challenges), challenges=challenges)
    return {remark.subject: remark.text for remark in said if remark.subject}


def said_to(tx: Transaction, listener: int, most: int) -> list[Remark]:
    return _heard(tx, _SAID_TO, listener, most)


def for_the_sysop(
    tx: Transaction, most: int, player: int | None = None, skipped: int = 0
) -> list[Remark]:
    """Lines of every kind, whether or not anyone can hear them now."""
    query = _NOT_REMOVED if player is None else _NOT_REMOVED.where(remarks.c.player_id == player)
    return [_remark(row, with_board) for row in tx.all(query, most=most, skipped=skipped)]


def _heard(
    tx: Transaction, query: Executable, listener: int, most: int, **values: object
) -> list[Remark]:
    if not tx.settings.talk.enabled or guests.is_guest(tx, listener):
        return []
    rows = tx.all(query, listener=listener, most=most, **values)
    return [_remark(row, partial(shown_name, tx)) for row in rows]


def _remark(row: Any, named: Callable[[str, str], str]) -> Remark:
    number, kind, player, subject, text, at, name, board, to_name, to_board = row
    to = named(to_name, to_board) if to_name else ""
    return Remark(number, kind, player, named(name, board), to, subject, text, at)
