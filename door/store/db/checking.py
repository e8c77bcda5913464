"""Tries what a board will need of its database, and leaves it as it was."""

import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from sqlalchemy import Connection, false, text

from door.base.clock import Clock
from door.base.errors import Refused, Unavailable
from door.catalog import Games
from door.settings import Settings
from door.store.db import backups, flaws, snapshots
from door.store.db.errors import damaged
from door.store.db.every_table import metadata
from door.store.db.schema import REVISION
from door.store.db.survey import Survey, opened, place_of, reading, survey
from door.store.db.transaction import Transaction
from door.store.db.upgrade import is_known, refuse_under_older_processes

Seen = TypeVar("Seen")

_UNUSABLE_SEQUENCE = text(
    "SELECT sequencename FROM pg_sequences WHERE schemaname = current_schema() AND NOT"
    " has_sequence_privilege(format('%I.%I', schemaname, sequencename), 'USAGE, UPDATE')"
    " AND sequencename = ANY(:names)"
)


def try_database(settings: Settings, now: int) -> Survey:
    """Survey the database, and raise whatever would stop the board."""
    place, found = place_of(settings), survey(settings, now)
    if found.is_newer:
        raise Refused(f"{place} is from a newer release; upgrade Trapdoor")
    if found.revision is None and backups.board_existed(settings):
        raise Refused(backups.missing(settings, place))
    if found.revision is not None and (flaw := _flaw(settings, found.revision, now)):
        raise damaged(settings, place, flaw)
    if found.is_older:
        refuse_under_older_processes(found.in_use_by)
    if not settings.sqlite_path:
        with opened(settings) as engine, engine.connect() as db:  # never committed
            _try_rights(db, place, found.revision)
    return found


def look(settings: Settings, games: Games, work: Callable[[Transaction], Seen]) -> Seen:
    """Read a database of this release's schema."""
    with reading(settings) as db:
        return work(Transaction(db, Clock(), settings, games))


def _flaw(settings: Settings, revision: str, now: int) -> str | None:
    if not is_known(revision):
        return f"no release has its schema, {revision!r}"
    if revision == REVISION:
        with reading(settings) as db:
            return flaws.page_flaw(db) or flaws.content_flaw(db)
    with tempfile.TemporaryDirectory() as scratch:  # an older one is tried by upgrading a copy
        snapshots.take(settings, copy := Path(scratch, "copy.db"), now)
        return snapshots.upgrade_and_check(copy, now)


def _try_rights(db: Connection, place: str, revision: str | None) -> None:
    """Raise if this PostgreSQL user lacks a right that the board needs. It changes no row."""
    if revision != REVISION:  # the tables are yet to be made, or changed
        db.execute(text("CREATE TABLE trapdoor_check (id integer)"))
        return
    for table in metadata.sorted_tables:
        *_, column = table.c
        db.execute(table.insert().from_select(table.c.keys(), table.select().where(false())))
        db.execute(table.update().where(false()).values({column: column}))
        db.execute(table.delete().where(false()))
    if sequence := db.scalar(
        _UNUSABLE_SEQUENCE, {"names": [f"{n}_id_seq" for n in metadata.tables]}
    ):
        raise Unavailable(f"{place}: this user may not use {sequence}; GRANT USAGE on it")
