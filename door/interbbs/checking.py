"""Looks at each item that has arrived, and has the referee play those that carry a journal."""

import time
from typing import Protocol

from door.interbbs.core import items
from door.interbbs.core.items import SetAside
from door.interbbs.referee import Case, OwnPlay, Ready, Verdict
from door.interbbs.referee_process import TooSlow
from door.interbbs.store import taking
from door.interbbs.store.taking import Batch, Finding
from door.store.db.sessions import Store


class Judge(Protocol):
    """A `Referee`, whether it runs in this process or in one of its own."""

    def judge(self, case: Case) -> Verdict: ...

    def make_ready(self, own: OwnPlay) -> Ready: ...


def check(store: Store, referee: Judge, deadline: float) -> bool:
    """Check items until `time.monotonic` passes the deadline. Says whether all were checked.

    Once a board's journal has taken too long, the rest of that board's items wait for the next
    sync, so that it cannot keep the other boards waiting.
    """
    had_their_turn: set[int] = set()
    for find in (taking.unchecked, taking.to_try_again):
        for batch in store.read(find):
            if time.monotonic() > deadline:
                return False
            if batch.board not in had_their_turn and not _check_batch(store, referee, batch):
                had_their_turn.add(batch.board)
    return not had_their_turn


def check_own(store: Store, referee: Judge) -> None:
    """Check this board's own log, so that its halls can decide what is still worth sending."""
    for batch in store.read(taking.own_unchecked):
        _check_batch(store, referee, batch)


def _check_batch(store: Store, referee: Judge, batch: Batch) -> bool:
    """Check a batch and store the findings. Gives False if one of its journals took too long."""
    findings: dict[int, Finding] = {}
    too_slow = None
    for place, found in store.read(taking.look_at, batch).items():
        if not isinstance(found, Case):
            findings[place] = found
        elif too_slow:
            findings[place] = SetAside("came with one that took too long", items.Standing.EARLY)
        else:
            try:
                findings[place] = taking.Checked(found.item, referee.judge(found))
            except TooSlow as fault:
                findings[place] = too_slow = fault
            except SetAside as fault:
                findings[place] = fault
    # If this write is lost, the entry is still unchecked. So it need not wait for the disk.
    with store.transaction(writing=True, synced=False) as tx:
        taking.take(tx, batch, findings)
    return too_slow is None
