"""Carries packets by HTTP to a meeting point, which answers each with a packet of its own."""

import asyncio
from http import HTTPStatus

import aiohttp

from door.interbbs import PATH, exchange
from door.interbbs.core.logs import Summary
from door.interbbs.core.packets import PACKET_BYTES, BadPacket
from door.interbbs.store import faults
from door.lines.web import read_at_most
from door.store.db.sessions import Store

_SECONDS = 150
_CONNECTING_SECONDS = 15
_MOST_ROUNDS = 50
_LONGEST_REASON = 200


class _Unanswered(Exception):
    """The peer sent no packet back. The text follows its address, as in "cannot be reached"."""


def call(store: Store, address: str) -> tuple[int, int]:
    """Exchange packets until neither side has anything to send.

    Gives how many entries came, and how many went.
    """
    came = went = 0
    theirs: Summary | None = None
    topic, is_more_to_come = f"peer {address}", True
    try:
        for _ in range(_MOST_ROUNDS):
            packet = store.read(exchange.packet_for, theirs)
            if not (packet.entries or is_more_to_come):
                break
            reply = asyncio.run(_post(address.rstrip("/") + PATH, exchange.sealed(store, packet)))
            received = exchange.receive(store, reply)
            came, went = came + received.new_entries, went + len(packet.entries)
            if received.summary == theirs and not received.new_entries:
                break  # the peer kept nothing that we sent, so another round would be the same
            theirs = received.summary
            is_more_to_come = received.new_entries > 0
    except _Unanswered as fault:
        store.write(faults.note, topic, f"{address} {fault}.")
    except BadPacket as fault:
        store.write(faults.note, topic, f"{address} answered with a packet that {fault}.")
    else:
        store.write(faults.clear, topic)
    return came, went


async def _post(url: str, data: bytes) -> bytes:
    timeout = aiohttp.ClientTimeout(total=_SECONDS, connect=_CONNECTING_SECONDS)
    headers = {"Accept-Encoding": "identity"}
    try:
        async with (
            aiohttp.ClientSession(timeout=timeout, auto_decompress=False) as session,
            session.post(url, data=data, headers=headers, allow_redirects=False) as response,
        ):
            body = await read_at_most(response.content, PACKET_BYTES + 1)
    except TimeoutError:
        raise _Unanswered("did not answer in time") from None
    except (aiohttp.ClientError, ValueError) as error:
        raise _Unanswered(f"cannot be reached: {error}") from None
    if response.status == HTTPStatus.OK:
        return body
    if response.content_type == "text/plain":
        reason = body[:_LONGEST_REASON].decode(errors="replace").strip().rstrip(".")
        raise _Unanswered(f"answered: {reason}")
    raise _Unanswered(f"is no meeting point: it answered with status {response.status}")
