"""A line that runs through a board, with the remedies for what boards do to the bytes."""

import asyncio
import re
from time import monotonic
from typing import TYPE_CHECKING

from door.lines.stream import CLOSE_SECONDS, StreamLine

if TYPE_CHECKING:
    from door.lines.telnet import Interpreter

# WWIV drops the start and end of a telnet resize and passes on its four bytes, one at a time.
# The width would arrive as a key: 80 is P.
_LEAKED_RESIZE = re.compile(rb"(?:\0[\x14-\xff]|\x01[^\r])\0[^\0]")
_UNFINISHED_RESIZE = re.compile(rb"(?:\0[\x14-\xff]|\x01[^\r])\0?\Z|[\0\x01]\Z")
_RESIZE_SECONDS = 0.05
_NUL_REST_SECONDS = 0.01
# Boards stop relaying when the door exits. The slowest, WWIV's, moves 1 KB every 100 ms.
_RELAY_RATE = 10_000
_RELAY_PAUSE = 0.15


class BoardLine(StreamLine):
    way = "door"
    may_carry_telnet = False  # an inherited socket may be the caller's own

    def __init__(self) -> None:
        super().__init__()
        self._held = b""  # what may be the start of a leaked resize
        self._holding: asyncio.TimerHandle | None = None
        self._relayed_by = 0.0
        self._interpreter: Interpreter | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self.address = ""  # the peer is the board

    def data_received(self, data: bytes) -> None:
        # Every telnet command starts with 0xFF, which is no key. A decoded socket has none.
        if self.may_carry_telnet and not self._interpreter and 255 in data and self.transport:
            from door.lines.telnet import Interpreter  # slow to import, and most calls do without

            # The board has settled the options, and expects to find them unchanged.
            self._interpreter = Interpreter(self, self.transport, negotiate=False)
        if self._interpreter:
            data = self._interpreter.keys(data)
        if self._holding is None and 0 not in data and 1 not in data:
            self.deliver(data)
        else:
            self._deliver_without_leaks(data)

    def _deliver_without_leaks(self, data: bytes) -> None:
        """Take out the NULs and the remains of a resize that some boards let through."""
        loop = asyncio.get_running_loop()
        if self._holding is not None:
            self._holding.cancel()
            self._holding = None
        if b"\0\0\0" in data and self.transport is not None:
            # Synchronet's local console can send NULs without end. Resting saves the processor.
            self.transport.pause_reading()
            loop.call_later(_NUL_REST_SECONDS, self.transport.resume_reading)
            data, self._held = (self._held + data).replace(b"\0", b""), b""
        data, self._held = _LEAKED_RESIZE.sub(b"", self._held + data), b""
        if unfinished := _UNFINISHED_RESIZE.search(data[-3:]):
            data, self._held = data.removesuffix(unfinished[0]), unfinished[0]
            self._holding = loop.call_later(_RESIZE_SECONDS, self._release_held)
        self._deliver_without_nuls(data)

    def _release_held(self) -> None:
        held, self._held, self._holding = self._held, b"", None
        self._deliver_without_nuls(held)

    def _deliver_without_nuls(self, data: bytes) -> None:
        if keys := data.replace(b"\0", b""):
            self.deliver(keys)

    def write(self, data: bytes) -> None:
        self._relayed_by = max(monotonic(), self._relayed_by) + len(data) / _RELAY_RATE
        # Some boards pass 0xFF to a telnet caller unescaped. In CP437 it is a blank anyway.
        self.send(data.replace(b"\xff", b" "))

    def send(self, data: bytes) -> None:
        """The last step of `write`, which a thin door's line does in its own way."""
        super().write(data)

    def connection_lost(self, exc: Exception | None) -> None:
        self._interpreter = None
        super().connection_lost(exc)

    async def close(self) -> None:
        self._receiver = None
        deadline = monotonic() + CLOSE_SECONDS
        try:
            while not self._gone and monotonic() < deadline:
                if not self.backed_up and monotonic() > self._relayed_by + _RELAY_PAUSE:
                    break
                await asyncio.sleep(0.02)
        finally:
            self.abort()
            self.hand_back()

    def hand_back(self) -> None:
        """Leave what the board lent as the board expects to find it."""
