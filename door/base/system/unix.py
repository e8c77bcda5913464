"""Linux, macOS and the BSDs. A thin door imports this, so what is slow to import waits."""

from __future__ import annotations

import os
import signal
import socket
import sys
import termios
from collections.abc import Callable
from contextlib import ExitStack, suppress

TYPE_CHECKING = False
if TYPE_CHECKING:
    from asyncio import AbstractEventLoop
    from pathlib import Path
    from subprocess import Popen
    from typing import Any

assert sys.platform != "win32"  # so mypy does not read the rest for Windows

WINDOWS = False
_LOWEST_PRIORITY = 19

error_words = os.strerror
replace = os.replace


def cure_for_access(path: Path) -> str:
    import shlex

    change = f"chmod {'g+rwxs' if path.is_dir() else 'g+rw'} {shlex.quote(str(path))}"
    return f"put each user in its group, and run {change}"


# Processes


def machine_name() -> str:
    """The same only for processes whose numbers mean the same: one boot, one container."""
    from pathlib import Path

    name = socket.gethostname()
    with suppress(OSError):
        name += " " + Path("/proc/sys/kernel/random/boot_id").read_text().strip()
        name += " " + str(Path("/proc/self/ns/pid").readlink())
    return name


def birth_of(pid: int) -> str | None:
    """What tells a process from a later one of its number: "" if unknown, None if it is dead."""
    from pathlib import Path

    with suppress(OSError):
        fields = Path(f"/proc/{pid}/stat").read_bytes().rpartition(b") ")[2].decode().split()
        if fields:
            # A board may be slow to collect a door that it killed.
            return None if fields[0] == "Z" else fields[19]
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return None
    except PermissionError:  # another user's
        pass
    return ""


def on_stop(action: Callable[[], object], hang_up: bool = False) -> None:
    """`action` may be called at any moment. With `hang_up`, the terminal's closing is a stop."""
    for number in (signal.SIGINT, signal.SIGTERM, *[signal.SIGHUP] * hang_up):
        signal.signal(number, lambda *_: action())


def start_in_background(command: list[str], **streams: Any) -> Popen[bytes]:
    """It outlives this process, and gives way to every other."""
    import subprocess

    job = subprocess.Popen(command, start_new_session=True, **streams)
    os.setpriority(os.PRIO_PROCESS, job.pid, _LOWEST_PRIORITY)
    return job


# Standard input and output


def raw_streams(reading: int, writing: int, undo: ExitStack) -> socket.socket | None:
    """Make both pass every byte at once. An event loop can poll them, so there is no socket."""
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


def on_resize(loop: AbstractEventLoop, action: Callable[[], None], undo: ExitStack) -> None:
    loop.add_signal_handler(signal.SIGWINCH, action)
    undo.callback(loop.remove_signal_handler, signal.SIGWINCH)


def on_resize_without_a_loop(action: Callable[[], object]) -> None:
    """For a thin door, which Windows does not have."""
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
