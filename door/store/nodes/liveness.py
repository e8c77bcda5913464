"""Whether a process that wrote its name in the database is still running."""

import os
from functools import cache

from msgspec import Struct

from door.base.clock import MINUTE, SECOND
from door.base.system import system

BEAT = 10 * SECOND
CUT_OFF = 3 * BEAT  # a process that has been silent this long has not reached the database
# How long a process may be silent and still count as alive, when we cannot be certain.
_SILENCE_ELSEWHERE = MINUTE
_SILENCE_HERE = 10 * MINUTE  # its number may have passed to another program
_BORN = " born "


this_machine = cache(system.machine_name)


class Holder(Struct, frozen=True):
    """The process that is doing some work which only one may do at a time. It is kept as a fact."""

    machine: str
    pid: int
    since: int

    def is_alive(self, now: int) -> bool:
        return is_alive(self.machine, self.pid, self.since, now)


def this_holder(since: int) -> Holder:
    return Holder(this_process(), os.getpid(), since)


def this_process() -> str:
    """Give what this process stores as its `machine`: the machine's name, and its own birth."""
    return f"{this_machine()}{_BORN}{system.birth_of(os.getpid())}"


def is_alive(machine: str, pid: int, beat_at: int, now: int) -> bool:
    machine, _, written = machine.partition(_BORN)
    if machine != this_machine():
        return now - beat_at < _SILENCE_ELSEWHERE
    if (birth := system.birth_of(pid)) is None:
        return False
    if written and birth:  # this is certain, however the clock has jumped
        return written == birth
    return now - beat_at < _SILENCE_HERE
