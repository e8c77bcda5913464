"""An open WebSocket, as the transport of the line that runs inside it."""

import asyncio
from collections.abc import Callable
from typing import Any

from websockets.frames import DATA_OPCODES, CloseCode, Frame, Opcode
from websockets.protocol import State
from websockets.server import ServerProtocol

PING_SECONDS = 6.0
_MISSED_PINGS = 2  # so a dead line is dropped within 18 seconds


class WebSocket(asyncio.Transport):
    def __init__(
        self, transport: asyncio.Transport, socket: ServerProtocol, line: asyncio.Protocol
    ) -> None:
        self._transport, self._socket, self._line = transport, socket, line
        self.on_text: Callable[[bytes], None] | None = None  # without it, text counts as keys
        self.on_ping: Callable[[], None] | None = None
        self._text: bytes | None = None  # as much of a text message as has come
        self._unanswered = 0
        self._timer = asyncio.get_running_loop().call_later(PING_SECONDS, self._ping)
        self._flush()

    # For the line

    def write(self, data: bytes | bytearray | memoryview) -> None:
        if not self.is_closing():
            self._socket.send_binary(data)
            self._flush()

    def write_text(self, text: bytes) -> None:
        if not self.is_closing():
            self._socket.send_text(text)
            self._flush()

    def is_closing(self) -> bool:
        return self._socket.state is not State.OPEN or self._transport.is_closing()

    def close(self) -> None:
        if not self.is_closing():
            self._socket.send_close(CloseCode.NORMAL_CLOSURE)
            self._flush()
        self._transport.close()

    def abort(self) -> None:
        self._transport.abort()

    def get_extra_info(self, name: str, default: Any = None) -> Any:
        return self._transport.get_extra_info(name, default)

    def set_write_buffer_limits(self, high: int | None = None, low: int | None = None) -> None:
        self._transport.set_write_buffer_limits(high, low)

    # For the connection

    def receive(self, data: bytes) -> None:
        if self._socket.state is not State.OPEN:
            return
        self._unanswered = 0
        self._socket.receive_data(data)
        for frame in self._socket.events_received():
            if isinstance(frame, Frame) and frame.opcode in DATA_OPCODES:
                self._take(frame)
        self._flush()
        if self._socket.state is not State.OPEN:
            self._line.eof_received()

    def lost(self, error: Exception | None) -> None:
        self._timer.cancel()
        self.on_text = self.on_ping = None
        self._line.connection_lost(error)

    def _take(self, frame: Frame) -> None:
        if self.on_text and (frame.opcode is Opcode.TEXT or self._text is not None):
            self._text = (self._text or b"") + frame.data
            if frame.fin:
                text, self._text = self._text, None
                self.on_text(text)
        elif frame.data:
            self._line.data_received(bytes(frame.data))

    def _ping(self) -> None:
        """Pings are counted, and not timed, so that a pause of ours is not held against anyone."""
        if self._unanswered >= _MISSED_PINGS:
            self.abort()
            return
        self._unanswered += 1
        self._timer = asyncio.get_running_loop().call_later(PING_SECONDS, self._ping)
        if not self.is_closing():
            self._socket.send_ping(b"")
            self._flush()
            if self.on_ping:
                self.on_ping()

    def _flush(self) -> None:
        data = b"".join(self._socket.data_to_send())
        if data and not self._transport.is_closing():
            self._transport.write(data)
