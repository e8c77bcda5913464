"""When callers see a board's tag beside a name."""

from sqlalchemy import func, select

from door.base.names import with_board
from door.store.db.schema import players
from door.store.db.transaction import Transaction

_OURS = (~players.c.guest, ~players.c.afar)
# As two subqueries, the least and the greatest are each one step into the index.
_SEVERAL_BOARDS = select(
    select(func.min(players.c.board)).where(*_OURS).scalar_subquery()
    != select(func.max(players.c.board)).where(*_OURS).scalar_subquery()
)


def shown_tag(tx: Transaction, board: str) -> str:
    """The tag to show beside a name, or "" while every player is from the same board."""
    return board if board and tx.once(has_several_boards) else ""


def shown_name(tx: Transaction, name: str, board: str) -> str:
    """A player's name as callers see it."""
    return with_board(name, shown_tag(tx, board))


def has_several_boards(tx: Transaction) -> bool:
    return bool(tx.value(_SEVERAL_BOARDS))
