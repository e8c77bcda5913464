"""Statements that are run often, compiled once and handed straight to SQLite.

SQLAlchemy's own work at each run costs several times what SQLite's does. On PostgreSQL the round
trip costs more than either, so there every statement goes through SQLAlchemy.
"""

import sqlite3
from collections.abc import Callable, Mapping, Sequence
from operator import itemgetter
from typing import Any
from weakref import WeakKeyDictionary

from sqlalchemy import Connection, Dialect, Engine, Executable
from sqlalchemy.exc import DBAPIError

OFTEN = 5  # runs. One that is built afresh for each run never gets there, and SQLAlchemy caches it.
_AT_FIRST_RUN = "compile_at_first_run"

_Convert = Callable[[Any], Any] | None
_runs: WeakKeyDictionary[Executable, int] = WeakKeyDictionary()
_compiled: WeakKeyDictionary[Executable, dict[tuple[str, ...], "_Compiled"]] = WeakKeyDictionary()


def compile_at_first_run(engine: Engine) -> None:
    """For a process that runs most statements once, to which SQLAlchemy's cache is only a cost."""
    engine.update_execution_options(**{_AT_FIRST_RUN: True})


def execute(db: Connection, statement: Executable, values: Mapping[str, Any]) -> Any:
    """Gives a result or a cursor. Both have `fetchall`, `fetchone` and `rowcount`."""
    if db.dialect.name != "sqlite":
        return db.execute(statement, values)
    if (forms := _compiled.get(statement)) is None:
        _runs[statement] = runs = _runs.get(statement, 0) + 1
        is_due = runs >= OFTEN or db.get_execution_options().get(_AT_FIRST_RUN)
        if not is_due or not (statement.is_select or statement.is_dml):
            return db.execute(statement, values)
        forms = _compiled[statement] = {}
    names = tuple(values)  # they decide which columns an insert or an update sets
    if (form := forms.get(names)) is None:
        form = forms[names] = _Compiled(statement, db.dialect, names)
    return form.run(db, values)


class _Compiled:
    def __init__(self, statement: Any, dialect: Dialect, names: tuple[str, ...]) -> None:
        compiled = statement.compile(dialect=dialect, column_keys=list(names))
        self._lists = {compiled.bind_names[each] for each in compiled.post_compile_params}
        self._text: str = compiled.string
        fixed = compiled.construct_params(dict.fromkeys(names))
        fixed |= {column.key: column.default.arg for column in compiled.insert_prefetch}
        self._parameters: list[tuple[str, Any, _Convert]] = [
            (name, fixed[name], _type(compiled.binds[name], dialect).bind_processor(dialect))
            for name in compiled.positiontup
        ]
        columns = statement.exported_columns
        self._row = _row_type(columns.keys())
        self._conversions = [
            (place, convert)
            for place, column in enumerate(columns)
            if (convert := _type(column, dialect).result_processor(dialect, None))
        ]

    def run(self, db: Connection, values: Mapping[str, Any]) -> sqlite3.Cursor:
        if self._lists:
            text, parameters = self._with_lists(values)
        else:
            text, parameters = self._text, [
                convert(values.get(name, fixed)) if convert else values.get(name, fixed)
                for name, fixed, convert in self._parameters
            ]  # fmt: skip
        cursor = sqlite3.Cursor(db.connection.dbapi_connection)  # type: ignore[arg-type]
        cursor.row_factory = self._make_row
        try:
            return cursor.execute(text, parameters)
        except sqlite3.Error as error:
            raise DBAPIError.instance(text, None, error, sqlite3.Error) from error

    def _with_lists(self, values: Mapping[str, Any]) -> tuple[str, list[Any]]:
        """`IN` takes a placeholder for each item."""
        text, parameters = self._text, list[Any]()
        for name, fixed, convert in self._parameters:
            value = values.get(name, fixed)
            items = value if name in self._lists else [value]
            parameters += map(convert, items) if convert else items
            if name in self._lists:
                text = text.replace(f"__[POSTCOMPILE_{name}]", ",".join("?" * len(items)))
        return text, parameters

    def _make_row(self, _: sqlite3.Cursor, stored: tuple[Any, ...]) -> Any:
        if not self._conversions:
            return tuple.__new__(self._row, stored)
        fields = list(stored)
        for place, convert in self._conversions:
            fields[place] = convert(fields[place])
        return tuple.__new__(self._row, fields)


class _Row(tuple[Any, ...]):
    __slots__ = ()
    _fields: Sequence[str]

    def _asdict(self) -> dict[str, Any]:
        return dict(zip(self._fields, self, strict=True))


def _row_type(names: Sequence[str]) -> type[_Row]:
    """`namedtuple` takes half as long to make one as the statement takes to compile."""
    columns = {name: property(itemgetter(place)) for place, name in enumerate(names)}
    return type("Row", (_Row,), {"__slots__": (), "_fields": names, **columns})


def _type(element: Any, dialect: Dialect) -> Any:
    return element.type.dialect_impl(dialect)
