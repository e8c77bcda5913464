"""The store as the event loop uses it.

One thread does all of a process's database work, in the order that it was asked for. `read` and
`write` are awaited, and a write is on disk when it returns. `post` is a write that nobody waits
for: it is made before any later work, and is tried again if the database is away. Only another
caller's work may go ahead of a caller's posts, as it could if it were in another process.
"""

import asyncio
import logging
import threading
import time
from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import NamedTuple

from door.base.errors import Refused, Unavailable
from door.store.db.errors import Impossible
from door.store.db.sessions import Answer, Arguments, Store, Work
from door.store.db.transaction import Transaction

log = logging.getLogger(__name__)

_POSTS_AT_ONCE = 50  # in one transaction, which other processes' writes wait for
_SECONDS_BETWEEN_POSTS = 0.05  # or one caller's paste could keep other processes from writing
_RATIONED_JOBS = 2


class _Post(NamedTuple):
    write: Callable[[Transaction], object]
    owner: object  # None if it concerns the whole board


class Database:
    __slots__ = ("_owner", "_worker", "store")

    def __init__(self, store: Store, worker: "_Worker | None" = None) -> None:
        """The board's own, unless `apart` gives it the worker to share."""
        self.store, self._worker = store, worker or _Worker(store)
        self._owner = object() if worker else None

    def apart(self) -> "Database":
        """The same database for one owner, such as a call. Owners skip each other's posts."""
        return Database(self.store, self._worker)

    @property
    def outages(self) -> int:
        """How many have ended."""
        return self._worker.outages

    async def read(
        self, work: Work[Arguments, Answer], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Answer:
        return await self._worker.run(lambda: self.store.read(work, *args, **kwargs), self._owner)

    async def write(
        self, work: Work[Arguments, Answer], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Answer:
        def write_now() -> Answer:
            answer = self.store.write(work, *args, **kwargs)
            self._worker.end_outage()
            return answer

        return await self._worker.run(write_now, self._owner)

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
        self._worker.post(topic, _Post(lambda tx: work(tx, *args, **kwargs), self._owner))

    async def close(self) -> None:
        """Finish the work that is waiting, and then close the store."""
        await self._worker.stop()
        await asyncio.to_thread(self.store.close)


class RationedDatabase:
    """Lets a few jobs at a time into the queue, so that a crowd cannot fill it ahead of players."""

    def __init__(self, database: Database) -> None:
        self._database, self._turns = database, asyncio.Semaphore(_RATIONED_JOBS)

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


class _Worker:
    def __init__(self, store: Store) -> None:
        self._store = store
        self.outages = 0
        self._thread = ThreadPoolExecutor(1, "database")
        self._posts: dict[Hashable, _Post] = {}
        self._posts_lock = threading.Lock()
        self._posts_timer: asyncio.TimerHandle | None = None
        self._posts_sent_at = 0.0
        self._outage = ""  # its cause, until a write succeeds
        self._failed_at = 0.0
        self._last_logged = ""

    async def run(self, job: Callable[[], Answer], owner: object) -> Answer:
        running = self._thread.submit(self._attempt, job, owner, time.monotonic())
        answer = asyncio.wrap_future(running)
        if answer.done():  # awaiting it would give no other caller a turn
            await asyncio.sleep(0)
        return await answer

    def post(self, topic: Hashable, post: _Post) -> None:
        with self._posts_lock:
            self._posts.pop(topic, None)
            self._posts[topic] = post
        if self._posts_timer is None:
            delay = self._posts_sent_at + _SECONDS_BETWEEN_POSTS - time.monotonic()
            self._posts_timer = asyncio.get_running_loop().call_later(delay, self._send_posts)

    async def stop(self) -> None:
        self._send_posts()
        await asyncio.to_thread(self._thread.shutdown)

    def _send_posts(self) -> None:
        """A job for the whole board begins by writing every post, so an empty job is enough."""
        self._posts_timer, self._posts_sent_at = None, time.monotonic()
        if self._posts:
            with suppress(RuntimeError):  # the database has been closed
                self._thread.submit(self._attempt, lambda: None, None, self._posts_sent_at)

    # The rest runs on the database's thread.

    def _attempt(self, job: Callable[[], Answer], owner: object, asked_at: float) -> Answer:
        if asked_at < self._failed_at:  # it queued behind a failure, and would only wait as long
            raise Unavailable(self._outage)
        try:
            posts = self._posts_due_before(owner)
            for first in range(0, len(posts), _POSTS_AT_ONCE):
                self._write_together(posts[first : first + _POSTS_AT_ONCE])
            return job()
        except Unavailable as error:
            self._log_once(error)
            if _is_outage(error):
                self._outage, self._failed_at = str(error), time.monotonic()
            raise

    def _posts_due_before(self, owner: object) -> list[tuple[Hashable, _Post]]:
        """A post for the whole board may depend on any that came before it, so it brings all."""
        with self._posts_lock:
            waiting = list(self._posts.items())
        if owner is None or any(post.owner is None for _, post in waiting):
            return waiting
        return [(topic, post) for topic, post in waiting if post.owner is owner]

    def _write_together(self, posts: Sequence[tuple[Hashable, _Post]]) -> None:
        try:
            with self._store.transaction(writing=True, synced=False) as tx:
                for _, post in posts:
                    post.write(tx)
            self.end_outage()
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

    def end_outage(self) -> None:
        if self._outage:
            self._outage = self._last_logged = ""
            self.outages += 1
            log.info("the database is back")


def _is_outage(error: Exception) -> bool:
    return isinstance(error, Unavailable) and not isinstance(error, Impossible)
