"""Judges from a journal whether hands could have typed a play. See docs/sysops/fairness.md."""

from bisect import bisect_right
from collections.abc import Iterable
from contextlib import suppress
from itertools import accumulate, groupby

from msgspec import Struct

from door import kit
from door.store.db.schema import journal_plays
from door.store.db.transaction import Transaction
from door.store.journals import journals
from door.store.journals.entries import CannotRebuild, Check, read_entries

# The least time that a new key, a repeated key and a click take, in milliseconds.
STROKE, REPEAT, CLICK = 50, 10, 100
LEAST_JUDGED = 6 * STROKE  # a shorter play is let off, as a few keys may well arrive together
_MOST_ENTRIES = 5000  # a play is judged during a write, so only this much of it is read
_BURST = 1000


class Pace(Struct, frozen=True):
    inputs: int = 0  # keys, clicks and typed lines
    took: int = 0  # milliseconds from the first of them to the end
    needed: int = 0  # milliseconds that the fastest hands would need
    in_a_burst: int = 0  # how much of that arrived within one second
    checked: bool = True  # False if its journal is not whole, so that nothing is known

    @property
    def too_fast(self) -> bool:
        """A play that cannot be checked counts as too fast."""
        return not self.checked or (self.needed >= LEAST_JUDGED and self.took < self.needed)

    @property
    def mostly_one_burst(self) -> bool:
        return self.in_a_burst > max(2 * _BURST, self.needed // 2)


def of_events(events: Iterable[kit.Event | Check]) -> Pace:
    times, costs, last, end = [], [], None, 0
    for event in events:
        if isinstance(event, Check):
            continue
        end = event.at
        if type(event) is kit.Key:
            costs.append(REPEAT if event.name == last else STROKE)
            last = event.name
        elif type(event) is kit.Click:
            costs.append(CLICK)
        elif type(event) is kit.Command:
            costs.append(STROKE * (1 + sum(1 for _ in groupby(event.text))))
        else:
            continue
        times.append(event.at)
    if not times:
        return Pace()
    costs[0] = 0  # the first input was made before the clock began
    sums = [0, *accumulate(costs)]
    bursts = (sums[bisect_right(times, at + _BURST)] - sums[n] for n, at in enumerate(times))
    return Pace(len(times), end - times[0], sums[-1], max(bursts))


def of_play(tx: Transaction, play: int) -> Pace:
    """Judge a play from the event that began it. It must not be a play at a table."""
    if (link := tx.get(journal_plays, play_id=play)) is None:
        return Pace()
    end = journals.next_play_at(tx, link.journal_id, link.position)
    with suppress(CannotRebuild):
        journal = journals.load(tx, link.journal_id)
        lines = journal.lines[:end]
        before = lines[: link.position].rsplit(b"\n", 3)[-3:-1]  # its first event, and the check
        after = lines[link.position :].split(b"\n", _MOST_ENTRIES)[:-1]
        if journal.whole:
            return of_events(read_entries(0, b"\n".join([*before, *after])))
    return Pace(checked=False)
