"""Standard input and output as a line, whether they are a terminal, pipes or a socket."""

import asyncio
import os
import signal
import termios
from contextlib import ExitStack, suppress

from door.lines.board import BoardLine
from door.lines.line import Line, LineError
from door.lines.stream import measured_size

_READ_BYTES = 64 * 1024


async def open_stdio(reading: int = 0, writing: int = 1) -> Line:
    """Put the terminal, if there is one, in raw mode until the line is closed."""
    line = _StdioLine()
    try:
        # Both are looked at before either is changed, as they are often one and the same.
        for fd in (reading, writing):
            line.undo.callback(_restore_blocking, fd, os.get_blocking(fd))
            if os.isatty(fd):
                line.undo.callback(_restore_terminal, fd, termios.tcgetattr(fd))
                line.size = measured_size(*os.get_terminal_size(fd))
        for fd in (reading, writing):
            os.set_blocking(fd, False)
            if os.isatty(fd):
                _make_raw(fd)
    except (OSError, termios.error) as error:
        line.hand_back()
        raise LineError(
            f"Standard input and output cannot be used ({error.args[-1]}); "
            "set the door to standard I/O on the board."
        ) from None
    line.connection_made(_StdioTransport(reading, writing, line))
    if os.isatty(writing):
        loop = asyncio.get_running_loop()
        loop.add_signal_handler(signal.SIGWINCH, _measure, line, writing)
        line.undo.callback(loop.remove_signal_handler, signal.SIGWINCH)
    return line


def _measure(line: Line, fd: int) -> None:
    with suppress(OSError):
        line.resize(measured_size(*os.get_terminal_size(fd)))


def _make_raw(fd: int) -> None:
    """Unlike Python 3.11's `tty.setraw`, this leaves no translation of line ends on."""
    _, _, control, _, in_speed, out_speed, characters = termios.tcgetattr(fd)
    control = control & ~(termios.CSIZE | termios.PARENB) | termios.CS8
    characters[termios.VMIN], characters[termios.VTIME] = 1, 0
    termios.tcsetattr(fd, termios.TCSANOW, [0, 0, control, 0, in_speed, out_speed, characters])


def _restore_terminal(fd: int, modes: list[int | list[bytes | int]]) -> None:
    with suppress(termios.error):  # a terminal that has hung up takes no settings
        termios.tcsetattr(fd, termios.TCSANOW, modes)


def _restore_blocking(fd: int, blocking: bool) -> None:
    with suppress(OSError):
        os.set_blocking(fd, blocking)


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
