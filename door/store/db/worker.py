"""The store as the event loop uses it.

One thread does all of a process's database work, in the order that it was asked for. `read` and
`write` are awaited, and a write is on disk when it returns. `post` is a write that nobody waits
for: it is made before any later work, and is tried again if the database is away.
"""

import asyncio
import logging
import threading
import time
from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from door.base.errors import Refused, Unavailable
from door.store.db.errors import Impossible
from door.store.db.sessions import Answer, Arguments, Store, Work
from door.store.db.transaction import Transaction

log = logging.getLogger(__name__)

_Post = Callable[[Transaction], object]

_POSTS_AT_ONCE = 50  # in one transaction, which other processes' writes wait for
_SECONDS_BETWEEN_POSTS = 0.05  # or one caller's paste could keep other processes from writing
_NEWCOMERS_AT_ONCE = 2


class Database:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.newcomers = RationedDatabase(self, _NEWCOMERS_AT_ONCE)
        self.outages = 0  # how many have ended
        self._thread = ThreadPoolExecutor(1, "database")
        self._posts: dict[Hashable, _Post] = {}
        self._posts_lock = threading.Lock()
        self._posts_timer: asyncio.TimerHandle | None = None
        self._posts_sent_at = 0.0
        self._outage = ""  # its cause, until a write succeeds
        self._failed_at = 0.0
        self._last_logged = ""

    async def read(
        self, work: Work[Arguments, Answer], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Answer:
        return await self._on_thread(lambda: self.store.read(work, *args, **kwargs))

    async def write(
        self, work: Work[Arguments, Answer], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Answer:
        def write_now() -> Answer:
            answer = self.store.write(work, *args, **kwargs)
            self._end_outage()
            return answer

        return await self._on_thread(write_now)

    def post(
        self, work: Work[Arguments, object], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> None:
        """Write this soon. Nobody waits for the disk, so it is never for a charge or result."""
        self.post_latest(object(), work, *args, **kwargs)

    def post_latest(
        self,
        topic: Hashable,
        work: Work[Arguments, object],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> None:
        """Post this in place of any post on the same topic that is still waiting."""
        with self._posts_lock:
            self._posts.pop(topic, None)
            self._posts[topic] = lambda tx: work(tx, *args, **kwargs)
        if self._posts_timer is None:
            delay = self._posts_sent_at + _SECONDS_BETWEEN_POSTS - time.monotonic()
            self._posts_timer = asyncio.get_running_loop().call_later(delay, self._send_posts)

    async def close(self) -> None:
        """Finish the work that is waiting, and then close the store."""
        self._send_posts()
        await asyncio.to_thread(self._thread.shutdown)
        await asyncio.to_thread(self.store.close)

    async def _on_thread(self, job: Callable[[], Answer]) -> Answer:
        answer = asyncio.wrap_future(self._thread.submit(self._attempt, job, time.monotonic()))
        if answer.done():  # awaiting it would give no other caller a turn
            await asyncio.sleep(0)
        return await answer

    def _send_posts(self) -> None:
        """Every job begins by writing the posts, so an empty job is enough."""
        self._posts_timer, self._posts_sent_at = None, time.monotonic()
        if self._posts:
            with suppress(RuntimeError):  # the database has been closed
                self._thread.submit(self._attempt, lambda: None, self._posts_sent_at)

    # The rest runs on the database's thread.

    def _attempt(self, job: Callable[[], Answer], asked_at: float) -> Answer:
        if asked_at < self._failed_at:  # it queued behind a failure, and would only wait as long
            raise Unavailable(self._outage)
        try:
            self._write_posts()
            return job()
        except Unavailable as error:
            self._log_once(error)
            if _is_outage(error):
                self._outage, self._failed_at = str(error), time.monotonic()
            raise

    def _write_posts(self) -> None:
        with self._posts_lock:
            waiting = list(self._posts.items())
        for first in range(0, len(waiting), _POSTS_AT_ONCE):
            self._write_together(waiting[first : first + _POSTS_AT_ONCE])

    def _write_together(self, posts: Sequence[tuple[Hashable, _Post]]) -> None:
        try:
            with self.store.transaction(writing=True, synced=False) as tx:
                for _, post in posts:
                    post(tx)
            self._end_outage()
        except Exception as error:
            if _is_outage(error):
                raise
            if len(posts) > 1:  # one of them undid them all, so find which
                for each in posts:
                    self._write_together([each])
            elif isinstance(error, Impossible):
                self._log_once(error)
            elif not isinstance(error, Refused):  # a refusal means that its player or node has gone
                log.exception("a write failed")
        with self._posts_lock:
            for topic, post in posts:
                if self._posts.get(topic) is post:
                    del self._posts[topic]

    def _log_once(self, error: Unavailable) -> None:
        if str(error) != self._last_logged:
            self._last_logged = str(error)
            log.error("%s", error)

    def _end_outage(self) -> None:
        if self._outage:
            self._outage = self._last_logged = ""
            self.outages += 1
            log.info("the database is back")


class RationedDatabase:
    """Lets a few jobs at a time into the queue, so that a crowd cannot fill it ahead of players."""

    def __init__(self, database: Database, at_once: int) -> None:
        self._database, self._turns = database, asyncio.Semaphore(at_once)

    async def read(
        self, work: Work[Arguments, Answer], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Answer:
        async with self._turns:
            return await self._database.read(work, *args, **kwargs)

    async def write(
        self, work: Work[Arguments, Answer], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Answer:
        async with self._turns:
            return await self._database.write(work, *args, **kwargs)


def _is_outage(error: Exception) -> bool:
    return isinstance(error, Unavailable) and not isinstance(error, Impossible)
