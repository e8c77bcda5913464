"""Lends a connection for one transaction, to any thread.

SQLite's are kept in hand between transactions. Taking one from SQLAlchemy's pool, and beginning and
ending a transaction through it, costs more than most of the work that is done inside.
"""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any

from sqlalchemy import Connection, Engine

from door.store.db.engines import begin_on_sqlite, begun


class Connections:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._idle: list[Connection] = []

    def begun(self, writing: bool, synced: bool) -> AbstractContextManager[Connection]:
        lend = self._kept if self._engine.dialect.name == "sqlite" else self._pooled
        return lend(writing, synced)

    def close(self) -> None:
        """Later transactions get new ones."""
        idle, self._idle = self._idle, []
        while idle:
            idle.pop().close()
        self._engine.dispose()

    @contextmanager
    def _pooled(self, writing: bool, synced: bool) -> Iterator[Connection]:
        with self._engine.connect() as db, begun(db, writing, synced):
            yield db

    @contextmanager
    def _kept(self, writing: bool, synced: bool) -> Iterator[Connection]:
        idle = self._idle
        try:
            db = idle.pop()
        except IndexError:
            db = self._engine.connect()
        try:
            driver: Any = db.connection.dbapi_connection
            begin_on_sqlite(driver, writing, synced)
            yield db
            driver.execute("COMMIT")
        except BaseException:
            db.close()  # which undoes it
            raise
        if idle is self._idle:
            idle.append(db)
        else:
            db.detach()  # or it would stay open, in a pool that is no longer used
            db.close()
