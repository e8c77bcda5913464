"""Opens the database and runs store functions in transactions."""

import logging
import re
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeVar

from sqlalchemy.exc import DataError, DBAPIError, IntegrityError
from sqlalchemy.exc import TimeoutError as PoolTimeout

from door.base.clock import Clock
from door.base.errors import Unavailable
from door.base.files import make_file
from door.base.names import clean_text
from door.catalog import Games
from door.settings import LiveSettings
from door.store.db.engines import begun, make_engine, shown_url
from door.store.db.transaction import Transaction
from door.store.db.upgrade import upgrade

log = logging.getLogger(__name__)

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")
Work = Callable[Concatenate[Transaction, Arguments], Answer]

_OPENING_SECONDS = 30  # another process may be migrating
_BUSY = re.compile("database is locked|lock timeout")


class Store:
    """Every method blocks, so the event loop calls them on a thread."""

    def __init__(self, settings: LiveSettings, games: Games, clock: Clock | None = None) -> None:
        self.settings, self.games, self.clock = settings, games, clock or Clock()
        self.announcements: set[str] = set()  # what commits have announced, until it is acted on
        self.path = settings.current.sqlite_path
        self.engine = make_engine(settings.current)
        self.place = str(self.path or shown_url(self.engine))
        self._file_id: int | None = None
        try:
            self._open()
        except BaseException:
            self.close()
            raise

    def read(
        self, work: Work[Arguments, Answer], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Answer:
        with self.transaction(writing=False) as tx:
            return work(tx, *args, **kwargs)

    def write(
        self, work: Work[Arguments, Answer], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Answer:
        with self.transaction(writing=True) as tx:
            return work(tx, *args, **kwargs)

    @contextmanager
    def transaction(self, writing: bool) -> Iterator[Transaction]:
        self._check_file()
        with self._explained(), self.engine.connect() as db, begun(db, writing):
            tx = Transaction(db, self.clock.now(), self.settings.current, self.games)
            yield tx
        self.announcements.update(tx.announcements)
        for line in tx.log_lines:
            log.info("%s", line)

    def close(self) -> None:
        self.engine.dispose()

    def _open(self) -> None:
        deadline = time.monotonic() + _OPENING_SECONDS
        while True:
            try:
                with self._explained():
                    if self.path:
                        _refuse_if_gone(self.path)
                        make_file(self.path)
                    upgrade(self.engine, self.path, self.clock.now())
                return
            except Unavailable as trouble:
                if not _BUSY.search(str(trouble)) or time.monotonic() > deadline:
                    raise

    def _check_file(self) -> None:
        """SQLite would go on writing to a file that has been deleted or replaced."""
        if self.path is None:
            return
        try:
            file_id = self.path.stat().st_ino
        except OSError as error:
            raise Unavailable(f"{self.path}: {error.strerror}; put the database back") from None
        if self._file_id not in (None, file_id):
            self.engine.dispose()
        self._file_id = file_id

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (IntegrityError, DataError):  # the work is at fault, and waiting would not help
            raise
        except (DBAPIError, PoolTimeout, sqlite3.Error, OSError) as error:
            cause = clean_text(str(getattr(error, "orig", error)))
            raise Unavailable(f"{self.place}: {cause}; `trapdoor check` may say why") from None


def _refuse_if_gone(path: Path) -> None:
    """A new database there would wipe the log, which holds the missing one's latest results."""
    wal = Path(f"{path}-wal")
    if wal.exists() and not path.exists():
        raise Unavailable(
            f"{path} has gone; put it back, or stop Trapdoor and delete {wal.name} to start afresh"
        )
