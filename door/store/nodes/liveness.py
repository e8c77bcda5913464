"""Whether a process that wrote its name in the database is still running."""

import os
import socket
from contextlib import suppress
from functools import cache
from pathlib import Path

from door.base.clock import MINUTE, SECOND

BEAT = 10 * SECOND
CUT_OFF = 3 * BEAT  # a process that has been silent this long has not reached the database
_SILENCE_ELSEWHERE = MINUTE
_SILENCE_HERE = 10 * MINUTE  # its number may have passed to another program
_BORN = " born "


@cache
def this_machine() -> str:
    """The same only for processes whose numbers mean the same: one boot, one container."""
    name = socket.gethostname()
    with suppress(OSError):
        name += " " + Path("/proc/sys/kernel/random/boot_id").read_text().strip()
        name += " " + str(Path("/proc/self/ns/pid").readlink())
    return name


def this_process() -> str:
    """What a process writes as its `machine`."""
    return f"{this_machine()}{_BORN}{_birth(_status(os.getpid()))}"


def is_alive(machine: str, pid: int, beat_at: int, now: int) -> bool:
    machine, _, birth = machine.partition(_BORN)
    if machine != this_machine() or os.name != "posix":
        return now - beat_at < _SILENCE_ELSEWHERE
    status = _status(pid)
    if status[:1] == ["Z"]:  # a board may be slow to collect a door that it killed
        return False
    if birth and status:  # certain, however the clock has jumped
        return birth == _birth(status)
    return now - beat_at < _SILENCE_HERE and _is_running(pid)


def _status(pid: int) -> list[str]:
    """Linux's fields about a process, from its state on. Empty if they are not to be had."""
    with suppress(OSError):
        return Path(f"/proc/{pid}/stat").read_bytes().rpartition(b") ")[2].decode().split()
    return []


def _birth(status: list[str]) -> str:
    """Ticks from boot to the process's start, which tell it from a later one of its number."""
    return status[19] if status else ""


def _is_running(pid: int) -> bool:
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    except PermissionError:  # another user's
        pass
    return True
