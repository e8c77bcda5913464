"""Whether a process that wrote its name in the database is still running."""

import os
import socket
from contextlib import suppress
from functools import cache
from pathlib import Path

from door.clock import MINUTE, SECOND

BEAT = 10 * SECOND
_SILENCE_ELSEWHERE = MINUTE
_SILENCE_HERE = 10 * MINUTE  # its number may have passed to another program


@cache
def this_machine() -> str:
    """The same only for processes whose numbers mean the same: one boot, one container."""
    name = socket.gethostname()
    with suppress(OSError):
        name += " " + Path("/proc/sys/kernel/random/boot_id").read_text().strip()
        name += " " + str(Path("/proc/self/ns/pid").readlink())
    return name


def is_alive(machine: str, pid: int, beat_at: int, now: int) -> bool:
    if machine != this_machine() or os.name != "posix":
        return now - beat_at < _SILENCE_ELSEWHERE
    return now - beat_at < _SILENCE_HERE and _is_running(pid)


def _is_running(pid: int) -> bool:
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    except PermissionError:  # another user's
        pass
    with suppress(OSError):  # a board may be slow to collect a door that it killed
        return Path(f"/proc/{pid}/stat").read_bytes().rpartition(b") ")[2][:1] != b"Z"
    return True
