"""The store as the event loop uses it: all work goes to one thread, and is done in order."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from door.errors import Refused, Unavailable
from door.store.store import Answer, Arguments, Store, Work

log = logging.getLogger(__name__)


class Database:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._thread = ThreadPoolExecutor(1, "database")
        self._owed: deque[Callable[[], object]] = deque()
        self._trouble = ""
        self._failed_at = 0.0

    async def read(
        self, work: Work[Arguments, Answer], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Answer:
        return await self._run(partial(self.store.read, work, *args, **kwargs))

    async def write(
        self, work: Work[Arguments, Answer], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Answer:
        return await self._run(
            partial(self._write, partial(self.store.write, work, *args, **kwargs))
        )

    def post(
        self, work: Work[Arguments, object], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> None:
        """Write without waiting: before any later work, and again if the database is away."""
        self._owed.append(partial(self.store.write, work, *args, **kwargs))
        self._thread.submit(self._attempt, _nothing, time.monotonic())

    async def close(self) -> None:
        await asyncio.get_running_loop().run_in_executor(self._thread, self.store.close)
        self._thread.shutdown(wait=False)

    async def _run(self, job: Callable[[], Answer]) -> Answer:
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._thread, self._attempt, job, time.monotonic())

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

    def _write(self, job: Callable[[], Answer]) -> Answer:
        answer = job()
        if self._trouble:
            self._trouble = ""
            log.info("the database is back")
        return answer

    def _pay_what_is_owed(self) -> None:
        while self._owed:
            try:
                self._write(self._owed[0])
            except Unavailable:
                raise
            except Refused:
                pass  # its player or node has gone meanwhile
            except Exception:
                log.exception("a write failed")
            self._owed.popleft()


def _nothing() -> None:
    pass
