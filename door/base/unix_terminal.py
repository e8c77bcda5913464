"""Signals and raw terminals on Unix: the part of `system.unix` that a thin door needs."""

import os
import signal
import socket
import sys
import termios
from collections.abc import Callable
from contextlib import ExitStack, suppress

assert sys.platform != "win32"  # so mypy does not read the rest for Windows


def on_stop(action: Callable[[], object], hang_up: bool = False) -> None:
    """Call `action`, at any moment, when told to stop. With `hang_up`, a closed terminal counts."""
    numbers = [signal.SIGINT, signal.SIGTERM]
    if hang_up:
        numbers.append(signal.SIGHUP)
    for number in numbers:
        signal.signal(number, lambda *_: action())


def raw_streams(reading: int, writing: int, undo: ExitStack) -> socket.socket | None:
    """Make both streams pass every byte at once, until `undo` closes.

    It gives None, since an event loop can poll them as they are. Windows gives a socket to poll.
    """
    try:
        # Both are looked at before either is changed, as they are often one and the same.
        for fd in (reading, writing):
            undo.callback(_restore_blocking, fd, os.get_blocking(fd))
            if os.isatty(fd):
                undo.callback(_restore_terminal, fd, termios.tcgetattr(fd))
        for fd in (reading, writing):
            os.set_blocking(fd, False)
            if os.isatty(fd):
                _make_raw(fd)
    except termios.error as error:
        raise OSError(*error.args) from None
    return None


def on_resize_without_a_loop(action: Callable[[], object]) -> None:
    signal.signal(signal.SIGWINCH, lambda *_: action())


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
