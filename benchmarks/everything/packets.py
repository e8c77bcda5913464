"""Times a board's InterBBS work on one day's calls to another board, which has just joined."""

import math
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path
from random import Random
from unittest.mock import patch

from benchmarks.everything import boards
from benchmarks.everything.league import PLAYERS_A_BOARD
from benchmarks.everything.timing import Times, in_turns, processor_seconds
from benchmarks.interbbs import OtherBoard, Plays
from door.catalog import installed_games
from door.interbbs import checking, exchange, syncing
from door.interbbs.core.logs import Summary
from door.interbbs.core.packets import Packet
from door.interbbs.referee import Referee
from door.interbbs.store import boards as members
from door.interbbs.store import membership
from door.interbbs.store.status import read_status
from door.store.db.sessions import Store
from door.store.db.transaction import Transaction

_NEWCOMERS_NUMBER = 999


def time_packets(both: Sequence[Path], seed: int) -> list[Times]:
    """The boards' leagues have one secret, so both are given the very same packet."""
    random, referee = Random(f"packets {seed}"), Referee(installed_games())
    with closing(boards.open_store(both[0])) as store:
        sender, plays = store.read(_newcomer, random), Plays(store, random)
    data = sender.keys.seal(Packet({}, list(sender.entries(plays, plays.day, plays.at))))

    def measure(board: Path) -> Times:
        with boards.copy_of(board) as folder, closing(boards.open_store(folder)) as store:
            syncing.sync(store, referee)  # does the day's pruning
            before = store.read(members.summary)
            work: dict[str, Callable[[], object]] = {
                "A sync with no news": lambda: syncing.sync(store, referee),
                "Making a packet with no news": lambda: _packet_for(store, None),
                "Taking the day's packet in": lambda: exchange.receive(store, data),
                "Refereeing its results": lambda: checking.check(store, referee, math.inf),
                "Making a packet to pass them on": lambda: _packet_for(store, before),
            }
            times = {name: _time(each) for name, each in work.items()}
            taken = sum(each.taken for each in store.read(read_status).boards)
            assert taken >= PLAYERS_A_BOARD * len(plays.rooms), "the results were refused"
            return times

    with patch("time.sleep"):  # the pauses between writes take no processor time
        return in_turns(measure, both)


def packet_with_no_news(tx: Transaction) -> bytes:
    """From another board, which has all that this one has."""
    return _newcomer(tx, Random(0)).keys.seal(Packet(members.summary(tx), []))


def _newcomer(tx: Transaction, random: Random) -> OtherBoard:
    return OtherBoard(membership.get(tx).league, _NEWCOMERS_NUMBER, PLAYERS_A_BOARD, random)


def _packet_for(store: Store, theirs: Summary | None) -> bytes:
    return exchange.sealed(store, store.read(exchange.packet_for, theirs))


def _time(work: Callable[[], object]) -> float:
    began = processor_seconds()
    work()
    return processor_seconds() - began
