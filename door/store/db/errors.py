"""Turns a database's errors into a cause and a cure."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from sqlalchemy.exc import DataError, DBAPIError, IntegrityError
from sqlalchemy.exc import TimeoutError as PoolTimeout

from door.base.errors import Unavailable
from door.base.names import clean_text
from door.settings import Settings
from door.store.db import backups

SEE_CHECK = "`trapdoor check` may say why"
_NO_ROOM_BYTES = 64 * 1024
# SQLite's result codes, and the starts of PostgreSQL's SQLSTATEs.
_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB", "XX001", "XX002", "42P01", "42703")
_FULL = ("SQLITE_FULL", "53100")
_FORBIDDEN = ("42501", "3F000")
_IMPOSSIBLE = ("SQLITE_ERROR", "SQLITE_TOOBIG", "42", "54", "XX")


class Impossible(Unavailable):
    """This work can never succeed as things are, though other work may."""


class Damaged(Impossible):
    """The database is corrupt, and only a restore will help."""


def damaged(settings: Settings, place: str, how: str) -> Damaged:
    return Damaged(f"{place} is damaged ({clean_text(how)}); {backups.cure(settings, force=True)}")


@contextmanager
def explained(settings: Settings, place: str) -> Iterator[None]:
    """Turn the database's errors into an `Unavailable` that tells the sysop what to do."""
    try:
        yield
    except (IntegrityError, DataError):  # the work is at fault, and waiting would not help
        raise
    except (DBAPIError, PoolTimeout, sqlite3.Error, OSError) as error:
        raise _named(settings, place, getattr(error, "orig", error)) from None


def _named(settings: Settings, place: str, error: BaseException) -> Unavailable:
    cause = clean_text(str(error).partition("\nLINE ")[0])
    code = getattr(error, "sqlite_errorname", None) or getattr(error, "sqlstate", None) or ""
    if code.startswith(_DAMAGE) or cause.startswith(("no such table", "no such column")):
        return damaged(settings, place, cause)
    if code.startswith(_FULL) or (code.startswith("SQLITE_IOERR") and _is_full(settings)):
        return Unavailable(f"{place}: its disk is full; free some space, and service returns")
    if code.startswith(_FORBIDDEN):
        return Impossible(
            f"{place}: {cause}; make this user the owner of the database and its tables, or run"
            " GRANT USAGE, CREATE ON SCHEMA public TO the user, as the owner"
        )
    kind = Impossible if code.startswith(_IMPOSSIBLE) else Unavailable
    return kind(f"{place}: {cause}; {SEE_CHECK}")


def _is_full(settings: Settings) -> bool:
    with suppress(OSError):
        return shutil.disk_usage(settings.data_folder).free < _NO_ROOM_BYTES
    return False
