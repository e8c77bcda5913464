"""Telnet: telnetlib3's interpreter of commands and options, cut down to what a game needs.

Its own server waits for negotiation, queues input for a coroutine and accepts options that
inflate or hoard what a caller sends, so only its `TelnetWriter` is used, through
`feed_byte` and the `handle_` methods.
"""

import asyncio
import logging
from collections import deque
from collections.abc import Callable

from telnetlib3 import telopt
from telnetlib3.stream_writer import TelnetWriter
from telnetlib3.telopt import (
    BINARY,
    DO,
    DONT,
    ECHO,
    IAC,
    IS,
    NAWS,
    SB,
    SE,
    SGA,
    TSPEED,
    TTYPE,
    WILL,
    WONT,
)

from door.base import rates
from door.base.rates import rate_in
from door.lines.gate import Gate
from door.lines.line import Line
from door.lines.listener import open_port
from door.lines.stream import StreamLine, measured_size, terminal_name
from door.lines.telnet_options import OneSide

logging.getLogger("telnetlib3").setLevel(logging.ERROR)  # any caller can provoke its warnings

_OFFERED = (ECHO, SGA, BINARY)
_ASKED = (BINARY, SGA, TTYPE, NAWS)
_MAX_SUBNEGOTIATION = 256


async def listen(
    host: str, port: int, gate: Gate, answer: Callable[[Line], None]
) -> asyncio.Server:
    """Call `answer` as each caller connects, without waiting for the options to be settled."""
    return await open_port(gate, host, port, lambda: TelnetLine(answer))


async def listen_for_commodores(
    host: str, port: int, gate: Gate, answer: Callable[[Line], None]
) -> asyncio.Server:
    return await open_port(gate, host, port, lambda: _CommodoreLine(answer))


class Interpreter(TelnetWriter):
    """Takes telnet out of a caller's input, and tells the line their terminal's name and size."""

    slc_simulated = False

    def __init__(self, line: Line, transport: asyncio.Transport, negotiate: bool) -> None:
        super().__init__(transport, None, server=True)
        self._line = line
        self._negotiate = negotiate
        self._subnegotiation_bytes = 0
        self.set_iac_callback(SE, self.handle_nop)  # or a stray one would be taken for a key
        self._ours, self._theirs = OneSide(_OFFERED, WILL, WONT), OneSide(_ASKED, DO, DONT)
        self._say(*self._ours.requests(), *self._theirs.requests())

    def keys(self, data: bytes) -> bytes:
        if ord(IAC) not in data and not self.is_oob:  # a number is found sooner than bytes
            return data
        keys = bytearray()
        for byte in data:
            if self.feed_byte(bytes([byte])):
                keys.append(byte)
            self._end_overlong_subnegotiation()
        return bytes(keys)

    def take_echo(self, taken: bool) -> None:
        self._say(self._ours.want(ECHO, taken))

    def ask_rate(self) -> None:
        """A terminal that has agreed to nothing may have no telnet, and would print the request."""
        if any(map(self._theirs.is_on, _ASKED)):
            self._say(self._theirs.want(TSPEED, True))

    def _end_overlong_subnegotiation(self) -> None:
        """One that is never closed would swallow every key from then on."""
        self._subnegotiation_bytes = (
            self._subnegotiation_bytes + 1 if self.cmd_received == SB else 0
        )
        if self._subnegotiation_bytes > _MAX_SUBNEGOTIATION and not self.iac_received:
            self.feed_byte(IAC)
            self.feed_byte(SE)

    def _say(self, *commands: bytes) -> None:
        if self._negotiate and any(commands):
            self.send_iac(b"".join(IAC + command for command in commands if command))

    def handle_do(self, opt: bytes) -> bool:
        self._say(self._ours.hear(opt, True))
        return self._ours.is_on(opt)

    def handle_dont(self, opt: bytes) -> None:
        self._say(self._ours.hear(opt, False))

    def handle_will(self, opt: bytes) -> None:
        was_on = self._theirs.is_on(opt)
        self._say(self._theirs.hear(opt, True))
        if opt in (TTYPE, TSPEED) and self._theirs.is_on(opt) and not was_on:
            self._say(SB + opt + telopt.SEND + IAC + SE)

    def handle_wont(self, opt: bytes) -> None:
        self._say(self._theirs.hear(opt, False))

    def handle_subnegotiation(self, buf: deque[bytes]) -> None:
        body = b"".join(buf)
        if body.startswith(NAWS) and len(body) >= 5:  # NetRunner sends two bytes too many
            self._line.resize(measured_size(int.from_bytes(body[1:3]), int.from_bytes(body[3:5])))
        elif body.startswith(TTYPE + IS):
            self._line.rename(terminal_name(body[2:].decode("latin-1")))
        elif body.startswith(TSPEED + IS):  # the rate that it sends at, and that it receives at
            self._line.claim_rate(rate_in(body[2:].decode("latin-1").rpartition(",")[2]))


class TelnetLine(StreamLine):
    way = "telnet"
    _interpreter: Interpreter

    def __init__(self, answer: Callable[[Line], None]) -> None:
        super().__init__()
        self._answer = answer

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        assert self.transport is not None
        self._interpreter = Interpreter(self, self.transport, negotiate=True)
        self._answer(self)

    def data_received(self, data: bytes) -> None:
        if keys := self._interpreter.keys(data):
            self.deliver(keys)

    def write(self, data: bytes) -> None:
        super().write(data.replace(IAC, IAC + IAC))

    def take_echo(self, taken: bool) -> None:
        if self.transport is not None:
            self._interpreter.take_echo(taken)

    def ask_rate(self) -> None:
        if self.transport is not None:
            self._interpreter.ask_rate()


class _CommodoreLine(TelnetLine):
    terminal_name = "petscii"
    claimed_rate = rates.COMMODORE

    def rename(self, terminal_name: str) -> None:
        """A WiFi modem may give a name of its own."""
