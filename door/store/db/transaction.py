"""What every store function is handed."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from sqlalchemy import Connection, Executable, Table, bindparam

from door.catalog import Games
from door.settings import Settings
from door.store.db.schema import facts

HALLS_CHANGED = "halls changed"
FIRST_CALL_OF_DAY = "first call of the day"

_HIGHEST_ID = 2**31 - 1


class Transaction:
    """One transaction at one moment. Those that write take turns, so none needs a row lock."""

    def __init__(self, db: Connection, now: int, settings: Settings, games: Games) -> None:
        self.db, self.now, self.settings, self.games = db, now, settings, games
        self.today = settings.day(now).toordinal()
        self.announcements: set[str] = set()  # passed to the store once committed
        self.log_lines: list[str] = []  # logged once committed

    def all(self, query: Executable, **values: Any) -> Sequence[Any]:
        return self.db.execute(query, values).all()

    def first(self, query: Executable, **values: Any) -> Any:
        return self.db.execute(query, values).first()

    def value(self, query: Executable, **values: Any) -> Any:
        return self.db.scalar(query, values)

    def values(self, query: Executable, **values: Any) -> Sequence[Any]:
        return self.db.scalars(query, values).all()

    def get(self, table: Table, **key: Any) -> Any:
        """The first row with these values, or None."""
        if any(isinstance(value, int) and abs(value) > _HIGHEST_ID for value in key.values()):
            return None  # someone typed it, and the database would choke on it
        return self.first(_keyed(table, "select", *key), **_bound(key))

    def insert(self, table: Table, **values: Any) -> int:
        """Gives the first column of the new row's key."""
        key: Any = self.db.execute(_keyed(table, "insert"), values).inserted_primary_key
        return key[0]  # type: ignore[no-any-return]

    def update(self, table: Table, key: dict[str, Any], **values: Any) -> bool:
        """Says whether any row had this key."""
        return self.db.execute(_keyed(table, "update", *key), values | _bound(key)).rowcount > 0

    def put(self, table: Table, key: dict[str, Any], **values: Any) -> None:
        if not self.update(table, key, **values):
            self.insert(table, **key, **values)

    def delete(self, table: Table, *conditions: Any, **key: Any) -> int:
        statement = _keyed(table, "delete", *key)
        return self.db.execute(
            statement.where(*conditions) if conditions else statement, _bound(key)
        ).rowcount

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
