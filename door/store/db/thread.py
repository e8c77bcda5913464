"""The database's thread, and how the event loop takes turns with it.

SQLite lets go of Python's lock at every statement and row, and the loop does at every key. Side by
side they would pass it to and fro, and each pass wakes a core. So the loop stands aside for a round
of work, and goes on without it only if it runs long or must wait for the disk.
"""

import asyncio
import logging
import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any

from door.base.roomy_stack import on_roomy_stack

log = logging.getLogger(__name__)

STAND_ASIDE_SECONDS = 0.005  # at the most


class DatabaseThread:
    _loop: asyncio.AbstractEventLoop

    def __init__(
        self, work_a_round: Callable[[], object], has_work: Callable[[], object], is_local: bool
    ) -> None:
        """Work on a database that is not local is mostly waiting, so nobody stands aside for it."""
        self._work_a_round, self._has_work, self._is_local = work_a_round, has_work, is_local
        self._rounds: SimpleQueue[bool] = SimpleQueue()
        self._answers: deque[tuple[asyncio.Future[Any], object]] = deque()
        self._in_hand = False  # a round is due or under way
        self._finished = False  # that round is over, and the loop has yet to hear
        self._stopping = False
        self._aside: SimpleQueue[None] | None = None  # where the loop waits, while it does
        self._thread = threading.Thread(
            target=on_roomy_stack, args=(self._run,), name="database", daemon=True
        )
        self._thread.start()

    # On the loop

    def wake(self) -> None:
        """A round begins once the loop has dealt with all that is ready now."""
        if self._stopping:
            raise RuntimeError("the database has been closed")
        if not self._in_hand:
            self._loop = asyncio.get_running_loop()
            self._in_hand = True
            self._loop.call_later(0, self._hand_over)  # timers run after the keys that are in

    async def stop(self) -> None:
        """Once the work that is waiting has been done."""
        self._stopping = True
        self._rounds.put(False)
        await asyncio.to_thread(self._thread.join)

    def _hand_over(self) -> None:
        if self._stopping:  # the thread now works without being asked
            return
        self._aside = SimpleQueue() if self._is_local else None
        self._rounds.put(True)
        if self._aside:
            with suppress(Empty):
                self._aside.get(timeout=STAND_ASIDE_SECONDS)
            self._aside = None
            self._collect()

    def _collect(self) -> None:
        finished = self._finished  # read first, or an answer could slip in behind it
        while self._answers:
            answer, outcome = self._answers.popleft()
            if answer.cancelled():
                continue
            if isinstance(outcome, Exception):
                answer.set_exception(outcome)
            else:
                answer.set_result(outcome)
        if finished:
            self._finished = self._in_hand = False
            if self._has_work() and not self._stopping:
                self.wake()

    # On the thread

    def answer(self, answer: "asyncio.Future[Any]", outcome: object) -> None:
        self._answers.append((answer, outcome))
        self._tell_loop()

    def let_loop_go_on(self) -> None:
        if aside := self._aside:
            aside.put(None)

    def _tell_loop(self) -> None:
        if self._aside is None:  # or it collects as it goes on
            with suppress(RuntimeError):  # it has closed
                self._loop.call_soon_threadsafe(self._collect)

    def _run(self) -> None:
        while self._rounds.get():
            aside = self._aside
            try:
                self._work_a_round()
            except Exception:
                log.exception("a round of the database's work failed")
            self._finished = True
            self._tell_loop()
            if aside:
                aside.put(None)
        while self._has_work():
            self._work_a_round()
