"""Telnet: telnetlib3's interpreter of commands and options, cut down to what a game needs.

Its own server waits for negotiation, queues input for a coroutine and accepts options that
inflate or hoard what a caller sends, so only its `TelnetWriter` is used.
"""

import asyncio
import logging
import re
from collections import deque
from collections.abc import Callable

from telnetlib3 import telopt
from telnetlib3.stream_writer import Option, TelnetWriter
from telnetlib3.telopt import BINARY, DO, DONT, ECHO, IAC, IS, NAWS, SB, SGA, TTYPE, WILL, WONT

from door.lines.line import Line
from door.lines.listener import Gate
from door.lines.stream import StreamLine, measured_size, terminal_name
from door.lines.telnet_options import OneSide

logging.getLogger("telnetlib3").setLevel(logging.ERROR)  # any caller can provoke its warnings

_OFFERED = (ECHO, SGA, BINARY)
_ASKED = (BINARY, SGA, TTYPE, NAWS)
_SEND_NAME = SB + TTYPE + telopt.SEND + IAC + telopt.SE
_MAX_SUBNEGOTIATION = 256
_NOTHING = frozenset[bytes]()
_IGNORED_COMMANDS = {bytes([command]): lambda _: None for command in range(236, 250)}


async def listen(
    host: str, port: int, gate: Gate, answer: Callable[[Line], None]
) -> asyncio.Server:
    """Call `answer` as each caller connects, without waiting for the options to be settled."""
    return await gate.listen(host, port, lambda: TelnetLine(answer))


class _Unkept(Option):
    """The writer would note the state of every option that a caller names."""

    def __setitem__(self, key: bytes, value: bool) -> None:
        pass


_UNKEPT = _Unkept("unkept", logging.getLogger("telnetlib3"))


class Interpreter(TelnetWriter):
    """Takes telnet out of a caller's input, and tells the line their terminal's name and size."""

    slc_simulated = False

    def __init__(self, line: Line, transport: asyncio.Transport, negotiate: bool) -> None:
        super().__init__(transport, None, server=True)
        self._line = line
        self._negotiate = negotiate
        # These tables are most of a writer's memory, and each refers back to it.
        self._iac_callback = _IGNORED_COMMANDS
        self._slc_callback = self._ext_callback = {}
        self._ext_send_callback = self._ext_offer_callback = {}
        self.slctab = {}
        # Only the methods replaced here would use its many empty sets and its queue for LINEMODE.
        vars(self).update({name: _NOTHING for name, it in vars(self).items() if type(it) is set})
        del self._slc_buffer
        self.pending_option = self.local_option = self.remote_option = _UNKEPT
        self._ours, self._theirs = OneSide(_OFFERED, WILL, WONT), OneSide(_ASKED, DO, DONT)
        self._say(*self._ours.requests(), *self._theirs.requests())

    def keys(self, data: bytes) -> bytes:
        if 255 not in data and not self.iac_received and not self.cmd_received:
            return data
        keys = bytearray()
        for byte in re.findall(b"(?s).", data):
            if self.feed_byte(byte):
                keys += byte
            elif self.cmd_received not in (DO, DONT, WILL, WONT, SB):
                self.cmd_received = False  # it is over, so the next packet can skip this loop
            elif len(self._sb_buffer) > _MAX_SUBNEGOTIATION:
                self._sb_buffer.clear()  # never closed, it would swallow every key from here on
                self.cmd_received = False
        return bytes(keys)

    def _say(self, *commands: bytes) -> None:
        if self._negotiate and any(commands):
            self.send_iac(b"".join(IAC + command for command in commands if command))

    def handle_do(self, opt: bytes) -> bool:
        self._say(self._ours.hear(opt, True))
        return self._ours.is_on(opt)

    def handle_dont(self, opt: bytes) -> None:
        self._say(self._ours.hear(opt, False))

    def handle_will(self, opt: bytes) -> None:
        will_give_name = opt == TTYPE and not self._theirs.is_on(opt)
        self._say(self._theirs.hear(opt, True), _SEND_NAME * will_give_name)

    def handle_wont(self, opt: bytes) -> None:
        self._say(self._theirs.hear(opt, False))

    def handle_subnegotiation(self, buf: deque[bytes]) -> None:
        body = b"".join(buf)
        if body.startswith(NAWS) and len(body) >= 5:  # NetRunner sends two bytes too many
            self._line.resize(measured_size(int.from_bytes(body[1:3]), int.from_bytes(body[3:5])))
        elif body.startswith(TTYPE + IS):
            self._line.terminal_name = terminal_name(body[2:].decode("latin-1"))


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
        transport = self.transport
        if transport is not None and not transport.is_closing():
            transport.write(data.replace(IAC, b"\xff\xff"))

    def connection_lost(self, exc: Exception | None) -> None:
        del self._interpreter
        super().connection_lost(exc)
