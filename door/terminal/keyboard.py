"""A caller's input as it arrives in time. Only a wait tells the Esc key from a key's first byte."""

import asyncio
from collections.abc import Callable

from door.terminal.keys import Decoder, Input, lacks_its_escape

_SHORTEST_WAIT, _LONGEST_WAIT = 0.2, 1.0  # seconds


class Keyboard(Decoder):
    __slots__ = ("_take", "_timer", "_wait", "flushed_at")

    def __init__(self, utf8: bool, take: Callable[[list[Input]], None]) -> None:
        super().__init__(utf8)
        self._take = take
        self._wait = _SHORTEST_WAIT
        self._timer: asyncio.TimerHandle | None = None
        self.flushed_at: float | None = None  # when the last input proved to be a lone ESC

    def fit_to(self, round_trip: float) -> None:
        """A WiFi modem sends a key's first byte, and the rest when that has been acknowledged."""
        self._wait = min(max(self._wait, 1.5 * round_trip), _LONGEST_WAIT)

    def receive(self, data: bytes) -> None:
        if self._timer is not None:
            self._timer.cancel()
            self._timer = None
        elif self.flushed_at is not None:
            late, self.flushed_at = asyncio.get_running_loop().time() - self.flushed_at, None
            if late < _LONGEST_WAIT and lacks_its_escape(data):
                self.fit_to(self._wait + late)
                data = b"\x1b" + data
        self._take(self.feed(data))
        if self.held:
            self._timer = asyncio.get_running_loop().call_later(self._wait, self._give_up)

    def close(self) -> None:
        if self._timer is not None:
            self._timer.cancel()
        self._take, self._timer = lambda _: None, None  # so that a call is freed at once

    def _give_up(self) -> None:
        self._timer = None
        if self.held == b"\x1b":
            self.flushed_at = asyncio.get_running_loop().time()
        self._take(self.flush())
