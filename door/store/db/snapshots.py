"""The whole database as one SQLite file, whichever kind it came from or goes to."""

import hashlib
import sqlite3
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import msgspec
from sqlalchemy import Connection, Engine, MetaData, Table, select, text
from sqlalchemy.exc import DBAPIError, SQLAlchemyError

from door.base.clock import Clock
from door.base.errors import Refused, Unavailable
from door.base.files import make_file, make_folder, readers_of_copy
from door.base.names import clean_text
from door.catalog import Games
from door.settings import Settings
from door.store.db import backups, flaws, timekeeping
from door.store.db.backups import Mark
from door.store.db.engines import begun
from door.store.db.errors import damaged, explained
from door.store.db.every_table import metadata
from door.store.db.schema import facts, processes, signals, tokens
from door.store.db.survey import engine_for, opened, place_of, settings_for, survey
from door.store.db.transaction import Transaction
from door.store.db.upgrade import is_newer, migrate, refuse_unknown, revision_of, upgrade
from door.store.nodes import nodes
from door.store.players import sysops

FAULTS = (DBAPIError, sqlite3.Error)
_BATCH = 500
_NUMBERED = [
    table.name for table in metadata.sorted_tables if table.autoincrement_column is not None
]


def take(settings: Settings, snapshot: Path, now: int) -> str:
    """Copy the database as it is at one moment, holding up no writer. Gives its revision."""
    found, place = survey(settings, now), place_of(settings)
    if found.revision is None and backups.board_existed(settings):
        raise Refused(backups.missing(settings, place))
    if found.revision is None:
        raise Refused(f"{place}: there is no database yet; is --config right?")
    refuse_unknown(found.revision)
    make_folder(snapshot.parent)
    if database := settings.sqlite_path:
        make_file(snapshot, readers_of_copy([database], snapshot.parent))
        with explained(settings, place):
            if flaw := copy_file(database, snapshot):
                raise damaged(settings, place, flaw)
    else:
        make_file(snapshot)
        with opened(settings) as engine, engine_for(settings_for(snapshot)) as copy:
            with copy.connect() as db, begun(db, writing=True):
                migrate(db, found.revision)
                tables = _tables_of(db)
            _copy_tables(tables, engine, copy)
    return found.revision


def copy_file(database: Path, copy: Path) -> str | None:
    """Copy a SQLite database, with all that is in its write-ahead log. Gives any damage found."""
    with closing(sqlite3.connect(database)) as source, closing(sqlite3.connect(copy)) as target:
        source.backup(target)
    with engine_for(settings_for(copy)) as engine, engine.connect() as db:
        return flaws.page_flaw(db)


def mark_of(snapshot: Path) -> Mark:
    made = "SELECT sum(seq) FROM sqlite_sequence WHERE name IN ('players', 'calls', 'plays')"
    with _scratch(snapshot) as engine, engine.connect() as db:
        secret, clock = (
            db.scalar(select(facts.c.value).filter_by(name=name))
            for name in ("secret", timekeeping.FACT)
        )
        return Mark(
            hashlib.sha256(f"board {secret}".encode()).hexdigest()[:16] if secret else "",
            db.scalar(text(made)) or 0,
            msgspec.json.decode(clock, type=timekeeping.Timeline).running if clock else 0,
        )


def flaw_in(snapshot: Path) -> str | None:
    """Find what would make `make_ready` refuse a snapshot that has this release's schema."""
    with _scratch(snapshot) as engine, engine.connect() as db:
        return flaws.content_flaw(db)


def upgrade_and_check(snapshot: Path, now: int) -> str | None:
    """Bring a snapshot to this release's schema. Gives the first flaw in it."""
    with _scratch(snapshot) as engine:
        with engine.connect() as db, begun(db, writing=True):
            revision = revision_of(db)
            if flaw := "it has no tables" if revision is None else flaws.page_flaw(db):
                return flaw
            if not is_newer(revision):  # or the upgrade would think that its processes still run
                db.execute(processes.update().values(machine="", beat_at=0))
        try:
            upgrade(engine, None, now)
        except (ValueError, TypeError, LookupError, SQLAlchemyError) as error:
            return f"it cannot be upgraded: {getattr(error, 'orig', error)}"
    return flaw_in(snapshot)


def make_ready(
    snapshot: Path, settings: Settings, games: Games, now: int, its_sysops: Collection[str] = ()
) -> list[str]:
    """Check and upgrade a snapshot, and end the plays of its callers, who are long gone.

    `its_sysops` is [sysop] `players` as it stood when the backup was made. Gives advice for the
    sysop.
    """
    if flaw := upgrade_and_check(snapshot, now):
        raise Refused(f"its database is damaged ({clean_text(flaw)}); try another backup")
    with _scratch(snapshot) as engine, engine.connect() as db, begun(db, writing=True):
        tx = Transaction(db, Clock(), settings, games).as_at(now)
        for process in tx.values(select(processes.c.id)):
            nodes.retire(tx, process)
        tx.delete(signals)
        tx.delete(tokens)  # some may have been ended since the backup
        return sysops.distrust_new_entries(tx, its_sysops)


def load(snapshot: Path, settings: Settings, now: int) -> None:
    """Replace all that a PostgreSQL database holds, in one transaction."""
    with _scratch(snapshot) as source, opened(settings) as target:
        upgrade(target, None, now)
        _copy_tables(metadata.sorted_tables, source, target)


def _tables_of(db: Connection) -> list[Table]:
    """Read the tables from the database itself, whose revision may be older than this release's."""
    found = MetaData()
    found.reflect(db)
    return [table for table in found.sorted_tables if table.name != "alembic_version"]


def _copy_tables(tables: list[Table], source: Engine, target: Engine) -> None:
    with (
        source.connect() as reader,
        target.connect() as writer,
        begun(reader, writing=False),
        begun(writer, writing=True),
    ):
        for table in reversed(tables):
            writer.execute(table.delete())
        for table in tables:
            rows = reader.execute(select(table).execution_options(yield_per=_BATCH))
            for batch in rows.mappings().partitions():
                writer.execute(table.insert(), [dict(row) for row in batch])
            if table.name in _NUMBERED:
                _copy_last_id(reader, writer, table.name)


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


@contextmanager
def _scratch(snapshot: Path) -> Iterator[Engine]:
    """Open a snapshot. Its errors are worded as the backup's, so as not to blame the board."""
    try:
        with engine_for(settings_for(snapshot)) as engine:
            yield engine
    except FAULTS as error:
        cause = clean_text(str(getattr(error, "orig", error)))
        raise Unavailable(f"the backup's database: {cause}") from None
