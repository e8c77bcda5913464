"""Short ways to declare the few kinds of column and table that the schema uses."""

from typing import Any

from sqlalchemy import Column, ForeignKey, Integer, MetaData, Table, TypeDecorator, types

metadata = MetaData()


class SafeText(TypeDecorator[str]):
    """PostgreSQL refuses NUL, and both databases half a surrogate pair. Each is kept as "?"."""

    impl = types.Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Any) -> str | None:
        return value and value.replace("\0", "?").encode(errors="replace").decode()


Text = SafeText()  # one for all columns, or SQLAlchemy would adapt each to the database afresh


def numbered(name: str, *parts: Any) -> Table:
    """A table whose ids are never used twice."""
    identifier = Column("id", Integer, primary_key=True)
    return Table(name, metadata, identifier, *parts, sqlite_autoincrement=True)


def needed(name: str, kind: Any, **rest: Any) -> Column[Any]:
    return Column(name, kind, nullable=False, **rest)


def key(name: str, kind: Any) -> Column[Any]:
    return Column(name, kind, primary_key=True, autoincrement=False)


def owner(name: str, table: str, **rest: Any) -> Column[int]:
    """A foreign key whose row is deleted with the row that it points to."""
    return Column(name, ForeignKey(f"{table}.id", ondelete="CASCADE"), nullable=False, **rest)


def link(name: str, table: str, on_delete: str = "SET NULL", **rest: Any) -> Column[int]:
    """A foreign key that may be NULL, and by default becomes so when its target is deleted."""
    return Column(name, ForeignKey(f"{table}.id", ondelete=on_delete), **rest)
