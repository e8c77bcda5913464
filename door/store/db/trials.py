"""Tries what a board will need of its database, and leaves it as it was."""

from sqlalchemy import Connection, false, text

from door.base.errors import Refused, Unavailable
from door.settings import Settings
from door.store.db import backups, snapshots, soundness
from door.store.db.schema import REVISION, metadata
from door.store.db.troubles import damaged
from door.store.db.upgrade import is_known

_UNUSABLE_SEQUENCE = text(
    "SELECT sequencename FROM pg_sequences WHERE schemaname = current_schema() AND NOT"
    " has_sequence_privilege(format('%I.%I', schemaname, sequencename), 'USAGE, UPDATE')"
    " AND sequencename = ANY(:names)"
)


def try_database(settings: Settings, now: int) -> str | None:
    """Gives its revision, or None if it is yet to be made. What would stop the board is raised."""
    place, found = snapshots.place_of(settings), snapshots.survey(settings, now)
    if found.is_newer:
        raise Refused(f"{place} is from a newer release; upgrade Trapdoor")
    if found.revision is None and backups.board_existed(settings):
        raise Refused(backups.missing(settings, place))
    if found.revision is not None:
        with snapshots.reading(settings) as db:
            if flaw := _flaw(db, found.revision):
                raise damaged(settings, place, flaw)
    if not settings.sqlite_path:
        with snapshots.opened(settings) as engine, engine.connect() as db:  # never committed
            _try_rights(db, place, found.revision)
    return found.revision


def _flaw(db: Connection, revision: str) -> str | None:
    if not is_known(revision):
        return f"no release has its schema, {revision!r}"
    return soundness.page_flaw(db) or (soundness.content_flaw(db) if revision == REVISION else None)


def _try_rights(db: Connection, place: str, revision: str | None) -> None:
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
