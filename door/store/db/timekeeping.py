"""Notices when the system clock is stepped, and keeps a running time that no step moves.

The calendar follows the system clock. A wait, a deadline or an age is measured in running time,
which equals the system's until that is first stepped.
"""

from collections.abc import Callable
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from door.base.clock import DAY, HOUR, SECOND

JITTER = 2 * SECOND
FACT = "clock"
EARLIEST = 1_704_067_200_000  # 2024, before any release: an earlier date is certainly wrong
LONGEST_SILENCE = 90 * DAY  # a longer one is more likely a wrong date, and counts as one day
WORTH_NOTING = HOUR  # a smaller step changes the offset, but is not remembered
_UNDONE_WITHIN = 30 * DAY
_BOOTS_KEPT = 16
_STEPS_KEPT = 16

LastIds = dict[str, int]  # each table's highest id at one moment, by the table's name


class Clocks(Struct, frozen=True):
    """One machine's clocks at one moment."""

    now: int
    steady: int
    boot: str


class Step(Struct, frozen=True):
    """A jump of the system clock."""

    size: int  # forwards, if positive
    running: int  # when it was noticed
    last_ids: LastIds


class WrongSpell(Struct, frozen=True):
    """The rows that were made while the clock was wrong, and still carry its dates."""

    error: int  # how far ahead their times are
    began_at: int  # the true time at which the clock went wrong
    after: LastIds
    until: LastIds


class Timeline(Struct, frozen=True):
    """All that the board remembers of its clock. It is stored as a fact."""

    running: int
    offset: int = 0  # how far the system clock is ahead of running time
    boots: dict[str, int] = {}  # the running time at which each boot's steady clock read 0
    steps: list[Step] = []  # those that no later step has undone
    spells: list[WrongSpell] = []
    day: int = 0  # the board's date, as an ordinal
    day_seen_at: int = 0  # the system time at which that date was first seen


def begun(clocks: Clocks) -> Timeline:
    """A new board's timeline. A date before `EARLIEST` is noted as a wrong step of the clock."""
    if clocks.now >= EARLIEST:
        return Timeline(clocks.now)
    return Timeline(clocks.now, steps=[Step(clocks.now - EARLIEST, clocks.now, {})])


def offset_at(last: Timeline, clocks: Clocks) -> int:
    """Work out how far the system clock is now ahead of running time."""
    if clocks.boot in last.boots:
        passed = last.boots[clocks.boot] + clocks.steady - last.running
    else:  # the machine's uptime is certain; of the time that it was off, a day is believed
        passed = min(clocks.now - last.offset - last.running, clocks.steady + DAY)
    passed = DAY if passed > LONGEST_SILENCE else max(0, passed)
    offset = clocks.now - last.running - passed
    return offset if abs(offset - last.offset) > JITTER else last.offset


def advanced(last: Timeline, clocks: Clocks, last_ids: Callable[[], LastIds]) -> Timeline:
    """Bring the timeline up to now, and note any step and any wrong spell that it has ended."""
    offset = offset_at(last, clocks)
    running, size = clocks.now - offset, offset - last.offset
    others = [each for each in last.boots.items() if each[0] != clocks.boot]
    boots = dict([*others, (clocks.boot, running - clocks.steady)][-_BOOTS_KEPT:])
    timeline = replace(last, running=running, offset=offset, boots=boots)
    if abs(size) < WORTH_NOTING:
        return timeline
    steps = [*last.steps, Step(size, running, last_ids())]
    if (first := _first_undone(steps, clocks.now)) is None:
        return replace(timeline, steps=steps[-_STEPS_KEPT:])
    spells = [
        WrongSpell(
            -sum(later.size for later in steps[place + 1 :]),
            step.running + offset,
            step.last_ids,
            following.last_ids,
        )
        for place, (step, following) in enumerate(pairwise(steps[first:]), first)
    ]
    return replace(timeline, steps=steps[:first], spells=[*last.spells, *spells])


def _first_undone(steps: list[Step], now: int) -> int | None:
    """The index of the earlier step that the latest step takes back, or None.

    One step does not say which date was wrong. When the clock returns to where it was, the
    dates in between were the wrong ones.
    """
    last = steps[-1]
    for place in reversed(range(len(steps) - 1)):
        before = now - sum(step.size for step in steps[place:])
        if now - last.size < EARLIEST <= min(now, before):
            return place
        # The two differ by as much as `offset_at` was wrong about how long the machine was off.
        cancels = abs(now - before) <= min(abs(last.size) // 2, abs(last.size) // 10 + DAY)
        if cancels and now >= EARLIEST and last.running - steps[place].running <= _UNDONE_WITHIN:
            return place
    return None


def ago(timeline: Timeline, now: int, age: int) -> int:
    """The system time of `age` ago, made earlier by any forward jumps of the clock since."""
    since = timeline.running - age
    leaps = (step.size for step in timeline.steps if step.size > 0 and step.running >= since)
    return now - age - sum(leaps)


def today(timeline: Timeline, now: int, calendar_day: int) -> int:
    """A new time zone cannot bring back a day whose solutions have been open.

    The date goes back only when a wrong clock is put right.
    """
    if now < timeline.day_seen_at - WORTH_NOTING:
        return calendar_day
    return max(calendar_day, timeline.day)
