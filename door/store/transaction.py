"""What every store function is handed."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, Executable, Table, and_, select

from door.catalog import Games
from door.settings import Settings
from door.store.schema import facts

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
        return self.first(select(table).where(_matching(table, key)))

    def insert(self, table: Table, **values: Any) -> int:
        """Gives the first column of the new row's key."""
        key: Any = self.db.execute(table.insert(), values).inserted_primary_key
        return key[0]  # type: ignore[no-any-return]

    def update(self, table: Table, key: dict[str, Any], **values: Any) -> bool:
        """Says whether any row had this key."""
        statement = table.update().where(_matching(table, key)).values(values)
        return self.db.execute(statement).rowcount > 0

    def put(self, table: Table, key: dict[str, Any], **values: Any) -> None:
        if not self.update(table, key, **values):
            self.insert(table, **key, **values)

    def delete(self, table: Table, *conditions: Any, **key: Any) -> int:
        return self.db.execute(table.delete().where(*conditions, _matching(table, key))).rowcount

    def fact(self, name: str) -> str | None:
        row = self.get(facts, name=name)
        return row.value if row else None

    def set_fact(self, name: str, value: str) -> None:
        self.put(facts, {"name": name}, value=value)


def _matching(table: Table, key: dict[str, Any]) -> Any:
    return and_(True, *(table.c[name] == value for name, value in key.items()))
