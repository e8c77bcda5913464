"""What the data folder says of a board whose database is missing or damaged."""

import os
import shlex
import zipfile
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
    """Which board a backup is of, and how far that board had come. No wrong clock changes it."""

    board: str = ""
    progress: int = 0  # how many players, calls and plays it had ever made
    running: int = 0  # the board's running time


class _Label(Struct, frozen=True):
    """What is needed here of a backup's manifest."""

    made: str = ""
    mark: Mark | None = None


def folder(settings: Settings) -> Path:
    return settings.data_folder / "backups"


def mark_of(backup: Path) -> Mark | None:
    return _label_of(backup).mark


def _label_of(backup: Path) -> _Label:
    """The label in a backup's manifest, or a blank one if the file cannot be read."""
    faults = (OSError, zipfile.BadZipFile, zlib.error, EOFError, KeyError, RuntimeError, ValueError)
    with suppress(*faults, msgspec.DecodeError), zipfile.ZipFile(backup) as archive:
        return msgspec.json.decode(archive.read(MANIFEST), type=_Label)
    return _Label()


def newest(settings: Settings) -> Path | None:
    dailies = filter(zipfile.is_zipfile, folder(settings).glob(DAILY))
    return max(dailies, key=lambda each: ((mark_of(each) or Mark()).progress, each), default=None)


def cure(settings: Settings, force: bool) -> str:
    """Tell the sysop how to restore the newest backup, and what that would lose."""
    backup = newest(settings)
    words = ["trapdoor", "restore", str(backup or "FILE")]
    if force:
        words.append("--force")
    if settings.path:
        words += ["--config", str(settings.path)]
    command = shlex.join(words)
    if backup is None:
        which, since = "there is no daily backup here", "FILE was made"
    else:
        made = _label_of(backup).made[: len("2000-01-01T00:00")].replace("T", " at ")
        which, since = f"the newest backup is {backup.name}", made or "it was made"
    return (
        f"{which}, so stop Trapdoor and run `{command}`, which loses every play, new player and"
        f" change since {since}"
    )


def note_board_exists(settings: Settings) -> None:
    with suppress(OSError):
        make_file(settings.data_folder / _EXISTED)


def board_existed(settings: Settings) -> bool:
    return os.path.lexists(settings.data_folder / _EXISTED) or any(folder(settings).glob(DAILY))


def missing(settings: Settings, place: str) -> str:
    """Tell the sysop that a board's database has gone, and what they can do."""
    return (
        f"{place} is missing or empty, but a board has run here; put the database back, or restore"
        f" it: {cure(settings, force=False)}; {AFRESH}"
    )
