"""Looks through a whole database for anything that would fail later, and names the first flaw."""

from collections.abc import Callable
from typing import Any

import msgspec
from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Connection,
    Integer,
    LargeBinary,
    func,
    inspect,
    select,
    text,
)

from door.kit import Result, TableStatus
from door.store.db import schema
from door.store.db.columns import SafeText
from door.store.db.every_table import metadata

_BATCH = 1000
_ANY_OBJECT = dict[str, Any]
_RESULT_FIELDS = set(Result.__struct_fields__)


def _result(document: Any) -> None:
    fields = msgspec.convert(document, _ANY_OBJECT)
    msgspec.convert(fields.get("figures", {}), _ANY_OBJECT)
    if unknown := fields.keys() - _RESULT_FIELDS:
        raise ValueError(f"it has the unknown field {min(unknown)}")


def _shaped(kind: Any) -> Callable[[Any], object]:
    return lambda document: msgspec.convert(document, kind)


_SHAPES: dict[Column[Any], Callable[[Any], object]] = {
    schema.results.c.document: _result,
    schema.progress.c.document: _shaped(_ANY_OBJECT),
    schema.standings.c.tally: _shaped(_ANY_OBJECT),
    schema.shelves.c.documents: _shaped(dict[str, str]),
    schema.shared_tables.c.state: _shaped(_ANY_OBJECT),
    schema.shared_tables.c.status: _shaped(TableStatus),
    schema.identities.c.addresses: _shaped(list[str]),
    schema.identities.c.ssh_keys: _shaped(list[str]),
}


def page_flaw(db: Connection) -> str | None:
    """The first damaged page in a database of any revision. PostgreSQL raises instead."""
    if db.dialect.name != "sqlite":
        for name in set(inspect(db).get_table_names()) & metadata.tables.keys():
            db.execute(text(f'SELECT max(length(CAST(each AS text))) FROM "{name}" AS each'))
        return None
    verdict: str = db.scalar(text("PRAGMA integrity_check(1)"))
    return None if verdict == "ok" else verdict.splitlines()[-1]


def content_flaw(db: Connection) -> str | None:
    """The first bad value in a database that has this release's schema."""
    return _missing_part(db) or _orphan(db) or _wrong_kind(db) or _unreadable(db)


def _missing_part(db: Connection) -> str | None:
    found = inspect(db)
    tables = found.get_table_names()
    for table in metadata.sorted_tables:
        if table.name not in tables:
            return f"the table {table.name} is missing"
        held = {column["name"] for column in found.get_columns(table.name)}
        if lost := set(table.c.keys()) - held:
            return f"the column {table.name}.{min(lost)} is missing"
    return None


def _orphan(db: Connection) -> str | None:
    for table in metadata.sorted_tables:
        for key in table.foreign_keys:
            parent = key.column.table.alias()
            unmatched = table.outerjoin(parent, key.parent == parent.c[key.column.name])
            query = select(key.parent).select_from(unmatched).where(key.parent.is_not(None))
            lost = db.scalar(query.where(parent.c[key.column.name].is_(None)).limit(1))
            if lost is not None:
                return f"{key.parent} points to {key.column.table.name} {lost}, which is gone"
    return None


def _wrong_kind(db: Connection) -> str | None:
    """SQLite stores whatever it is given, in any column."""
    if db.dialect.name != "sqlite":
        return None
    for table in metadata.sorted_tables:
        for classes in db.execute(select(*map(func.typeof, table.c)).distinct()).all():
            for column, held in zip(table.c, classes, strict=True):
                kind = _storage_class(column)
                allowed = [kind, "null"] if column.nullable else [kind]
                if kind and held not in allowed:
                    return f"{column} holds {held} in place of {kind}"
    return None


def _storage_class(column: Column[Any]) -> str | None:
    kinds: dict[Any, str] = {
        (Integer, Boolean): "integer",
        LargeBinary: "blob",
        SafeText: "text",
    }
    return next((name for kind, name in kinds.items() if isinstance(column.type, kind)), None)


def _unreadable(db: Connection) -> str | None:
    for table in metadata.sorted_tables:
        for column in (each for each in table.c if isinstance(each.type, JSON)):
            check = _SHAPES.get(column, lambda _: None)
            try:
                for document in db.scalars(select(column).execution_options(yield_per=_BATCH)):
                    check(document)
            except (msgspec.MsgspecError, ValueError, TypeError) as error:
                return f"{column} cannot be read: {error}"
    return None
