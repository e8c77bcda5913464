"""Marks a play to be given back, even if its door exits while the database is away.

It is an empty file, since even a full disk has room for that.
"""

from contextlib import suppress
from pathlib import Path

from door.settings import Settings

_PREFIX = "give-back-"


def make(settings: Settings, process: int, play: int) -> None:
    with suppress(OSError):
        _path(settings, process, play).touch()


def is_made(settings: Settings, process: int, play: int) -> bool:
    with suppress(OSError):
        return _path(settings, process, play).exists()
    return False


def every_file(settings: Settings) -> set[Path]:
    with suppress(OSError):
        return set(settings.data_folder.glob(f"{_PREFIX}*"))
    return set()


def forget_all_but(settings: Settings, open_plays: list[tuple[int, int]]) -> None:
    """Each is a process and its play."""
    with suppress(OSError):
        for path in every_file(settings) - {_path(settings, *each) for each in open_plays}:
            path.unlink()


def _path(settings: Settings, process: int, play: int) -> Path:
    return settings.data_folder / f"{_PREFIX}{process}-{play}"
