"""A board's socket as a line: one that the door inherits, or one that it dials."""

import asyncio

from door.lines import lent_socket
from door.lines.board import BoardLine
from door.lines.line import Line, LineError


async def adopt(fd: int) -> Line:
    """Use an inherited socket. It may be the caller's own, telnet commands and all."""
    try:
        borrowed = lent_socket.borrow(fd)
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
        async with asyncio.timeout(lent_socket.CONNECT_SECONDS):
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


class _InheritedLine(BoardLine):
    may_carry_telnet = True

    def __init__(self, fd: int) -> None:
        super().__init__()
        self._fd = fd

    def hand_back(self) -> None:
        lent_socket.give_back(self._fd)
