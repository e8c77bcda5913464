"""The store as the event loop uses it: all work goes to one thread, and is done in order."""

import asyncio
import logging
import threading
import time
from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractAsyncContextManager, nullcontext
from functools import partial

from door.base.errors import Refused, Unavailable
from door.store.db.sessions import Answer, Arguments, Store, Work
from door.store.db.transaction import Transaction

log = logging.getLogger(__name__)

Debt = Callable[[Transaction], object]

_DEBTS_AT_ONCE = 50  # in one transaction, which other processes' writes wait for
_NEWCOMERS_AT_ONCE = 2


class Lane:
    """A way to the database's thread. Work waits for its `turn` before it joins the queue."""

    def __init__(self, database: "Database", turn: AbstractAsyncContextManager[None]) -> None:
        self._database, self._turn = database, turn

    async def read(
        self, work: Work[Arguments, Answer], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Answer:
        return await self._run(partial(self._database.store.read, work, *args, **kwargs))

    async def write(
        self, work: Work[Arguments, Answer], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Answer:
        return await self._run(partial(self._database._write, lambda tx: work(tx, *args, **kwargs)))

    async def _run(self, job: Callable[[], Answer]) -> Answer:
        database, loop, asked_at = self._database, asyncio.get_running_loop(), time.monotonic()
        async with self._turn:
            return await loop.run_in_executor(database._thread, database._attempt, job, asked_at)


class Database(Lane):
    def __init__(self, store: Store) -> None:
        super().__init__(self, nullcontext())
        self.store = store
        # So that a crowd at the door cannot fill the queue ahead of those who are playing.
        self.newcomers = Lane(self, asyncio.Semaphore(_NEWCOMERS_AT_ONCE))
        self.outages = 0  # how many have ended
        self._thread = ThreadPoolExecutor(1, "database")
        self._owed: dict[Hashable, Debt] = {}
        self._owed_lock = threading.Lock()
        self._payment_queued = False
        self._trouble = ""
        self._failed_at = 0.0

    def post(
        self, work: Work[Arguments, object], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> None:
        """Write without waiting: before any later work, and again if the database is away."""
        self.post_latest(object(), work, *args, **kwargs)
        if not self._payment_queued:
            self._payment_queued = True
            self._thread.submit(self._pay_in_turn, time.monotonic())

    def post_latest(
        self,
        topic: Hashable,
        work: Work[Arguments, object],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> None:
        """For what a caller can repeat at will: it replaces any on its topic, and waits for
        other work to come, since a stream of writes would lock other processes out."""
        with self._owed_lock:
            self._owed.pop(topic, None)
            self._owed[topic] = lambda tx: work(tx, *args, **kwargs)

    async def close(self) -> None:
        await asyncio.get_running_loop().run_in_executor(self._thread, self.store.close)
        self._thread.shutdown(wait=False)

    def _attempt(self, job: Callable[[], Answer], asked_at: float) -> Answer:
        # Those who queued behind a failure need not each sit out the same timeout.
        if asked_at < self._failed_at:
            raise Unavailable(self._trouble)
        try:
            self._pay_what_is_owed()
            return job()
        except Unavailable as trouble:
            if str(trouble) != self._trouble:
                log.error("%s", trouble)
            self._trouble, self._failed_at = str(trouble), time.monotonic()
            raise

    def _write(self, work: Callable[[Transaction], Answer]) -> Answer:
        answer = self.store.write(work)
        if self._trouble:
            self._trouble = ""
            self.outages += 1
            log.info("the database is back")
        return answer

    def _pay_in_turn(self, asked_at: float) -> None:
        self._payment_queued = False
        self._attempt(lambda: None, asked_at)

    def _pay_what_is_owed(self) -> None:
        with self._owed_lock:
            owed = list(self._owed.items())
        for first in range(0, len(owed), _DEBTS_AT_ONCE):
            self._pay(owed[first : first + _DEBTS_AT_ONCE])

    def _pay(self, debts: Sequence[tuple[Hashable, Debt]]) -> None:
        try:
            self._write(lambda tx: [debt(tx) for _, debt in debts])
        except Unavailable:
            raise
        except Exception as error:
            if len(debts) > 1:  # one of them undid them all
                for each in debts:
                    self._pay([each])
            elif not isinstance(error, Refused):  # if it is, its player or node has gone
                log.exception("a write failed")
        with self._owed_lock:
            for topic, debt in debts:
                if self._owed.get(topic) is debt:
                    del self._owed[topic]
