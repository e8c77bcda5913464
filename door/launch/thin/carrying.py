"""Carries bytes between the caller's line and the server, until one of them is done."""

import os
import socket
import sys
from contextlib import suppress
from select import POLLIN, POLLOUT, poll
from time import monotonic

from door.base import unix_terminal
from door.lines import handover

assert sys.platform != "win32"

_READ_BYTES = 64 * 1024
_LEAVING_SECONDS = 1.6  # a door must be gone within two seconds, whatever the server is doing
_LAST_WORDS_SECONDS = 8  # once the call is over, if the server should never close
_LAST_OUTPUT_SECONDS = 0.1
_FLOOD_REST_SECONDS = 0.01


class Carrier:
    """It always reads the server, and says when the caller is behind, so OVER is never held up."""

    def __init__(self, server: socket.socket, input_rate: int) -> None:
        self._server, self._reader = server, handover.Reader()
        self._reading, self._writing = 0, 1
        self._to_server, self._to_caller = bytearray(), bytearray()
        self._input_rate = self._allowance = input_rate
        self._allowed_at = self._resting_until = 0.0
        self._leave_by: float | None = None  # once the call is over
        self._server_is_there = self._caller_is_there = True
        self._behind = self._shown = self._signalled = self._resized = False
        self.node: int | None = None  # the id that the server gave the call
        self._woken, self._waker = os.pipe()
        os.set_blocking(self._waker, False)
        server.setblocking(False)
        unix_terminal.on_stop(self._note_signal, hang_up=True)

    def is_over(self) -> bool:
        """False if the server went while the caller was still on."""
        return self._leave_by is not None or self._signalled

    def carry(self, lent: int | None, telnet: bool) -> bool:
        """Use the `lent` socket, or else standard I/O. True if the caller was shown anything."""
        if lent is None:
            unix_terminal.on_resize_without_a_loop(self._note_resize)
            self._tell_size(0, 1)
        else:
            self._reading = self._writing = lent
        self._tell(handover.OPENED, handover.numbers(telnet and lent is not None))
        while self._server_is_there and (self._leave_by is None or monotonic() < self._leave_by):
            self._turn()
        if self._to_caller and _ready([], [self._writing], _LAST_OUTPUT_SECONDS)[1]:
            self._send_screens()
        return self._shown

    def _turn(self) -> None:
        now, server = monotonic(), self._server.fileno()
        to_read, to_write = [self._woken, server], []
        deadlines = [self._leave_by] if self._leave_by else []
        if now < self._resting_until:
            deadlines.append(self._resting_until)
        elif self._caller_is_there:
            to_read.append(self._reading)
        if self._to_server:
            to_write.append(server)
        if self._to_caller:
            to_write.append(self._writing)
        seconds = max(0, min(deadlines) - now) if deadlines else None
        readable, writable = _ready(to_read, to_write, seconds)
        if server in readable:  # first, so that keys stay on the line once the server has gone
            self._hear_server()
        if self._reading in readable and self._server_is_there:
            self._hear_caller()
        if self._woken in readable:
            self._hear_signals()
        if server in writable:
            self._send_to_server()
        if self._writing in writable:
            self._send_screens()

    # The caller's side

    def _hear_caller(self) -> None:
        try:
            keys = os.read(self._reading, _READ_BYTES)
        except BlockingIOError:
            return
        except OSError:  # EIO: the other side of the terminal has closed
            keys = b""
        if not keys:
            self._lose_caller()
        elif keys := self._within_limits(keys):
            self._tell(handover.KEYS, keys)

    def _within_limits(self, keys: bytes) -> bytes:
        """A flood is thrown away here, where it holds up no other caller and hides no hang-up."""
        now, read = monotonic(), len(keys)
        if now >= self._allowed_at + 1 and not self._to_server:
            self._allowed_at, self._allowance = now, self._input_rate
        if b"\0\0\0" in keys and 255 not in keys:  # Synchronet's local console sends no end of them
            keys = keys.replace(b"\0", b"")
        keys = keys[: self._allowance]
        self._allowance -= len(keys)
        if len(keys) < read:
            self._resting_until = now + _FLOOD_REST_SECONDS
        return keys

    def _send_screens(self) -> None:
        try:
            del self._to_caller[: os.write(self._writing, self._to_caller)]
        except BlockingIOError:
            pass
        except OSError:
            self._lose_caller()
        if self._behind != bool(self._to_caller):
            self._behind = not self._behind
            self._tell(handover.BACKED_UP if self._behind else handover.DRAINED)

    def _lose_caller(self) -> None:
        self._caller_is_there = False
        self._to_caller.clear()
        self._tell(handover.LINE_DROPPED)
        self._leave_within(_LEAVING_SECONDS)

    def _tell_size(self, *streams: int) -> None:
        for fd in streams:
            with suppress(OSError):
                self._tell(handover.SIZE, handover.numbers(*os.get_terminal_size(fd)))

    # The server's side

    def _hear_server(self) -> None:
        try:
            data = self._server.recv(_READ_BYTES)
        except BlockingIOError:
            return
        except OSError:
            data = b""
        self._server_is_there = bool(data)
        for kind, body in self._reader.messages(data):
            if kind == handover.OVER:
                self._leave_within(_LAST_WORDS_SECONDS)
            elif kind == handover.NODE:
                [self.node] = handover.numbers_in(body)
            elif kind == handover.SCREEN and self._caller_is_there:
                self._to_caller += body
                self._shown = True
        if self._to_caller:
            self._send_screens()

    def _tell(self, kind: int, body: bytes = b"") -> None:
        self._to_server += handover.message(kind, body)
        self._send_to_server()

    def _send_to_server(self) -> None:
        try:
            del self._to_server[: self._server.send(self._to_server)]
        except BlockingIOError:
            pass
        except OSError:  # it has gone, as reading will show once its last words are read
            self._to_server.clear()

    def _leave_within(self, seconds: float) -> None:
        at = monotonic() + seconds
        self._leave_by = min(at, self._leave_by or at)

    # Signals, which may come at any moment

    def _note_signal(self) -> None:
        self._signalled = True
        self._wake()

    def _note_resize(self) -> None:
        self._resized = True
        self._wake()

    def _wake(self) -> None:
        with suppress(BlockingIOError):
            os.write(self._waker, b".")

    def _hear_signals(self) -> None:
        os.read(self._woken, _READ_BYTES)
        if self._resized:
            self._resized = False
            self._tell_size(self._writing)
        if self._signalled:
            self._tell(handover.SIGNALLED)
            self._leave_within(_LEAVING_SECONDS)


def _ready(
    to_read: list[int], to_write: list[int], seconds: float | None
) -> tuple[list[int], list[int]]:
    """As `select`, which fails on a descriptor of 1,024 or more. One that has failed is ready."""
    wanted = dict.fromkeys(to_read, POLLIN)
    for fd in to_write:
        wanted[fd] = wanted.get(fd, 0) | POLLOUT
    polling = poll()
    for fd, events in wanted.items():
        polling.register(fd, events)
    found = dict(polling.poll(None if seconds is None else seconds * 1000))
    readable = [fd for fd in to_read if found.get(fd, 0) & ~POLLOUT]
    writable = [fd for fd in to_write if found.get(fd, 0) & ~POLLIN]
    return readable, writable
