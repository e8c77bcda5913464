"""Seasons. The first write after one ends opens the next, so no nightly job is needed."""

from datetime import date, timedelta

from msgspec import Struct
from sqlalchemy import select

from door.store.schema import seasons
from door.store.transaction import HALLS_CHANGED, Transaction

_NEWEST_FIRST = select(seasons).order_by(seasons.c.id.desc())
_LATEST = _NEWEST_FIRST.limit(1)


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
    latest = _latest(tx)
    return latest if latest and not latest.is_over(tx.today) else _next(tx, latest)


def turn(tx: Transaction) -> Season:
    """Today's season, opened if need be. A change of kind moves only its end."""
    latest, kind = _latest(tx), tx.settings.board.season
    if latest is None or latest.is_over(tx.today):
        new = _next(tx, latest)
        tx.insert(seasons, kind=kind, first_day=new.first_day, end_day=new.end_day)
    elif latest.kind != kind:
        tx.update(seasons, {"id": latest.id}, kind=kind, end_day=_span(kind, tx.today)[1])
    else:
        return latest
    tx.announcements.add(HALLS_CHANGED)
    return current(tx)


def finished(tx: Transaction, limit: int | None = None) -> list[Season]:
    """The newest first."""
    every = (Season(*row) for row in tx.all(_NEWEST_FIRST))
    return [season for season in every if season.is_over(tx.today)][:limit]


def _latest(tx: Transaction) -> Season | None:
    row = tx.first(_LATEST)
    return Season(*row) if row else None


def _next(tx: Transaction, latest: Season | None) -> Season:
    kind = tx.settings.board.season
    first_day, end_day = _span(kind, tx.today)
    return Season(-1, kind, max(first_day, (latest and latest.end_day) or 0), end_day)


def _span(kind: str, today: int) -> tuple[int, int | None]:
    day = date.fromordinal(today)
    if kind == "monthly":
        first = day.replace(day=1)
        return first.toordinal(), (first + timedelta(days=31)).replace(day=1).toordinal()
    if kind == "weekly":
        return today - day.weekday(), today - day.weekday() + 7
    return today, None
