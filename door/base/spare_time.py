"""An event loop that knows when it has nothing to do, and keeps some work for those moments.

A caller feels a key that is answered 5 ms late, but not a clock that is. On a busy server the
games' clocks are a fifth of the work, so keys that go ahead of them seldom find a queue.
"""

import asyncio
import selectors
import sys
import time
from collections import deque
from collections.abc import Callable, Iterable

LONGEST_WAIT = 0.025  # seconds, however busy the loop is
_AT_ONCE = 3  # then it looks for keys again

Action = Callable[[], object]


class _Selector(selectors.DefaultSelector):
    call_soon: Callable[[Action], object]

    def __init__(self) -> None:
        super().__init__()
        self.waiting: deque[tuple[float, Action]] = deque()  # each with its deadline

    def select(self, timeout: float | None = None) -> list[tuple[selectors.SelectorKey, int]]:
        if not (waiting := self.waiting):
            return super().select(timeout)
        events, now = super().select(0), time.monotonic()
        spare = 0 if events or timeout == 0 else _AT_ONCE  # 0 means that a callback is ready
        while waiting and (spare > 0 or waiting[0][0] <= now):
            self.call_soon(waiting.popleft()[1])
            spare -= 1
        return events


class _Loop(asyncio.SelectorEventLoop):
    def __init__(self) -> None:
        selector = _Selector()
        super().__init__(selector)
        selector.call_soon, self.waiting = self.call_soon, selector.waiting


def new_loop() -> asyncio.AbstractEventLoop:
    """Windows keeps its own kind, since its selector takes only 512 sockets."""
    return asyncio.new_event_loop() if sys.platform == "win32" else _Loop()


def in_spare_time(actions: Iterable[Action]) -> None:
    """In their order. On any other kind of loop, that is at its next turn."""
    loop, deadline = asyncio.get_running_loop(), time.monotonic() + LONGEST_WAIT
    if isinstance(loop, _Loop):
        loop.waiting.extend((deadline, action) for action in actions)
    else:
        for action in actions:
            loop.call_soon(action)
