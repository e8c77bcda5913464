"""RLogin, by which other boards send their callers here."""

import asyncio
import re
import struct
from collections.abc import Callable

from door.lines.gate import Gate
from door.lines.greeting import Greeting, GreetingError, parse_greeting
from door.lines.line import Line
from door.lines.listener import open_port
from door.lines.stream import StreamLine, measured_size, terminal_name

Answer = Callable[[Line, Greeting], None]

# We never ask for the window's size, but some clients send it anyway.
_WINDOW_SIZE = re.compile(rb"\xff\xffss(.{4}).{4}", re.DOTALL)


async def listen(host: str, port: int, gate: Gate, answer: Answer) -> asyncio.Server:
    """Call `answer` for each whole greeting. Whether to believe it is for `answer` to decide."""
    return await open_port(gate, host, port, lambda: _RloginLine(gate, answer), _refusal)


def _refusal(reason: str) -> bytes:
    """Accept and then say why not, as clients show nothing until they have their NUL."""
    return f"\0{reason}\r\n".encode()


class _RloginLine(StreamLine):
    way = "rlogin"

    def __init__(self, gate: Gate, answer: Answer) -> None:
        super().__init__()
        self._answer = answer
        self._greeting: bytes | None = b""  # as much as has come; None once it is over
        self._deadline = asyncio.get_running_loop().call_later(
            gate.greeting_seconds, self._refuse, "No RLogin greeting came in time."
        )

    def data_received(self, data: bytes) -> None:
        if self._greeting is not None:
            data = self._read_greeting(self._greeting + data)
        if 255 in data:
            for size in _WINDOW_SIZE.findall(data):
                rows, columns = struct.unpack("!HH", size)
                self.resize(measured_size(columns, rows))
            data = _WINDOW_SIZE.sub(b"", data)
        if data:
            self.deliver(data)

    def write(self, data: bytes) -> None:
        # A board's gateway may pass 0xFF to a telnet caller unescaped. In CP437 it is a blank.
        super().write(data.replace(b"\xff", b" "))

    def connection_lost(self, exc: Exception | None) -> None:
        self._deadline.cancel()
        super().connection_lost(exc)

    def _read_greeting(self, data: bytes) -> bytes:
        try:
            parsed = parse_greeting(data)
        except GreetingError as error:
            self._refuse(str(error))
            return b""
        if parsed is None:
            self._greeting = data
            return b""
        self._greeting = None
        self._deadline.cancel()
        greeting, keys = parsed
        self.utf8, self.terminal_name = greeting.utf8, terminal_name(greeting.terminal or "")
        self.size = greeting.size and measured_size(*greeting.size)
        self.claimed_rate = greeting.rate
        self.write(b"\0")
        self._answer(self, greeting)
        return keys

    def _refuse(self, reason: str) -> None:
        self.write(_refusal(reason))
        if self.transport is not None:
            self.transport.close()
