"""Where the log goes: a server's to standard error, and a door's to a file."""

import logging
from contextlib import suppress

from door.base.files import make_file
from door.settings import Settings

_FORMAT = "%(asctime)s %(levelname)s %(message)s"
_TIME = "%Y-%m-%d %H:%M:%S"
_FILE_LIMIT = 2 * 1024 * 1024


def log_to_standard_error() -> None:
    _log_to(logging.StreamHandler())


def log_to_file(settings: Settings) -> None:
    """A door's standard error reaches the caller, so nothing may ever be written there."""
    path = settings.data_folder / "trapdoor.log"
    handler: logging.Handler = logging.NullHandler()
    with suppress(OSError):
        if path.stat().st_size > _FILE_LIMIT:
            path.replace(path.with_suffix(".log.1"))
    with suppress(OSError):
        make_file(path)
        handler = logging.FileHandler(path, encoding="utf-8", errors="replace")
    logging.raiseExceptions = False
    logging.captureWarnings(True)
    _log_to(handler)


def _log_to(handler: logging.Handler) -> None:
    logging.basicConfig(handlers=[handler], format=_FORMAT, datefmt=_TIME, force=True)
    logging.getLogger("door").setLevel(logging.INFO)
