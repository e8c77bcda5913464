"""Seasons. The first write after one ends opens the next, so no nightly job is needed."""

from datetime import date, timedelta

from msgspec import Struct
from sqlalchemy import bindparam, func, or_, select

from door.store.db.queries import NO_LIMIT
from door.store.db.schema import seasons
from door.store.db.transaction import HALLS_CHANGED, Transaction

_ENDED = seasons.c.end_day <= bindparam("today")
_FINISHED = (
    select(seasons)
    .where(_ENDED)
    .order_by(seasons.c.first_day.desc())
    .limit(bindparam("most"))
    .offset(bindparam("skipped"))
)
_LAST_END = select(func.max(seasons.c.end_day)).where(_ENDED)
# Not simply the newest: a clock that was wrong for a while may have opened one years away.
_RUNNING = (
    select(seasons)
    .where(or_(seasons.c.end_day.is_(None), ~_ENDED & (seasons.c.first_day <= bindparam("today"))))
    .order_by(seasons.c.id.desc())
    .limit(1)
)


class Season(Struct, frozen=True):
    id: int
    kind: str
    first_day: int
    end_day: int | None

    @property
    def name(self) -> str:
        first = date.fromordinal(self.first_day)
        if self.kind == "monthly":
            return f"{first:%B %Y}"
        return f"{'Week of' if self.kind == 'weekly' else 'Since'} {first.day} {first:%b %Y}"

    def is_over(self, today: int) -> bool:
        return self.end_day is not None and today >= self.end_day


def current(tx: Transaction) -> Season:
    """Today's season. If nothing has opened it yet, its id is -1 and its halls are empty."""
    return tx.once(_running) or _next(tx)


def turn(tx: Transaction) -> Season:
    """Today's season, opened if need be. If the sysop has changed its kind, its end moves."""
    running, kind = _running(tx), tx.settings.board.season
    if running is None:
        new = _next(tx)
        tx.insert(seasons, kind=kind, first_day=new.first_day, end_day=new.end_day)
    elif running.kind != kind:
        tx.update(seasons, {"id": running.id}, kind=kind, end_day=_span(kind, tx.today)[1])
    else:
        return running
    tx.announcements.add(HALLS_CHANGED)
    return current(tx)


def get(tx: Transaction, season_id: int) -> Season | None:
    row = tx.get(seasons, id=season_id)
    return Season(*row) if row else None


def finished(tx: Transaction, limit: int = NO_LIMIT, skipped: int = 0) -> list[Season]:
    """The seasons that have ended, the newest first."""
    rows = tx.all(_FINISHED, today=tx.today, most=limit, skipped=skipped)
    return [Season(*row) for row in rows]


def _running(tx: Transaction) -> Season | None:
    row = tx.first(_RUNNING, today=tx.today)
    return Season(*row) if row else None


def _next(tx: Transaction) -> Season:
    kind = tx.settings.board.season
    first_day, end_day = _span(kind, tx.today)
    return Season(-1, kind, max(first_day, tx.value(_LAST_END, today=tx.today) or 0), end_day)


def _span(kind: str, today: int) -> tuple[int, int | None]:
    day = date.fromordinal(today)
    if kind == "monthly":
        first = day.replace(day=1)
        return first.toordinal(), (first + timedelta(days=31)).replace(day=1).toordinal()
    if kind == "weekly":
        return today - day.weekday(), today - day.weekday() + 7
    return today, None
