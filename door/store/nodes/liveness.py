"""Whether a process that wrote its name in the database is still running."""

import os
from functools import cache

from door.base.clock import MINUTE, SECOND
from door.base.system import system

BEAT = 10 * SECOND
CUT_OFF = 3 * BEAT  # a process that has been silent this long has not reached the database
_SILENCE_ELSEWHERE = MINUTE
_SILENCE_HERE = 10 * MINUTE  # its number may have passed to another program
_BORN = " born "


this_machine = cache(system.machine_name)


def this_process() -> str:
    """What a process writes as its `machine`."""
    return f"{this_machine()}{_BORN}{system.birth_of(os.getpid())}"


def is_alive(machine: str, pid: int, beat_at: int, now: int) -> bool:
    machine, _, written = machine.partition(_BORN)
    if machine != this_machine():
        return now - beat_at < _SILENCE_ELSEWHERE
    if (birth := system.birth_of(pid)) is None:
        return False
    if written and birth:  # certain, however the clock has jumped
        return written == birth
    return now - beat_at < _SILENCE_HERE
