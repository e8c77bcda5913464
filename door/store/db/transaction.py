"""What every store function is handed."""

from collections.abc import Callable, Hashable
from copy import copy
from functools import cached_property
from typing import Any, TypeVar

from sqlalchemy import Connection

from door.base.clock import Clock
from door.catalog import Games
from door.settings import Settings
from door.store.db import timekeeping
from door.store.db.queries import Queries
from door.store.db.timekeeping import Clocks, Timeline

Found = TypeVar("Found")

HALLS_CHANGED = "halls changed"
FIRST_CALL_OF_DAY = "first call of the day"
JOBS_WAITING = "jobs waiting"
FOR_SWITCHBOARDS = "for switchboards"  # a signal, a table's move or a watcher, to deliver now


class Transaction(Queries):
    """One transaction at one moment. Those that write take turns, so none needs a row lock."""

    def __init__(
        self, db: Connection, clock: Clock, settings: Settings, games: Games, writing: bool = True
    ) -> None:
        super().__init__(db)
        self.now, self.settings, self.games = clock.now(), settings, games
        self.clocks = Clocks(self.now, clock.steady(), clock.boot())
        self.announcements: set[str] = set()  # passed to the store once committed
        self.log_lines: list[str] = []  # logged once committed
        self._known: dict[Hashable, Any] | None = None if writing else {}

    def once(self, find: Callable[..., Found], *arguments: Hashable) -> Found:
        """Call `find(tx, *arguments)`. A read-only transaction keeps the answer for next time."""
        if self._known is None:
            return find(self, *arguments)
        if (key := (find, self.now, *arguments)) not in self._known:
            self._known[key] = find(self, *arguments)
        found: Found = self._known[key]
        return found

    @cached_property
    def timeline(self) -> Timeline:
        return self.json_fact(timekeeping.FACT, Timeline) or timekeeping.begun(self.clocks)

    @cached_property
    def today(self) -> int:
        """The board's date, as an ordinal."""
        return timekeeping.today(self.timeline, self.now, self.settings.day(self.now).toordinal())

    @property
    def running(self) -> int:
        """The time for waits and deadlines. Unlike `now`, it never jumps."""
        return self.clocks.now - timekeeping.offset_at(self.timeline, self.clocks)

    def ago(self, age: int) -> int:
        """A cut-off time: a row that was stamped with `now` before it is at least this old."""
        return timekeeping.ago(self.timeline, self.now, age)

    def as_at(self, now: int) -> "Transaction":
        """This transaction, under another date."""
        other = copy(self)
        other.now, other.today = now, self.settings.day(now).toordinal()
        return other
