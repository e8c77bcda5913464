"""The stored logs: adding to this board's own, taking in others', and choosing what to send."""

import secrets
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

import msgspec
from sqlalchemy import bindparam, select

from door.base.clock import SECOND
from door.interbbs.core import items, logs, packets
from door.interbbs.core.logs import Holding, Summary
from door.interbbs.core.packets import Entry
from door.interbbs.store import boards, faults, membership
from door.store.db import interbbs_schema as tables
from door.store.db.interbbs_schema import entries
from door.store.db.transaction import Transaction

_LINKS = select(entries.c.number, entries.c.previous, entries.c.weight).where(
    entries.c.board_id == bindparam("board")
)
_ENTRY = select(entries).filter_by(board_id=bindparam("board"), number=bindparam("number"))


def append(tx: Transaction, said: Sequence[items.Item]) -> None:
    """Sign these items, and add them to this board's own log."""
    signer, us = membership.keys(tx), boards.own(tx)
    previous, new = boards.holding(us).highest, []
    for some in packets.in_entries([items.encode(each) for each in said]):
        number = logs.next_number(previous, tx.now // SECOND, secrets.randbits(logs.RANDOM_BITS))
        entry = signer.entry(number, previous, packets.pack(some))
        new.append((entry, packets.weight_of(entry)))
        previous = number
    add(tx, new)


def add(tx: Transaction, weighed: Sequence[tuple[Entry, int]]) -> int:
    """Store entries whose signatures have been checked. Gives how many were new."""
    added = 0
    in_order = sorted(weighed, key=lambda each: each[0].board)
    for key, theirs in groupby(in_order, lambda each: each[0].board):
        if board := boards.known_as(tx, key):
            added += _add_to_log(tx, board, list(theirs))
        else:
            full = f"The league has {packets.MOST_BOARDS} boards, so no more are let in."
            faults.note(tx, "full", full)
    return added


def _add_to_log(tx: Transaction, board: Any, weighed: list[tuple[Entry, int]]) -> int:
    floor, links, added = boards.holding(board).floor, links_of(tx, board.id), 0
    for entry, weight in weighed:
        if entry.number <= floor or entry.number in links:
            continue
        links[entry.number] = entry.previous
        place = {"board_id": board.id, "number": entry.number}
        signed = {"previous": entry.previous, "packed": entry.packed, "signature": entry.signature}
        tx.insert(entries, **place, **signed, weight=weight, arrived_at=tx.running)
        tx.insert(tables.unchecked, **place)
        added += 1
    if added:
        holding = msgspec.to_builtins(logs.holding_of(links, floor))
        tx.update(tables.boards, {"id": board.id}, holding=holding, heard_at=tx.now)
    return added


def links_of(tx: Transaction, board: int) -> dict[int, int]:
    return {row.number: row.previous for row in tx.all(_LINKS, board=board)}


def items_in(tx: Transaction, board: int, number: int) -> list[bytes]:
    """Give an entry's items, still encoded. There are none once the entry has been pruned."""
    row = tx.first(_ENTRY, board=board, number=number)
    return packets.unpack(row.packed) if row else []


def for_a_packet(tx: Transaction, theirs: Summary) -> list[Entry]:
    """Choose as many of the entries that they lack as a packet holds, the oldest first."""
    chosen: list[Entry] = []
    room = packets.USUAL_WEIGHT
    for number, key, board, weight in sorted(_lacking(tx, theirs)):
        if chosen and weight > room:
            break
        room -= weight
        row = tx.first(_ENTRY, board=board, number=number)
        chosen.append(Entry(key, number, row.previous, row.packed, row.signature))
    return chosen


def _lacking(tx: Transaction, theirs: Summary) -> Iterator[tuple[int, bytes, int, int]]:
    """Yield the number, board's key, board's id and weight of each entry that they lack."""
    for board in boards.every(tx):
        their_holding = theirs.get(board.key, Holding())
        their_spans = set(their_holding.spans)
        if their_holding == logs.UNWANTED or their_spans.issuperset(boards.holding(board).spans):
            continue
        rows = {row.number: row for row in tx.all(_LINKS, board=board.id)}
        links = {number: row.previous for number, row in rows.items()}
        for number in logs.lacking(links, their_holding):
            yield number, board.key, board.id, rows[number].weight
