"""Takes in a packet, and makes one, for both the folders and HTTP."""

import time

from msgspec import Struct

from door.interbbs.core import packets
from door.interbbs.core.logs import Summary
from door.interbbs.core.packets import BadPacket, Packet
from door.interbbs.store import boards, logs, membership, outboxes
from door.store.db import interbbs_schema as tables
from door.store.db.sessions import REST_SECONDS, Store
from door.store.db.transaction import Transaction

_ENTRIES_AT_ONCE = 25  # so that no caller's write waits long


class Received(Struct, frozen=True):
    summary: Summary  # what the sender holds
    new_entries: int


def receive(store: Store, data: bytes) -> Received:
    """Store a packet's entries. All are checked first, so a `BadPacket` changes nothing."""
    keys = store.read(membership.keys)
    sender, body = keys.open(data)
    if sender == keys.public:
        raise BadPacket("is this board's own")
    store.read(_check_welcome, sender)
    packet = packets.decode(body)
    weighed = list(zip(packet.entries, packets.weights_of(packet.entries), strict=True))
    for entry in packet.entries:
        keys.check(entry)
    weighed.sort(key=lambda each: each[0].board)
    new = 0
    for at in range(0, len(weighed), _ENTRIES_AT_ONCE):
        if at:
            time.sleep(REST_SECONDS)
        new += store.write(logs.add, weighed[at : at + _ENTRIES_AT_ONCE])
    store.write(_note_heard, sender, packet)
    return Received(packet.summary, new)


def packet_for(tx: Transaction, theirs: Summary | None) -> Packet:
    """Make a packet of what the other board lacks, or of only our summary if that is unknown."""
    return Packet(boards.summary(tx), [] if theirs is None else logs.for_a_packet(tx, theirs))


def sealed(store: Store, packet: Packet) -> bytes:
    return store.read(membership.keys).seal(packet)


def answer(store: Store, data: bytes) -> bytes:
    """Take in a packet at a meeting point, and make the one to send back."""
    return sealed(store, store.read(packet_for, receive(store, data).summary))


def _check_welcome(tx: Transaction, sender: bytes) -> None:
    board = tx.get(tables.boards, key=sender)
    if board and board.state in boards.SHUT_OUT:
        raise BadPacket(f"is from {board.shown_tag}, which is {board.state}")


def _note_heard(tx: Transaction, sender: bytes, packet: Packet) -> None:
    if board := boards.known_as(tx, sender):
        tx.update(tables.boards, {"id": board.id}, heard_at=tx.now)
        outboxes.note_heard(tx, sender, packet)
