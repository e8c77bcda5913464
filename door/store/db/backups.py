"""What the data folder says of a board whose database is missing or damaged."""

import os
import shlex
import zlib
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from door.base.files import make_file
from door.settings import Settings

MANIFEST = "manifest.json"
DAILY = "daily-????-??-??.zip"
AFRESH = "`trapdoor new-board` starts afresh on purpose"
_EXISTED = "board-exists"


class Mark(Struct, frozen=True):
    """Whose a backup is, and how far that board had come. No wrong clock can change it."""

    board: str = ""
    progress: int = 0  # players, calls and plays ever made
    running: int = 0  # the board's running time


class _Marked(Struct, frozen=True):
    mark: Mark | None = None


def folder(settings: Settings) -> Path:
    return settings.data_folder / "backups"


def mark_of(backup: Path) -> Mark | None:
    """None if it cannot be read, or the first release made it."""
    import zipfile  # a door that is starting has no need of it

    faults = (OSError, zipfile.BadZipFile, zlib.error, EOFError, KeyError, RuntimeError, ValueError)
    with suppress(*faults, msgspec.DecodeError), zipfile.ZipFile(backup) as archive:
        return msgspec.json.decode(archive.read(MANIFEST), type=_Marked).mark
    return None


def newest(settings: Settings) -> Path | None:
    import zipfile

    dailies = filter(zipfile.is_zipfile, folder(settings).glob(DAILY))
    return max(dailies, key=lambda each: ((mark_of(each) or Mark()).progress, each), default=None)


def cure(settings: Settings, force: bool) -> str:
    """How to restore the newest backup."""
    backup = newest(settings)
    words = ["trapdoor", "restore", str(backup or "FILE"), *["--force"] * force]
    command = shlex.join([*words, *(["--config", str(settings.path)] if settings.path else [])])
    if backup is None:
        return f"there is no daily backup here, so stop Trapdoor and run `{command}`"
    return f"the newest backup is {backup.name}, so stop Trapdoor and run `{command}`"


def note_board_exists(settings: Settings) -> None:
    with suppress(OSError):
        make_file(settings.data_folder / _EXISTED)


def board_existed(settings: Settings) -> bool:
    return os.path.lexists(settings.data_folder / _EXISTED) or any(folder(settings).glob(DAILY))


def missing(settings: Settings, place: str) -> str:
    return (
        f"{place} is missing or empty, but a board has run here; put the database back, or restore"
        f" it: {cure(settings, force=False)}; {AFRESH}"
    )
