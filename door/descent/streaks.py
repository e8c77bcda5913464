"""A player's run of days with a lantern, and the ropes that save it over a missed day."""

from datetime import date

import msgspec
from msgspec import Struct

from door.kit import Result, Standing, Tally

DAYS_FOR_A_ROPE = 7
MOST_ROPES = 2

_SAVED_DAYS_KEPT = 8  # as many as the card's calendar could show


class Streak(Struct, frozen=True):
    """It is stored as a hall's tally."""

    day: int = 0  # the latest that counted
    days: int = 0
    ropes: int = 0
    best: int = 0
    saved: list[int] = []  # the latest days that a rope saved

    @property
    def safe_until(self) -> int:
        """The last day that the streak is sure to reach, counting its ropes."""
        return self.day + self.ropes

    def on(self, today: int) -> "Streak":
        """The streak on a later day, once ropes have been spent on the days between."""
        missed, best = range(self.day + 1, today), max(self.best, self.days)
        if len(missed) > self.ropes:
            return Streak(self.day, best=best, saved=self.saved)
        saved = [*self.saved, *missed][-_SAVED_DAYS_KEPT:]
        return Streak(self.day, self.days, self.ropes - len(missed), best, saved)

    def with_day(self, day: int) -> "Streak":
        if 0 <= self.day - day <= 1:  # another room of that day, or one that was finished late
            return self
        if day < self.day:  # the clock was wrong, and must not hold the streak until that date
            return Streak(day, 1, best=max(self.best, self.days))
        before = self.on(day)
        days, ropes = before.days + 1, before.ropes
        if days % DAYS_FOR_A_ROPE == 0:
            ropes = min(ropes + 1, MOST_ROPES)
        return Streak(day, days, ropes, max(before.best, days), before.saved)


def from_tally(tally: Tally) -> Streak:
    return msgspec.convert(tally, Streak)


def tally(so_far: Tally, result: Result) -> Tally:
    day = date.fromisoformat(result.day).toordinal()
    return msgspec.structs.asdict(from_tally(so_far).with_day(day))


def standing(so_far: Tally) -> Standing | None:
    streak = from_tally(so_far)
    return Standing(streak.days, -streak.safe_until) if streak.days else None
