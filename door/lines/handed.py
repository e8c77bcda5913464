"""The server's end of a thin door: a board's line, whose bytes the door carries."""

import asyncio
from collections.abc import Callable

from door.lines import handover
from door.lines.board import BoardLine
from door.lines.handover import message, numbers_in
from door.lines.stream import measured_size


class HandedLine(BoardLine):
    def __init__(self, on_call: Callable[["HandedLine", int, bytes], None]) -> None:
        super().__init__()
        self.on_signal: Callable[[], None] | None = None
        self.signalled = False  # the board has told the door to go
        self._on_call: Callable[[HandedLine, int, bytes], None] | None = on_call
        self._reader = handover.Reader()
        self._settled = asyncio.Event()  # the door has opened the caller's line, or has gone
        self._opened = self._door_is_behind = self._socket_is_full = False

    async def accept(self, *terms: int) -> bool:
        """Send ACCEPTED with these numbers. False means that the door went on by itself."""
        self._send(handover.ACCEPTED, handover.numbers(*terms))
        await self._settled.wait()
        return self._opened

    def give_notices(self, lines: bytes, *claim: int) -> None:
        self._send(handover.SCREEN, lines)
        self._send(handover.CLAIM, handover.numbers(*claim))

    def tell_node(self, node: int) -> None:
        self._send(handover.NODE, handover.numbers(node))

    def say_it_is_over(self) -> None:
        self._send(handover.OVER)

    def data_received(self, data: bytes) -> None:
        try:
            messages = self._reader.messages(data)
        except ValueError:  # not a door
            self.abort()
            return
        for kind, body in messages:
            self._hear(kind, body)

    def _hear(self, kind: int, body: bytes) -> None:
        match kind:
            case handover.KEYS:
                super().data_received(body)
            case handover.CALL | handover.NOTICES if self._on_call:
                on_call, self._on_call = self._on_call, None
                on_call(self, kind, body)
            case handover.OPENED:
                self.may_carry_telnet, self._opened = numbers_in(body) == [1], True
                self._settled.set()
            case handover.SIZE:
                self.resize(measured_size(*numbers_in(body)))
            case handover.BACKED_UP | handover.DRAINED:
                self._door_is_behind = kind == handover.BACKED_UP
                self._settle_flow()
            case handover.LINE_DROPPED:
                self._hang_up()
            case handover.SIGNALLED:
                self.signalled = True
                if self.on_signal:
                    self.on_signal()
            case _:
                self.abort()

    def pause_writing(self) -> None:
        self._socket_is_full = True
        self._settle_flow()

    def resume_writing(self) -> None:
        self._socket_is_full = False
        self._settle_flow()

    def _settle_flow(self) -> None:
        if self._door_is_behind or self._socket_is_full:
            super().pause_writing()
        else:
            super().resume_writing()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._settled.set()
        self.on_signal = None

    def send(self, data: bytes) -> None:
        self._send(handover.SCREEN, data)

    def _send(self, kind: int, body: bytes = b"") -> None:
        super().send(message(kind, body))

    def abort(self) -> None:
        """Whatever is unsent still goes, as OVER may be among it."""
        if self.transport is not None:
            self.transport.close()
