"""A packet's parts and their limits. This is a released format: docs/developers/interbbs.md."""

import zlib
from hashlib import blake2b
from typing import Annotated

import msgspec
from msgspec import Meta, Raw, Struct

from door.base.errors import Refused
from door.interbbs.core.logs import Holding, Number

FORMAT = 1
MAGIC = b"TDIB"
HEADER_BYTES = 13  # the magic, the format and the league's id

MEGABYTE = 2**20
PACKET_BYTES = 4 * MEGABYTE
ENTRY_BYTES = MEGABYTE  # once it is unpacked
ITEMS_IN_AN_ENTRY = 25
MOST_BOARDS = 500
# An entry weighs its size, or a sixteenth of what it unpacks to if that is more.
PACKET_WEIGHT = 2 * MEGABYTE
USUAL_WEIGHT = 900_000  # we send no more than this, as nginx by default refuses a megabyte
_UNPACKING = 16
_ENTRY_OVERHEAD = 128

PublicKey = Annotated[bytes, Meta(min_length=32, max_length=32)]
Mark = Annotated[bytes, Meta(min_length=8, max_length=8)]  # a short key, id or digest
_ITEMS = Annotated[list[Raw], Meta(max_length=ITEMS_IN_AN_ENTRY)]


class BadPacket(Refused):
    """A packet is refused. The text follows the packet's name, as in "is cut short"."""


class Entry(Struct, frozen=True, array_like=True):
    """One signed step in a board's log."""

    board: PublicKey
    number: Number
    previous: Number  # the number of the entry before it, or 0
    packed: bytes  # its items, as `pack` makes them
    signature: Annotated[bytes, Meta(min_length=64, max_length=64)]


class Stamp(Struct, frozen=True, array_like=True):
    """Names one packet that went through an outbox. `routes` says why."""

    route: Mark
    stamp: Mark


class Packet(Struct, frozen=True):
    summary: Annotated[dict[PublicKey, Holding], Meta(max_length=MOST_BOARDS)]
    entries: list[Entry] = []
    stamp: Stamp | None = None  # only packets that go through outboxes have these two
    echoes: Annotated[list[Stamp], Meta(max_length=MOST_BOARDS)] = []


def digest(*parts: object) -> bytes:
    return blake2b(msgspec.msgpack.encode(parts), digest_size=8).digest()


def header(league_id: bytes) -> bytes:
    return MAGIC + bytes([FORMAT]) + league_id


def check_header(start: bytes, league_id: bytes) -> None:
    if not MAGIC.startswith(start[: len(MAGIC)]):
        raise BadPacket("is not a Trapdoor packet")
    if len(start) < HEADER_BYTES:
        raise BadPacket("is cut short")
    if start[len(MAGIC) + 1 : HEADER_BYTES] != league_id:
        raise BadPacket("is from another league")
    if (number := start[len(MAGIC)]) > FORMAT:
        raise BadPacket(f"has format {number}, from a newer release; upgrade Trapdoor")


def check_size(size: int) -> None:
    if size > PACKET_BYTES:
        raise BadPacket(f"is larger than {PACKET_BYTES // MEGABYTE} MB")


def decode(body: bytes) -> Packet:
    try:
        return msgspec.msgpack.decode(body, type=Packet)
    except RecursionError:
        raise BadPacket("is packed too deeply") from None
    except (msgspec.DecodeError, UnicodeError) as error:
        raise BadPacket(f"is not laid out as a packet: {error}") from None


def pack(items: list[bytes]) -> bytes:
    return zlib.compress(msgspec.msgpack.encode([Raw(item) for item in items]), 9)


def unpack(packed: bytes) -> list[bytes]:
    """Give an entry's items, still encoded, since only a later release may know their kinds."""
    inflater = zlib.decompressobj()
    try:
        whole = inflater.decompress(packed, ENTRY_BYTES + 1)
        if len(whole) > ENTRY_BYTES:
            raise BadPacket(f"has an entry that unpacks to over {ENTRY_BYTES // MEGABYTE} MB")
        items = msgspec.msgpack.decode(whole, type=_ITEMS)
    except RecursionError:
        raise BadPacket("is packed too deeply") from None
    except (zlib.error, msgspec.DecodeError) as error:
        raise BadPacket(f"has an entry that cannot be unpacked: {error}") from None
    return [bytes(item) for item in items]


def weight_of(entry: Entry) -> int:
    unpacked = sum(map(len, unpack(entry.packed)))
    return _ENTRY_OVERHEAD + max(len(entry.packed), unpacked // _UNPACKING)


def weights_of(entries: list[Entry]) -> list[int]:
    """Weigh each entry, and refuse the packet as soon as it proves too heavy to unpack."""
    weights, total = [], 0
    for entry in entries:
        if entry.previous >= entry.number:
            raise BadPacket("has an entry that is numbered before the one that it follows")
        weights.append(weight_of(entry))
        total += weights[-1]
        if total > PACKET_WEIGHT:
            raise BadPacket("unpacks to more than a packet may hold")
    return weights


def in_entries(items: list[bytes]) -> list[list[bytes]]:
    """Share items out among as few entries as will hold them."""
    entries: list[list[bytes]] = []
    room = 0
    for item in items:
        if len(item) > room or len(entries[-1]) == ITEMS_IN_AN_ENTRY:
            entries.append([])
            room = ENTRY_BYTES - _ENTRY_OVERHEAD
        entries[-1].append(item)
        room -= len(item)
    return entries
