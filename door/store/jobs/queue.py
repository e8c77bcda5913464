"""The jobs that are waiting, which are done in the order that they were asked for."""

from typing import Any, Literal

from sqlalchemy import func, select

from door.store.db.schema import jobs, plays
from door.store.db.transaction import JOBS_WAITING, Transaction

Kind = Literal["merge", "delete", "rebuild"]

LEAVING = select(jobs.c.player_id).where(jobs.c.kind != "rebuild")  # players who are all but gone
_FIRST = select(jobs).order_by(jobs.c.id).limit(1)


def add(tx: Transaction, kind: Kind, player: int, game: str = "", into: int | None = None) -> None:
    tx.delete(jobs, kind=kind, player_id=player, game=game)
    tx.insert(jobs, kind=kind, player_id=player, game=game, into_id=into)
    tx.announcements.add(JOBS_WAITING)


def plays_concerned(tx: Transaction) -> int:
    """Count the plays of the players who have jobs, as a rough measure of the work that waits."""
    theirs = plays.c.player_id == jobs.c.player_id
    return int(tx.value(select(func.count()).select_from(jobs).join(plays, theirs)))


def first(tx: Transaction) -> Any:
    return tx.first(_FIRST)
