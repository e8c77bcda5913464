"""Where the log goes: a server's to standard error, and a door's or a job's to a file."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from door.base.files import make_file
from door.catalog import Games
from door.settings import LiveSettings, Settings

log = logging.getLogger(__name__)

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


def begin_job(config: str, games: Games | None) -> LiveSettings:
    """Read the settings file that a background process was given, and open its log."""
    live = LiveSettings(Path(config) if config else None, games, forgiving=True)
    log_to_file(live.current)
    return live


@contextmanager
def failure_logged(consequence: str) -> Iterator[None]:
    """Log any exception and go on, for work that has nobody to raise it to."""
    try:
        yield
    except Exception as error:
        log.error("%s: %s", consequence, error)


def _log_to(handler: logging.Handler) -> None:
    logging.basicConfig(handlers=[handler], format=_FORMAT, datefmt=_TIME, force=True)
    logging.getLogger("door").setLevel(logging.INFO)
