"""Linux, macOS and the BSDs."""

import os
import resource
import shlex
import signal
import socket
import subprocess
import sys
from asyncio import AbstractEventLoop
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

from door.base import unix_terminal

assert sys.platform != "win32"  # so mypy does not read the rest for Windows

WINDOWS = False
_LOWEST_PRIORITY = 19
_OPEN_FILES = (1024 * 1024, 10_240)  # macOS may call its limit endless, yet allow only the second

error_words = os.strerror
replace = os.replace
on_stop = unix_terminal.on_stop
raw_streams = unix_terminal.raw_streams


def cure_for_access(path: Path) -> str:
    if os.statvfs(path).f_flag & os.ST_RDONLY:
        return "its file system is mounted read-only, so mount it read-write, or name another place"
    change = f"chmod {'g+rwxs' if path.is_dir() else 'g+rw'} {shlex.quote(str(path))}"
    return f"put each user in its group, and run {change}"


# Processes


def machine_name() -> str:
    """Name this boot and container, within which a process's number means one thing."""
    name = socket.gethostname()
    with suppress(OSError):
        name += " " + Path("/proc/sys/kernel/random/boot_id").read_text().strip()
        name += " " + str(Path("/proc/self/ns/pid").readlink())
    return name


def birth_of(pid: int) -> str | None:
    """Give a mark that tells a process from a later one with its number.

    It is "" if the process lives but has no mark, and None if it is dead.
    """
    with suppress(OSError):
        fields = Path(f"/proc/{pid}/stat").read_bytes().rpartition(b") ")[2].decode().split()
        if fields:
            # A zombie is dead, though a board may be slow to collect a door that it killed.
            state, started_at = fields[0], fields[19]
            return None if state == "Z" else started_at
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return None
    except PermissionError:  # another user's
        pass
    return ""


def raise_open_file_limit() -> None:
    """A playing caller takes two files, so the usual limit of 1,024 would end at 500 callers."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in _OPEN_FILES:
        if hard != resource.RLIM_INFINITY:
            wanted = min(wanted, hard)
        if soft == resource.RLIM_INFINITY or wanted <= soft:
            return
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
            return


def start_in_background(command: list[str], **streams: Any) -> subprocess.Popen[bytes]:
    """Start a process that outlives this one, and runs at the lowest priority.

    It stays in this session, since Linux may share the processor between sessions equally.
    """
    job = subprocess.Popen(command, process_group=0, **streams)
    os.setpriority(os.PRIO_PROCESS, job.pid, _LOWEST_PRIORITY)
    return job


# Standard input and output


def on_resize(loop: AbstractEventLoop, action: Callable[[], None], undo: ExitStack) -> None:
    loop.add_signal_handler(signal.SIGWINCH, action)
    undo.callback(loop.remove_signal_handler, signal.SIGWINCH)
