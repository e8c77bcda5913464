"""The store as the event loop uses it: all work goes to one thread.

The thread works in rounds. It makes the writes that nobody waits for, then the reads, and last
the awaited writes, under one commit. The loop goes on while that commit waits for the disk.
"""

import asyncio
import logging
import threading
import time
from collections import deque
from collections.abc import Callable, Hashable, Sequence
from contextlib import AbstractAsyncContextManager, nullcontext, suppress
from functools import partial
from typing import Any, Literal

from msgspec import Struct

from door.base.errors import Refused, Unavailable
from door.store.db.sessions import Answer, Arguments, Store, Work
from door.store.db.thread import DatabaseThread
from door.store.db.transaction import Transaction
from door.store.db.troubles import Impossible

log = logging.getLogger(__name__)

PendingWrite = Callable[[Transaction], object]
_Kind = Literal["read", "write", "unsynced"]

_AT_ONCE = 50  # in one transaction, which other processes' writes wait for
_NEWCOMERS_AT_ONCE = 2


class _Job(Struct, frozen=True):
    kind: _Kind
    work: Callable[[Transaction], object]
    asked_at: float
    answer: "asyncio.Future[Any]"


class Lane:
    """A way to the database's thread. Work waits for its `turn` before it joins the queue."""

    def __init__(self, database: "Database", turn: AbstractAsyncContextManager[None]) -> None:
        self._database, self._turn = database, turn

    async def read(
        self, work: Work[Arguments, Answer], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Answer:
        return await self._run("read", lambda tx: work(tx, *args, **kwargs))

    async def write(
        self, work: Work[Arguments, Answer], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Answer:
        return await self._run("write", lambda tx: work(tx, *args, **kwargs))

    async def write_unsynced(
        self, work: Work[Arguments, Answer], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Answer:
        """For what nobody would miss after a power cut."""
        return await self._run("unsynced", lambda tx: work(tx, *args, **kwargs))

    async def _run(self, kind: _Kind, work: Callable[[Transaction], Answer]) -> Answer:
        answer: asyncio.Future[Answer] = asyncio.get_running_loop().create_future()
        job = _Job(kind, work, time.monotonic(), answer)
        async with self._turn:
            database = self._database
            (database._reads if kind == "read" else database._writes).append(job)
            database._thread.wake()
            return await answer


class Database(Lane):
    def __init__(self, store: Store) -> None:
        super().__init__(self, nullcontext())
        self.store = store
        # So that a crowd at the door cannot fill the queue ahead of those who are playing.
        self.newcomers = Lane(self, asyncio.Semaphore(_NEWCOMERS_AT_ONCE))
        self.outages = 0  # how many have ended
        self._thread = DatabaseThread(self._work_a_round, self._has_work, store.path is not None)
        self._reads: deque[_Job] = deque()
        self._writes: deque[_Job] = deque()
        self._pending: dict[Hashable, PendingWrite] = {}
        self._behind: deque[PendingWrite] = deque()
        self._pending_lock = threading.Lock()
        self._posted_at: float | None = None  # the oldest post that no round has seen
        self._trouble = self._reported = ""
        self._failed_at = 0.0

    def post(
        self, work: Work[Arguments, object], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> None:
        """Write without waiting: before any later work, and again if the database is away."""
        self.post_latest(object(), work, *args, **kwargs)
        self._posted_at = self._posted_at or time.monotonic()
        self._thread.wake()

    def post_behind(
        self, work: Work[Arguments, object], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> None:
        """As `post`, but the work that is asked for next goes first, so must not depend on it."""
        self._behind.append(lambda tx: work(tx, *args, **kwargs))
        self._thread.wake()

    def post_latest(
        self,
        topic: Hashable,
        work: Work[Arguments, object],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> None:
        """For what a caller can repeat at will: it replaces any on its topic, and waits for
        other work to come, since a stream of writes would lock other processes out."""
        with self._pending_lock:
            self._pending.pop(topic, None)
            self._pending[topic] = lambda tx: work(tx, *args, **kwargs)

    async def close(self) -> None:
        await self._thread.stop()
        await asyncio.to_thread(self.store.close)

    def _has_work(self) -> bool:
        return bool(self._reads or self._writes or self._behind) or self._posted_at is not None

    def _work_a_round(self) -> None:
        posted_at, self._posted_at = self._posted_at, None
        behind = [self._behind.popleft() for _ in range(len(self._behind))]
        if posted_at is not None:
            with suppress(Unavailable):  # they stay pending
                self._attempt(lambda: None, posted_at)
        for _ in range(len(self._reads)):  # all of them, or a stream of writes would starve them
            self._read(self._reads.popleft())
        taken = [self._writes.popleft() for _ in range(min(len(self._writes), _AT_ONCE))]
        if writes := [job for job in taken if not job.answer.cancelled()]:
            self._commit(writes)
        if behind:
            with self._pending_lock:
                self._pending |= {object(): write for write in behind}
            self._posted_at = time.monotonic()

    def _read(self, job: _Job) -> None:
        if job.answer.cancelled():
            return
        try:
            outcome = self._attempt(partial(self.store.read, job.work), job.asked_at)
        except Exception as error:
            outcome = error
        self._thread.answer(job.answer, outcome)

    def _commit(self, jobs: Sequence[_Job]) -> None:
        """Nobody is answered until all of them are on disk."""

        def together(tx: Transaction) -> list[object]:
            outcomes = [_apart(tx, job) for job in jobs] if jobs[1:] else [jobs[0].work(tx)]
            if synced:
                self._thread.let_loop_go_on()
            return outcomes

        synced = any(job.kind == "write" for job in jobs)
        try:
            outcomes = self._attempt(partial(self._write, together, synced), jobs[-1].asked_at)
        except Exception as error:
            if jobs[1:] and not _is_outage(error):  # one of them undid them all
                for job in jobs:
                    self._commit([job])
                return
            outcomes = [error] * len(jobs)
        for job, outcome in zip(jobs, outcomes, strict=True):
            self._thread.answer(job.answer, outcome)

    def _attempt(self, job: Callable[[], Answer], asked_at: float) -> Answer:
        # Those who queued behind a failure need not each sit out the same timeout.
        if asked_at < self._failed_at:
            raise Unavailable(self._trouble)
        try:
            self._write_pending()
            return job()
        except Impossible as trouble:  # no outage: the next job may well succeed
            self._report(trouble)
            raise
        except Unavailable as trouble:
            if str(trouble) != self._trouble:
                log.error("%s", trouble)
            self._trouble, self._failed_at = str(trouble), time.monotonic()
            raise

    def _report(self, trouble: Impossible) -> None:
        if str(trouble) != self._reported:
            self._reported = str(trouble)
            log.error("%s", trouble)

    def _write(self, work: Callable[[Transaction], Answer], synced: bool) -> Answer:
        answer = self.store.write(work) if synced else self.store.write_unsynced(work)
        if self._trouble:
            self._trouble = ""
            self.outages += 1
            log.info("the database is back")
        return answer

    def _write_pending(self) -> None:
        with self._pending_lock:
            pending = list(self._pending.items())
        for first in range(0, len(pending), _AT_ONCE):
            self._write_together(pending[first : first + _AT_ONCE])

    def _write_together(self, writes: Sequence[tuple[Hashable, PendingWrite]]) -> None:
        try:
            self._write(lambda tx: [write(tx) for _, write in writes], synced=False)
        except Exception as error:
            if _is_outage(error):
                raise
            if len(writes) > 1:  # one of them undid them all
                for each in writes:
                    self._write_together([each])
            elif isinstance(error, Impossible):
                self._report(error)
            elif not isinstance(error, Refused):  # if it is, its player or node has gone
                log.exception("a write failed")
        with self._pending_lock:
            for topic, write in writes:
                if self._pending.get(topic) is write:
                    del self._pending[topic]


def _apart(tx: Transaction, job: _Job) -> object:
    try:
        with tx.part() as part:
            return job.work(part)
    except Refused as refusal:
        return refusal


def _is_outage(error: Exception) -> bool:
    return isinstance(error, Unavailable) and not isinstance(error, Impossible)
