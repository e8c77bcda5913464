"""The whole database as one SQLite file, whichever kind it came from or goes to."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TypeVar

from msgspec import Struct
from sqlalchemy import Connection, Engine, func, select, text
from sqlalchemy.exc import DBAPIError

from door.base.errors import Refused, Unavailable
from door.base.files import make_file
from door.base.names import clean_text
from door.catalog import Games
from door.settings import Settings
from door.settings.sections import BoardSection
from door.store.db.engines import begun, make_engine, shown_url
from door.store.db.schema import REVISION, metadata, players, processes, shelves, signals
from door.store.db.transaction import Transaction
from door.store.db.upgrade import live_processes, revision_of, upgrade
from door.store.nodes import nodes

Seen = TypeVar("Seen")

_BATCH = 500
_NUMBERED = [
    table.name for table in metadata.sorted_tables if table.autoincrement_column is not None
]


class Survey(Struct, frozen=True):
    revision: str | None = None  # None if Trapdoor has never opened it
    in_use_by: list[int] = []  # process numbers
    has_content: bool = False

    @property
    def is_newer(self) -> bool:
        return (self.revision or "") > REVISION


def survey(settings: Settings, now: int) -> Survey:
    """Look at a database without making or upgrading it."""
    path = settings.sqlite_path
    if path and not (path.exists() and path.stat().st_size):
        return Survey()
    with _opened(settings) as engine, engine.connect() as db, begun(db, writing=False):
        revision = revision_of(db)
        if revision is None or revision > REVISION:
            return Survey(revision, has_content=revision is not None)
        counts = (select(func.count()).select_from(table) for table in (players, shelves))
        return Survey(revision, live_processes(db, now), any(map(db.scalar, counts)))


def look(settings: Settings, games: Games, now: int, work: Callable[[Transaction], Seen]) -> Seen:
    """Read a database of this release's schema, without making or upgrading anything."""
    with _opened(settings) as engine, engine.connect() as db, begun(db, writing=False):
        return work(Transaction(db, now, settings, games))


def take(settings: Settings, snapshot: Path, now: int) -> str:
    """Copy the database as it is at one moment, holding up no writer. Gives its revision."""
    revision = survey(settings, now).revision
    if revision is None:
        raise Refused(f"{place_of(settings)}: there is no database yet; is --config right?")
    make_file(snapshot)
    with _opened(settings) as engine:
        if settings.sqlite_path and revision <= REVISION:
            copy_file(settings.sqlite_path, snapshot)
            return revision
        upgrade(engine, settings.sqlite_path, now)  # which refuses a newer one
        with _opened(_settings_for(snapshot)) as copy:
            upgrade(copy, None, now)
            _copy_tables(engine, copy)
    return REVISION


def copy_file(database: Path, copy: Path) -> None:
    """With whatever still waits in its write-ahead log. Damage is refused, not passed on."""
    with (
        _explained(str(database)),
        closing(sqlite3.connect(database)) as source,
        closing(sqlite3.connect(copy)) as target,
    ):
        source.backup(target)
        if target.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise Unavailable(f"{database} is damaged; `trapdoor restore` an earlier backup")


def make_ready(snapshot: Path, settings: Settings, games: Games, now: int) -> None:
    """Check it and upgrade it. Its callers are long gone, so their open plays are given back."""
    with _opened(_settings_for(snapshot), "its database") as engine:
        with engine.connect() as db, begun(db, writing=True):
            revision = revision_of(db)
            if revision is None or db.scalar(text("PRAGMA integrity_check(1)")) != "ok":
                raise Refused("its database is damaged; try another backup")
            if revision <= REVISION:  # or the upgrade would take them for live
                db.execute(processes.update().values(machine="", beat_at=0))
        upgrade(engine, None, now)
        with engine.connect() as db, begun(db, writing=True):
            tx = Transaction(db, now, settings, games)
            for process in tx.values(select(processes.c.id)):
                nodes.retire(tx, process, giving_back=True)
            tx.delete(signals)


def load(snapshot: Path, settings: Settings, now: int) -> None:
    """Replace all that a PostgreSQL database holds, in one transaction."""
    with _opened(_settings_for(snapshot)) as source, _opened(settings) as target:
        upgrade(target, None, now)
        _copy_tables(source, target)


def place_of(settings: Settings) -> str:
    """Where the database is, without its password."""
    if settings.sqlite_path:
        return str(settings.sqlite_path)
    return shown_url(make_engine(settings))


def _copy_tables(source: Engine, target: Engine) -> None:
    with (
        source.connect() as reader,
        target.connect() as writer,
        begun(reader, writing=False),
        begun(writer, writing=True),
    ):
        for table in reversed(metadata.sorted_tables):
            writer.execute(table.delete())
        for table in metadata.sorted_tables:
            rows = reader.execute(select(table).execution_options(yield_per=_BATCH))
            for batch in rows.mappings().partitions():
                writer.execute(table.insert(), [dict(row) for row in batch])
        for name in _NUMBERED:
            _copy_last_id(reader, writer, name)


def _copy_last_id(reader: Connection, writer: Connection, name: str) -> None:
    """An id is never used twice, even one whose row has been deleted."""
    sequence = "CAST(pg_get_serial_sequence(:name, 'id') AS regclass)"
    if reader.dialect.name == "sqlite":
        last = reader.scalar(
            text("SELECT seq FROM sqlite_sequence WHERE name = :name"), {"name": name}
        )
        setting = text(f"SELECT setval({sequence}, :next, false)")
        writer.execute(setting, {"name": name, "next": (last or 0) + 1})
    else:
        last = reader.scalar(text(f"SELECT pg_sequence_last_value({sequence})"), {"name": name})
        writer.execute(text("DELETE FROM sqlite_sequence WHERE name = :name"), {"name": name})
        setting = text("INSERT INTO sqlite_sequence VALUES (:name, :last)")
        writer.execute(setting, {"name": name, "last": last or 0})


def _settings_for(snapshot: Path) -> Settings:
    return Settings(folder=Path(), board=BoardSection(database=f"sqlite:///{snapshot}"))


@contextmanager
def _opened(settings: Settings, called: str = "") -> Iterator[Engine]:
    engine = make_engine(settings)
    try:
        with _explained(called or place_of(settings)):
            yield engine
    finally:
        engine.dispose()


@contextmanager
def _explained(place: str) -> Iterator[None]:
    try:
        yield
    except (DBAPIError, sqlite3.Error) as error:
        raise Unavailable(f"{place}: {clean_text(str(getattr(error, 'orig', error)))}") from None
