"""What every store function is handed."""

import sqlite3
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from functools import cache, cached_property
from typing import Any, TypeVar

import msgspec
from sqlalchemy import Connection, Executable, Table, bindparam, func, select

from door.base.clock import Clock
from door.base.errors import Refused
from door.catalog import Games
from door.settings import Settings
from door.store.db import schema, timekeeping
from door.store.db.compiled import execute
from door.store.db.schema import facts
from door.store.db.timekeeping import Reading, Timeline

Found = TypeVar("Found")

HALLS_CHANGED = "halls changed"
FIRST_CALL_OF_DAY = "first call of the day"
JOBS_WAITING = "jobs waiting"
FOR_SWITCHBOARDS = "for switchboards"  # a signal, a table's move or a watcher, to deliver now

_HIGHEST_ID = 2**31 - 1
# Asked apart, each end is one step into the index.
_SEVERAL_ORIGINS = select(
    select(func.min(schema.players.c.board)).scalar_subquery()
    != select(func.max(schema.players.c.board)).scalar_subquery()
)


class Transaction:
    """One transaction at one moment. Those that write take turns, so none needs a row lock."""

    def __init__(
        self, db: Connection, clock: Clock, settings: Settings, games: Games, writing: bool = True
    ) -> None:
        self.db, self.now, self.settings, self.games = db, clock.now(), settings, games
        self.reading = Reading(self.now, clock.steady(), clock.boot())
        self.today = settings.day(self.now).toordinal()
        self.announcements: set[str] = set()  # passed to the store once committed
        self.log_lines: list[str] = []  # logged once committed
        self._known: dict[Hashable, Any] | None = None if writing else {}

    def once(self, find: Callable[..., Found], *arguments: Hashable) -> Found:
        """`find(tx, *arguments)`. A transaction that only reads sees one moment, so asks once."""
        if self._known is None:
            return find(self, *arguments)
        if (key := (find, self.now, *arguments)) not in self._known:
            self._known[key] = find(self, *arguments)
        found: Found = self._known[key]
        return found

    @cached_property
    def timeline(self) -> Timeline:
        stored = self.fact(timekeeping.FACT)
        if stored is None:
            return timekeeping.begun(self.reading)
        return msgspec.json.decode(stored, type=Timeline)

    @property
    def running(self) -> int:
        """The time for waits and deadlines. Unlike `now`, it never jumps."""
        return self.reading.now - timekeeping.offset_at(self.timeline, self.reading)

    def ago(self, age: int) -> int:
        """What was stamped with `now` before this time is truly that old."""
        return timekeeping.ago(self.timeline, self.now, age)

    def as_at(self, now: int) -> "Transaction":
        """This transaction, under another date."""
        other = copy(self)
        other.now, other.today = now, self.settings.day(now).toordinal()
        return other

    @contextmanager
    def part(self) -> Iterator["Transaction"]:
        """One of several writes that share a commit. If it is refused, it alone is undone."""
        part = self.as_at(self.now)
        part.announcements, part.log_lines = set(), []
        self.db.exec_driver_sql("SAVEPOINT part")
        try:
            yield part
        except Refused:
            self.db.exec_driver_sql("ROLLBACK TO part")
            raise
        self.announcements |= part.announcements
        self.log_lines += part.log_lines

    def keep_time(self) -> None:
        """Write down the time, and any step that the clock has made."""
        before = self.timeline
        self.keep_timeline(timekeeping.advanced(before, self.reading, self._last_ids))
        if step := self.timeline.offset - before.offset:  # or a step would be taken for a silence
            self.update(schema.processes, {}, beat_at=self.now)
            if abs(step) >= timekeeping.WORTH_NOTING:
                self.log_lines.append(
                    f"the clock was stepped to {self.settings.iso_time(self.now)}"
                )
        if self.timeline.spells:
            self.announcements.add(JOBS_WAITING)

    def keep_timeline(self, timeline: Timeline) -> None:
        self.timeline = timeline
        self.set_fact(timekeeping.FACT, msgspec.json.encode(timeline).decode())

    def _last_ids(self) -> dict[str, int]:
        tables = (*schema.DATED, schema.seasons)
        return {each.name: self.value(select(func.max(each.c.id))) or 0 for each in tables}

    def all(self, query: Executable, **values: Any) -> Sequence[Any]:
        """A query that is made once runs several times as fast. Make it a constant or, if it is
        large and a door's first page does not need it, the result of a cached function."""
        rows: Sequence[Any] = execute(self.db, query, values).fetchall()
        return rows

    def first(self, query: Executable, **values: Any) -> Any:
        found = execute(self.db, query, values)
        row = found.fetchone()
        found.close()
        return row

    def value(self, query: Executable, **values: Any) -> Any:
        row = self.first(query, **values)
        return row[0] if row else None

    def values(self, query: Executable, **values: Any) -> Sequence[Any]:
        return [row[0] for row in self.all(query, **values)]

    def get(self, table: Table, **key: Any) -> Any:
        """The first row with these values, or None."""
        if any(isinstance(value, int) and abs(value) > _HIGHEST_ID for value in key.values()):
            return None  # someone typed it, and the database would choke on it
        return self.first(_keyed(table, "select", *key), **_bound(key))

    def insert(self, table: Table, **values: Any) -> int:
        """Gives the first column of the new row's key."""
        made, key = execute(self.db, _keyed(table, "insert"), values), table.primary_key.c[0].key
        if key not in values:
            compiled = isinstance(made, sqlite3.Cursor)
            values[key] = made.lastrowid if compiled else made.inserted_primary_key[0]
        return values[key]  # type: ignore[no-any-return]

    def update(self, table: Table, key: dict[str, Any], **values: Any) -> bool:
        """Says whether any row had this key."""
        changed: int = execute(
            self.db, _keyed(table, "update", *key), values | _bound(key)
        ).rowcount
        return changed > 0

    def put(self, table: Table, key: dict[str, Any], **values: Any) -> None:
        if not self.update(table, key, **values):
            self.insert(table, **key, **values)

    def delete(self, table: Table, *conditions: Any, **key: Any) -> int:
        statement = _keyed(table, "delete", *key)
        if conditions:
            statement = statement.where(*conditions)
        deleted: int = execute(self.db, statement, _bound(key)).rowcount
        return deleted

    def tag(self, board: str) -> str:
        """A board's tag as callers see it: not at all, while every player is from that board."""
        return board if board and self._has_several_origins else ""

    @cached_property
    def _has_several_origins(self) -> bool:
        return bool(self.value(_SEVERAL_ORIGINS))

    def fact(self, name: str) -> str | None:
        row = self.get(facts, name=name)
        return row.value if row else None

    def set_fact(self, name: str, value: str) -> None:
        self.put(facts, {"name": name}, value=value)


@cache
def _keyed(table: Table, verb: str, *key: str) -> Any:
    """Building a statement costs several times as much as running it. A key is never NULL."""
    statement = getattr(table, verb)()
    return (
        statement.where(*(table.c[name] == bindparam(f"key_{name}") for name in key))
        if key
        else statement
    )


def _bound(key: dict[str, Any]) -> dict[str, Any]:
    return {f"key_{name}": value for name, value in key.items()}
