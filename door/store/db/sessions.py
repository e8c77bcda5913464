"""Opens the database and runs store functions in transactions."""

import logging
import re
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeVar

from door.base.clock import Clock
from door.base.errors import Unavailable
from door.base.files import make_file
from door.catalog import Games
from door.settings import LiveSettings
from door.store.db import backups, notifying, timekeeper, write_ahead_log
from door.store.db.engines import begun, make_engine, shown_url
from door.store.db.errors import explained
from door.store.db.timekeeping import Clocks
from door.store.db.transaction import FOR_SWITCHBOARDS, Transaction
from door.store.db.upgrade import has_tables, upgrade

log = logging.getLogger(__name__)

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")
Work = Callable[Concatenate[Transaction, Arguments], Answer]

REST_SECONDS = 0.03  # in its first 0.1 s, a writer waiting for SQLite looks every 0.025 s
_OPENING_SECONDS = 30  # another process may be migrating
_BUSY = re.compile("database is locked|lock timeout")


class Store:
    """Every method blocks, so the event loop calls them on a thread."""

    def __init__(
        self,
        settings: LiveSettings,
        games: Games,
        clock: Clock | None = None,
        *,
        afresh: bool = False,
    ) -> None:
        self.settings, self.games, self.clock = settings, games, clock or Clock()
        self.announcements: set[str] = set()  # what commits have announced, until it is acted on
        self.wake_switchboard: Callable[[], object] = lambda: None  # called from any thread
        self.path = settings.current.sqlite_path
        self.engine = make_engine(settings.current)
        notifying.drop_strays(self.engine)
        self.place = str(self.path or shown_url(self.engine))
        self._file_id: int | None = None
        self._time_kept: Clocks | None = None
        try:
            self._open(afresh)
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

    def write_in_batches(
        self, work: Work[Arguments, bool], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> None:
        """Repeat the write while it gives True, letting other writers in between."""
        while self.write(work, *args, **kwargs):
            time.sleep(REST_SECONDS)

    @contextmanager
    def transaction(self, writing: bool, synced: bool = True) -> Iterator[Transaction]:
        self._check_file()
        if writing and self.path:
            with self._explained():
                write_ahead_log.checkpoint_if_due(self.engine, self.path)
        with self._explained(), self.engine.connect() as db, begun(db, writing, synced):
            tx = Transaction(db, self.clock, self.settings.current, self.games, writing)
            if keeps_time := writing and timekeeper.is_due(self._time_kept, tx.clocks):
                timekeeper.keep_time(tx)
            yield tx
            if urgent := FOR_SWITCHBOARDS in tx.announcements:
                tx.announcements.remove(FOR_SWITCHBOARDS)
                notifying.notify(db)
        if urgent:
            self.wake_switchboard()
        if keeps_time:
            self._time_kept = tx.clocks
        self.announcements.update(tx.announcements)
        for line in tx.log_lines:
            log.info("%s", line)

    def close(self) -> None:
        """Close the connections. A later transaction connects again."""
        self.engine.dispose()

    def _open(self, afresh: bool) -> None:
        deadline = time.monotonic() + _OPENING_SECONDS
        while True:
            try:
                with self._explained():
                    if not afresh:
                        self._refuse_if_gone()
                    if self.path:
                        make_file(self.path)
                    upgrade(self.engine, self.path, self.clock.now())
                backups.note_board_exists(self.settings.current)
                return
            except Unavailable as error:
                if not _BUSY.search(str(error)) or time.monotonic() > deadline:
                    raise

    def _check_file(self) -> None:
        """Notice a file that has been deleted or replaced, which SQLite would go on writing."""
        if self.path is None:
            return
        try:
            file_id = self.path.stat().st_ino
        except OSError as error:
            gone = isinstance(error, FileNotFoundError)
            cause = backups.missing(self.settings.current, self.place) if gone else error
            raise Unavailable(str(cause)) from None
        if self._file_id not in (None, file_id):
            self.close()
        self._file_id = file_id

    def _refuse_if_gone(self) -> None:
        """Refuse to start afresh, unasked, a board that has existed before."""
        settings, path = self.settings.current, self.path
        wal = Path(f"{path}-wal")
        if path and wal.exists() and not path.exists():  # a new database would wipe that log
            raise Unavailable(
                f"{backups.missing(settings, self.place)}, once you have deleted {wal.name}"
            )
        if backups.board_existed(settings) and not has_tables(self.engine, path):
            raise Unavailable(backups.missing(settings, self.place))

    def _explained(self) -> AbstractContextManager[None]:
        return explained(self.settings.current, self.place)
