"""Short ways to run the statements that the store needs most."""

from collections.abc import Sequence
from functools import cache
from typing import Any, TypeVar

import msgspec
from sqlalchemy import Connection, Executable, Table, bindparam

from door.store.db.schema import facts

Kept = TypeVar("Kept")

_HIGHEST_ID = 2**31 - 1
NO_LIMIT = _HIGHEST_ID  # the two databases have no other way to say it in common


class Queries:
    def __init__(self, db: Connection) -> None:
        self.db = db

    def all(self, query: Executable, **values: Any) -> Sequence[Any]:
        """Give every row. A query that runs often should be a constant, with its `values` here."""
        return self.db.execute(query, values).all()

    def first(self, query: Executable, **values: Any) -> Any:
        return self.db.execute(query, values).first()

    def value(self, query: Executable, **values: Any) -> Any:
        return self.db.scalar(query, values)

    def values(self, query: Executable, **values: Any) -> Sequence[Any]:
        return self.db.scalars(query, values).all()

    def get(self, table: Table, **key: Any) -> Any:
        """Give the first row that has these values, or None."""
        if any(isinstance(value, int) and abs(value) > _HIGHEST_ID for value in key.values()):
            return None  # someone typed it, and the database would choke on it
        return self.first(_keyed(table, "select", *key), **_bound(key))

    def insert(self, table: Table, **values: Any) -> int:
        """Add a row. Gives the first column of its key, which is usually its id."""
        key: Any = self.db.execute(_keyed(table, "insert"), values).inserted_primary_key
        first: int = key[0]
        return first

    def update(self, table: Table, key: dict[str, Any], **values: Any) -> bool:
        """Change the rows that have this key. Says whether there were any."""
        return self.db.execute(_keyed(table, "update", *key), values | _bound(key)).rowcount > 0

    def put(self, table: Table, key: dict[str, Any], **values: Any) -> None:
        """Update the row that has this key, or insert it if there is none."""
        if not self.update(table, key, **values):
            self.insert(table, **key, **values)

    def delete(self, table: Table, *conditions: Any, **key: Any) -> int:
        """Delete the rows that match. Gives how many there were."""
        statement = _keyed(table, "delete", *key)
        if conditions:
            statement = statement.where(*conditions)
        return self.db.execute(statement, _bound(key)).rowcount

    def fact(self, name: str) -> str | None:
        """Read one of the board's named values, which are too few to need tables of their own."""
        row = self.get(facts, name=name)
        return row.value if row else None

    def set_fact(self, name: str, value: str) -> None:
        self.put(facts, {"name": name}, value=value)

    def json_fact(self, name: str, kind: type[Kept]) -> Kept | None:
        stored = self.fact(name)
        return msgspec.json.decode(stored, type=kind) if stored else None

    def set_json_fact(self, name: str, value: object) -> None:
        self.set_fact(name, msgspec.json.encode(value).decode())


@cache
def _keyed(table: Table, verb: str, *key: str) -> Any:
    """Build a statement only once, since that costs several times as much as running it."""
    statement = getattr(table, verb)()
    for name in key:
        statement = statement.where(table.c[name] == bindparam(f"key_{name}"))
    return statement


def _bound(key: dict[str, Any]) -> dict[str, Any]:
    return {f"key_{name}": value for name, value in key.items()}
