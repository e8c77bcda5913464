"""Standard input and output as a line, whether they are a terminal, pipes or a socket."""

import asyncio
import os
from contextlib import ExitStack, suppress

from door.base.system import system
from door.lines.board import BoardLine
from door.lines.line import Line, LineError
from door.lines.stream import measured_size

_READ_BYTES = 64 * 1024


async def open_stdio(reading: int = 0, writing: int = 1) -> Line:
    """Put the terminal, if there is one, in raw mode until the line is closed."""
    line, loop = _StdioLine(), asyncio.get_running_loop()
    try:
        joined = system.raw_streams(reading, writing, line.undo)
    except OSError as error:
        line.hand_back()
        raise LineError(
            f"Standard input and output cannot be used ({error.strerror}); "
            "set the door to standard I/O on the board."
        ) from None
    if joined is None:
        line.connection_made(_StdioTransport(reading, writing, line))
    else:
        await loop.connect_accepted_socket(lambda: line, joined)
    for fd in filter(os.isatty, (reading, writing)):
        _measure(line, fd)
    if os.isatty(writing):
        system.on_resize(loop, lambda: _measure(line, writing), line.undo)
    return line


def _measure(line: Line, fd: int) -> None:
    with suppress(OSError):
        line.resize(measured_size(*os.get_terminal_size(fd)))


class _StdioLine(BoardLine):
    def __init__(self) -> None:
        super().__init__()
        self.undo = ExitStack()

    def hand_back(self) -> None:
        self.undo.close()


class _StdioTransport(asyncio.Transport):
    """asyncio's pipe transports refuse plain files, and take input on a socket for a hang-up."""

    def __init__(self, reading: int, writing: int, protocol: asyncio.Protocol) -> None:
        super().__init__()
        self._loop = asyncio.get_running_loop()
        self._reading = reading
        self._writing = writing
        self._protocol = protocol
        self._unsent = bytearray()
        self._open = True
        self._paused = False
        self.resume_reading()

    def is_closing(self) -> bool:
        return not self._open

    def set_write_buffer_limits(self, high: int | None = None, low: int | None = None) -> None:
        """The limit is always nothing."""

    def pause_reading(self) -> None:
        self._paused = True
        self._loop.remove_reader(self._reading)

    def resume_reading(self) -> None:
        self._paused = False
        if self._open:
            try:
                self._loop.add_reader(self._reading, self._read)
            except PermissionError:  # a file or /dev/null: always ready, so it cannot be polled
                self._loop.call_soon(self._read_unpolled)

    def _read_unpolled(self) -> None:
        if self._open:
            self._read()
            if not self._paused:
                self._loop.call_soon(self._read_unpolled)

    def _read(self) -> None:
        try:
            data = os.read(self._reading, _READ_BYTES)
        except BlockingIOError:
            return
        except OSError:  # EIO: the other side of the terminal has closed
            data = b""
        if not data:
            self.abort()
            return
        try:
            self._protocol.data_received(data)
        except Exception:
            self.abort()  # as asyncio's own transports do
            raise

    def write(self, data: bytes | bytearray | memoryview) -> None:
        waiting = bool(self._unsent)
        self._unsent += data
        if not waiting and not self._send() and self._open:
            self._loop.add_writer(self._writing, self._send_more)
            self._protocol.pause_writing()

    def _send_more(self) -> None:
        if self._send():
            self._loop.remove_writer(self._writing)
            self._protocol.resume_writing()

    def _send(self) -> bool:
        """Send as much as will go, and say whether that was all."""
        try:
            del self._unsent[: os.write(self._writing, self._unsent)]
        except BlockingIOError:
            pass
        except OSError:
            self.abort()
        return not self._unsent

    def abort(self) -> None:
        if self._open:
            self._open = False
            self._loop.remove_reader(self._reading)
            self._loop.remove_writer(self._writing)
            self._loop.call_soon(self._protocol.connection_lost, None)
