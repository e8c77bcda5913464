"""One sync, from start to end. It runs in a process that no caller waits for."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from msgspec import Struct

from door.base.clock import MINUTE
from door.base.errors import Refused, Unavailable
from door.interbbs import checking
from door.interbbs.carriers import folders, http
from door.interbbs.checking import Judge
from door.interbbs.core.items import SetAside
from door.interbbs.core.packets import ITEMS_IN_AN_ENTRY
from door.interbbs.referee import Ready
from door.interbbs.store import boards, halls, membership, own_plays, pruning, taking, telling
from door.interbbs.store.own_plays import Untold
from door.store import all_boards
from door.store.db import schema
from door.store.db.sessions import Store
from door.store.db.transaction import HALLS_CHANGED, Transaction
from door.store.nodes import liveness

log = logging.getLogger(__name__)

CHECKING_SECONDS = 180.0  # in one sync; whatever is left waits for the next
_WAITING_SECONDS = 300.0
_GLANCE_SECONDS = 0.5
_LONGEST_TURN = 10 * MINUTE
_TURN = "interbbs sync"


class Synced(Struct, frozen=True):
    came: int  # this and the next count entries
    went: int
    is_all_checked: bool


def sync(store: Store, referee: Judge, in_any_case: bool = False) -> Synced:
    """Collect, tell, send, check and prune.

    With `in_any_case`, every outbox gets a packet even if there is no news.
    """
    with turn(store):
        deadline = time.monotonic() + CHECKING_SECONDS
        store.write(taking.notice_an_upgrade)
        came = folders.collect(store)
        checking.check_own(store, referee)
        _tell(store, referee, deadline)
        came_by_http, went = send(store, in_any_case)
        is_all_checked = checking.check(store, referee, time.monotonic() + CHECKING_SECONDS)
        tidy(store)
        return Synced(came + came_by_http, went, is_all_checked)


def send(store: Store, in_any_case: bool) -> tuple[int, int]:
    """Call the peers and write to the outboxes. Gives how many entries came, and how many went."""
    calls = [http.call(store, address) for address in store.read(meeting_points)]
    went = sum(went for _, went in calls) + folders.post(store, in_any_case)
    return sum(came for came, _ in calls), went


def meeting_points(tx: Transaction) -> list[str]:
    """List the peers to call. With no peers or outboxes set, that is the invitation's address."""
    section, invited_to = tx.settings.interbbs, membership.get(tx).address
    if section.peers or section.outboxes or not invited_to:
        return [*filter(None, section.peers)]
    return [invited_to]


def tidy(store: Store) -> None:
    """Clear away former members and old rows, and bring the paper's news up to date."""
    store.write_in_batches(boards.clear_some)
    store.write(boards.note_westmost)
    if store.write(pruning.is_due):
        for board in store.read(boards.every):
            store.write_in_batches(pruning.prune_log, board.id)
        store.write_in_batches(pruning.prune_some)
    if store.write(all_boards.set_news, store.read(_news)):
        store.announcements.add(HALLS_CHANGED)


def _news(tx: Transaction) -> dict[int, list[str]]:
    """Give yesterday's news and today's, as tomorrow's first call may precede the next sync."""
    return {day: halls.news_of(tx, day) for day in (tx.today - 1, tx.today)}


def _tell(store: Store, referee: Judge, deadline: float) -> None:
    """Add this board's news to its own log, until `time.monotonic` passes the deadline."""
    store.write(telling.tell_all_but_plays, store.read(telling.to_repeat))
    untold = store.read(own_plays.untold)
    for at in range(0, len(untold), ITEMS_IN_AN_ENTRY):
        some = untold[at : at + ITEMS_IN_AN_ENTRY]
        store.write(own_plays.tell, [(each, _made_ready(store, referee, each)) for each in some])
        checking.check_own(store, referee)  # so that only better plays follow them
        if time.monotonic() > deadline:
            return


def _made_ready(store: Store, referee: Judge, each: Untold) -> Ready | None:
    own = store.read(own_plays.to_make_ready, each)
    try:
        return referee.make_ready(own) if own else None
    except SetAside as fault:
        log.info("InterBBS: play %d stays at home, as it %s", each.play, fault.reason)
        return None


@contextmanager
def turn(store: Store) -> Iterator[None]:
    """Wait until no other process is working on the league, and keep the others waiting."""
    give_up_at = time.monotonic() + _WAITING_SECONDS
    while not store.write(_take_turn):
        if time.monotonic() > give_up_at:
            raise Refused("another sync is still running; try again in a few minutes")
        time.sleep(_GLANCE_SECONDS)
    try:
        yield
    finally:
        with suppress(Unavailable):  # the turn ends with the process anyway
            store.write(Transaction.delete, schema.facts, name=_TURN)


def _take_turn(tx: Transaction) -> bool:
    membership.get(tx)  # which refuses a board that is in no league
    all_boards.put_off_sync(tx)
    if other := tx.json_fact(_TURN, liveness.Holder):
        # A process on another machine cannot be seen, so it counts as alive for a whole turn.
        seen_at = min(tx.running, other.since + _LONGEST_TURN)
        if liveness.is_alive(other.machine, other.pid, seen_at, tx.running):
            return False
    tx.set_json_fact(_TURN, liveness.this_holder(tx.running))
    return True
