"""Connections to SQLite and PostgreSQL, set up so that many processes can share one database."""

import selectors
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import msgspec
from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError

from door.base.errors import Unavailable, needs_extra
from door.settings import Settings
from door.store.db import write_ahead_log

WAIT_SECONDS = 5  # for another process's write
_WRITERS_LOCK = 0x7472617064  # any number that no other program on the database uses
# Left to itself, the kernel waits a quarter of an hour for a machine that has vanished.
_KEEPALIVE = {"keepalives_idle": 5, "keepalives_interval": 2, "tcp_user_timeout": 10_000}
_POOLER_IS_FULL = (
    "PostgreSQL took the connection but does not answer; if it is behind PgBouncer, set"
    " `pool_mode = transaction` there, or raise `default_pool_size`"
)


def _to_json(document: Any) -> str:
    return msgspec.json.encode(document).decode()


_JSON = {"json_serializer": _to_json, "json_deserializer": msgspec.json.decode}


def make_engine(settings: Settings) -> Engine:
    if path := settings.sqlite_path:
        url = URL.create("sqlite", database=str(path))
        return create_engine(
            url,
            creator=lambda: _connect(path),
            pool_use_lifo=True,  # the connection that wrote last has the pages in its cache
            hide_parameters=True,
            **_JSON,
        )
    try:
        url = make_url(settings.board.database).set(drivername="postgresql+psycopg")
        engine = create_engine(
            url,
            pool_pre_ping=True,
            hide_parameters=True,
            connect_args={
                "connect_timeout": WAIT_SECONDS,
                "client_encoding": "utf8",
                # A pooler such as PgBouncer may give each transaction another connection.
                "prepare_threshold": None,
                **_KEEPALIVE,
            },
            **_JSON,
        )
    except ModuleNotFoundError:
        raise Unavailable(needs_extra("PostgreSQL", "postgresql")) from None
    except ImportError:  # psycopg is there, without its binary
        raise Unavailable("PostgreSQL needs the libpq library: apt-get install libpq5") from None
    except (ArgumentError, ValueError):
        raise Unavailable("[board] `database` is not a URL; see its comment") from None
    event.listen(engine, "connect", _await_first_answer, insert=True)
    return engine


def _await_first_answer(connection: Any, _: object) -> None:
    """A pooler accepts a connection at once, but leaves its first query waiting while it is full.

    psycopg has no time limit for a query, so this one is sent through its libpq interface.
    """
    wire, deadline = connection.pgconn, time.monotonic() + WAIT_SECONDS
    wire.send_query(b"SELECT 1")
    with selectors.DefaultSelector() as selector:
        selector.register(wire.socket, selectors.EVENT_READ)
        while True:
            while wire.is_busy():
                if not selector.select(deadline - time.monotonic()):
                    connection.close()
                    raise Unavailable(_POOLER_IS_FULL)
                wire.consume_input()
            if wire.get_result() is None:
                return


def shown_url(engine: Engine) -> str:
    """The database's URL without its password, which may also be in the query."""
    return engine.url.set(query={}).render_as_string(hide_password=True)


def _connect(path: Path) -> sqlite3.Connection:
    # mode=rw: a database that has gone missing must not be replaced by an empty one.
    connection = sqlite3.connect(
        f"{path.absolute().as_uri()}?mode=rw",
        uri=True,
        timeout=WAIT_SECONDS,
        isolation_level=None,
        check_same_thread=False,
    )
    try:
        write_ahead_log.turn_on(connection, WAIT_SECONDS)
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute(
            "PRAGMA fullfsync = ON"
        )  # on macOS, a plain sync stops short of the disk
    except sqlite3.Error:
        connection.close()
        raise
    return connection


@contextmanager
def begun(db: Connection, writing: bool, synced: bool = True) -> Iterator[None]:
    """A transaction. Writers take turns across all processes, and readers see one moment.

    A write that is not `synced` outlasts a crash, but a power cut only once a later one is.
    """
    with db.begin():
        if db.dialect.name == "sqlite":
            if writing:
                db.exec_driver_sql(f"PRAGMA synchronous = {'FULL' if synced else 'NORMAL'}")
            # A deferred BEGIN that goes on to write fails at once, whatever the timeout.
            db.exec_driver_sql("BEGIN IMMEDIATE" if writing else "BEGIN")
        elif writing:
            db.exec_driver_sql(
                # At a stricter level, it would see the database as it was before it had the lock.
                "SET TRANSACTION ISOLATION LEVEL READ COMMITTED;"
                f" SET LOCAL lock_timeout = '{WAIT_SECONDS}s';"
                # A machine that vanishes in mid-write must not hold the lock for good.
                " SET LOCAL idle_in_transaction_session_timeout = '60s';"
                f"{'' if synced else ' SET LOCAL synchronous_commit = off;'}"
                f" SELECT pg_advisory_xact_lock({_WRITERS_LOCK})"
            )
        else:
            db.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        yield
