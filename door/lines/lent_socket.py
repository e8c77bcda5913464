"""A socket that a board lends to its door. A thin door imports this, so it is kept light."""

import os
import socket
import sys
from contextlib import suppress

CONNECT_SECONDS = 5  # for a board that has its door dial it


def is_board_socket(fd: int) -> bool:
    """Whether `fd` is a connected stream socket. A dropfile's handle is often something else."""
    try:
        borrow(fd).close()
    except OSError:
        return False
    return True


def is_callers_line(fd: int, yields_to_pty: int, pty_starts_session: int) -> bool:
    """Whether the socket in a `SocketClaim` is the line that the door should use.

    Some boards name the caller's socket, and then relay through a pty on standard input.
    """
    if sys.platform != "win32" and yields_to_pty and os.isatty(0):
        if not pty_starts_session or os.getsid(0) in (os.getpid(), os.getppid()):
            return False
    return is_board_socket(fd)


def borrow(fd: int) -> socket.socket:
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


def give_back(fd: int) -> None:
    """The board shares the non-blocking flag with us, and not every board resets it."""
    with suppress(OSError), socket.socket(fileno=socket.dup(fd)) as shared:
        shared.setblocking(True)
