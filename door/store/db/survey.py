"""Looks at a database of any release, without making or upgrading it.

What is read here may rely only on the tables and columns that every release has. Anything more
would make an older database look like a damaged one.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from msgspec import Struct
from sqlalchemy import Connection, Engine, Table, func, inspect, select

from door.settings import Settings
from door.settings.sections import BoardSection
from door.store.db.engines import begun, make_engine, shown_url
from door.store.db.errors import explained
from door.store.db.schema import REVISION, players, plays, shelves
from door.store.db.upgrade import is_newer, live_processes, revision_of


class Survey(Struct, frozen=True):
    revision: str | None = None  # None if Trapdoor has never opened it
    in_use_by: list[int] = []  # process numbers
    players: int = 0  # the board's own, without guests or the players of other boards
    plays: int = 0
    has_content: bool = False  # it has a player of any kind, or the sysop's questions or levels

    @property
    def is_newer(self) -> bool:
        return is_newer(self.revision)

    @property
    def is_older(self) -> bool:
        return self.revision not in (None, REVISION) and not self.is_newer


def survey(settings: Settings, now: int) -> Survey:
    if _has_no_file(settings):
        return Survey()
    with reading(settings) as db:
        revision = revision_of(db)
        if revision is None or is_newer(revision):
            return Survey(revision)
        return Survey(
            revision,
            in_use_by=live_processes(db, now),
            players=_count_own_players(db),
            plays=_count(db, plays),
            has_content=bool(_count(db, players) or _count(db, shelves)),
        )


def _count_own_players(db: Connection) -> int:
    columns = {column["name"] for column in inspect(db).get_columns(players.name)}
    return _count(db, players, **{mark: False for mark in ("guest", "afar") if mark in columns})


def _count(db: Connection, table: Table, **wanted: bool) -> int:
    return db.execute(select(func.count()).select_from(table).filter_by(**wanted)).scalar_one()


def is_current(settings: Settings) -> bool:
    """Whether it can be opened without being made or upgraded."""
    if _has_no_file(settings):
        return False
    with reading(settings) as db:
        return revision_of(db) == REVISION


def _has_no_file(settings: Settings) -> bool:
    path = settings.sqlite_path
    return path is not None and not (path.exists() and path.stat().st_size)


def is_open_elsewhere(database: Path) -> bool:
    """SQLite grants this lock only to a lone connection. A `-wal` file may be a mere leftover."""
    with closing(sqlite3.connect(database, timeout=0, isolation_level=None)) as db:
        try:
            db.execute("PRAGMA locking_mode = EXCLUSIVE")
            db.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorname.startswith("SQLITE_BUSY"):
                return True
            raise
    return False


def place_of(settings: Settings) -> str:
    """Where the database is, without its password."""
    if settings.sqlite_path:
        return str(settings.sqlite_path)
    return shown_url(make_engine(settings))


def settings_for(snapshot: Path) -> Settings:
    return Settings(folder=Path(), board=BoardSection(database=f"sqlite:///{snapshot}"))


@contextmanager
def reading(settings: Settings) -> Iterator[Connection]:
    with opened(settings) as engine, engine.connect() as db, begun(db, writing=False):
        yield db


@contextmanager
def opened(settings: Settings) -> Iterator[Engine]:
    with engine_for(settings) as engine, explained(settings, place_of(settings)):
        yield engine


@contextmanager
def engine_for(settings: Settings) -> Iterator[Engine]:
    engine = make_engine(settings)
    try:
        yield engine
    finally:
        engine.dispose()
