"""Who has called lately."""

from msgspec import Struct
from sqlalchemy import bindparam, func, select

from door.store.board_tags import shown_name
from door.store.db.schema import calls, players
from door.store.db.transaction import Transaction

_CALLS_SEARCHED = 300  # or one keen caller would have the whole past read
_LATELY = (
    select(calls.c.id, calls.c.player_id)
    .order_by(calls.c.id.desc())
    .limit(_CALLS_SEARCHED)
    .subquery()
)
_LAST_OF_EACH = select(func.max(_LATELY.c.id)).group_by(_LATELY.c.player_id)
_CALLERS = (
    select(calls.c.player_id, players.c.name, players.c.board, calls.c.at, calls.c.way)
    .join_from(calls, players)
    .where(calls.c.id.in_(_LAST_OF_EACH), ~players.c.banned)
    .order_by(calls.c.at.desc(), players.c.id.desc())
    .limit(bindparam("most"))
)


class LastCall(Struct, frozen=True):
    player: int
    name: str
    at: int
    way: str


def latest(tx: Transaction, most: int) -> list[LastCall]:
    """The last call of each player who has called lately, the latest first."""
    return [
        LastCall(player, shown_name(tx, name, board), at, way)
        for player, name, board, at, way in tx.all(_CALLERS, most=most)
    ]
