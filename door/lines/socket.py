"""A board's socket as a line: one that the door inherits, or one that it dials."""

import asyncio
import os
import socket
from contextlib import suppress
from typing import TYPE_CHECKING

from door.lines.board import BoardLine
from door.lines.line import Line, LineError

if TYPE_CHECKING:
    from door.lines.telnet import Interpreter

_CONNECT_SECONDS = 5


def is_board_socket(fd: int) -> bool:
    """Whether `fd` is a connected stream socket. A dropfile's handle is often something else."""
    try:
        _borrow(fd).close()
    except OSError:
        return False
    return True


async def adopt(fd: int) -> Line:
    """Use an inherited socket. It may be the caller's own, telnet commands and all."""
    try:
        borrowed = _borrow(fd)
    except OSError:
        raise LineError(
            f"Handle {fd} is not an open socket; "
            "set the door to socket I/O on the board, or use standard I/O."
        ) from None
    line = _InheritedLine(fd)
    # The transport closes our duplicate, and never shuts the connection down.
    await asyncio.get_running_loop().connect_accepted_socket(lambda: line, borrowed)
    return line


async def connect_back(target: str) -> Line:
    """Dial a board that is waiting on a loopback port or a Unix socket."""
    loop = asyncio.get_running_loop()
    line = BoardLine()
    try:
        async with asyncio.timeout(_CONNECT_SECONDS):
            if target.isdecimal():
                await loop.create_connection(lambda: line, "127.0.0.1", int(target))
            else:
                await loop.create_unix_connection(lambda: line, target)
    except (OSError, OverflowError, ValueError, NotImplementedError):
        raise LineError(
            f"No board is listening at {target}; "
            "give the port or socket path that the board opens for this call."
        ) from None
    return line


def _borrow(fd: int) -> socket.socket:
    """A duplicate of `fd`, which can be closed without closing the board's."""
    if not 0 <= fd < 2**31:
        raise OSError("no such handle")
    # The copy comes first: on Windows that is what makes an inherited handle a socket of ours.
    copy = socket.dup(fd)
    try:
        borrowed = socket.socket(fileno=copy)
    except OSError:
        os.close(copy)
        raise
    with borrowed:
        if borrowed.type != socket.SOCK_STREAM:
            raise OSError("not a stream")
        borrowed.getpeername()
        return socket.socket(fileno=borrowed.detach())


class _InheritedLine(BoardLine):
    def __init__(self, fd: int) -> None:
        super().__init__()
        self._fd = fd
        self._interpreter: Interpreter | None = None

    def data_received(self, data: bytes) -> None:
        # Every telnet command starts with 0xFF, which is no key. A decoded socket has none.
        if self._interpreter is None and 255 in data and self.transport is not None:
            from door.lines.telnet import Interpreter  # slow to import, and most calls do without

            # The board has settled the options, and expects to find them unchanged.
            self._interpreter = Interpreter(self, self.transport, negotiate=False)
        super().data_received(self._interpreter.keys(data) if self._interpreter else data)

    def hand_back(self) -> None:
        # The board shares the non-blocking flag with us, and not every board resets it.
        with suppress(OSError), socket.socket(fileno=socket.dup(self._fd)) as shared:
            shared.setblocking(True)
