"""Writes a running game's journal: each event to its tail at once, and to the store in batches."""

import asyncio
import secrets
from contextlib import suppress

from msgspec import Raw
from msgspec.structs import replace

from door import kit
from door.calls.call import Call
from door.catalog.guarded_play import GuardedPlay
from door.store.journals import entries, journals, tails
from door.store.journals.entries import Check, Heading, encode
from door.store.journals.journals import Batch
from door.store.plays.game_requests import PlayContext

MOST_BYTES = 4 * 1024 * 1024  # some 250,000 keys; a longer game cannot be resumed
_BATCH_BYTES = tails.ROOM // 4
# A tail covers the time between batches, but only on its own machine.
_BATCH_SECONDS, _SHARED_BATCH_SECONDS = 20.0, 1.0
_WORTH_KEEPING_BYTES = 300  # some twenty keys of a game that charges no play


def heading_of(context: PlayContext, start: kit.Start, content: str, at: int) -> bytes:
    """The journal's heading. Make it before the game starts, as a game may change its `Start`."""
    heading = Heading(
        game=context.game.name,
        rules=context.game.rules_version,
        content=content,
        at=at,
        start=Raw(encode(replace(start, content=None))),
        choice=Raw(encode(context.choice)),
        daily_of=context.daily_of,
        level=context.level,
    )
    return encode(heading)


class JournalWriter:
    context: PlayContext  # the ledger keeps it up to date

    def __init__(
        self,
        call: Call,
        guarded: GuardedPlay,
        at: int,
        heading: bytes = b"",
        id: str = "",
        length: int = 0,
    ) -> None:
        """A new journal has a `heading`. One that is resumed has an `id` and a `length`."""
        self._call, self._guarded, self._heading = call, guarded, heading
        self.id, self.at = id or secrets.token_hex(8), at
        self.stored = bool(id)  # the store hears nothing of a game that was only looked at
        self._length = length
        self._unsent = bytearray()
        self._sum = guarded.requests_sum  # as it was at the last line
        self._whole = True
        self._tail: tails.Tail | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._wants_tail = True

    def add(self, line: bytes) -> None:
        if self._length > MOST_BYTES:
            if self._whole:
                self._whole = False
                self._send()
            return
        self._unsent += line
        if self._wants_tail and self.stored:  # no sooner, or a play's first screen would wait
            self._open_tail()
        if self._tail:
            self._tail.add(self._length, line)
        self._length += len(line)
        if not self.stored:
            if self._offered or self.context.table:  # a newer call must find who holds a seat
                self._send()
        elif len(self._unsent) >= _BATCH_BYTES:
            self._send()
        elif self._timer is None:
            host = self._call.host
            seconds = _BATCH_SECONDS if host.database.store.path else _SHARED_BATCH_SECONDS
            self._timer = asyncio.get_running_loop().call_later(seconds, self._send)

    def take(self) -> Batch:
        """Hand over the lines that the store does not have yet."""
        if self._whole:
            check = entries.line_of_check(Check(self._sum))
            if self._tail:
                self._tail.add(self._length, check)
            self._unsent += check
            self._length += len(check)
        batch = self._batch(b"")
        self._unsent, self._heading, self.stored = bytearray(), b"", True
        return batch

    def batch_ending_in(self, line: bytes) -> Batch:
        """Make the batch for an event that asked for a write. It counts once `committed`."""
        return self._batch(line + entries.line_of_check(Check(self._guarded.requests_sum)))

    def committed(self, batch: Batch) -> None:
        self._length, self._sum = batch.position + len(batch.lines), self._guarded.requests_sum
        self._unsent, self._heading, self.stored = bytearray(), b"", True
        if self._tail:
            self._tail.restart()

    def _batch(self, more: bytes) -> Batch:
        if self._timer:
            self._timer.cancel()
            self._timer = None
        return Batch(
            journal=self.id,
            game=self._guarded.game.name,
            heading=self._heading,
            node=self._call.node,
            position=self._length - len(self._unsent),
            lines=bytes(self._unsent) + more,
            table=self.context.table.id if self.context.table else None,
            offered=self._offered,
            whole=self._whole,
        )

    def close(self) -> None:
        if self._timer:
            self._timer.cancel()
        if self._tail:
            self._tail.close()
        self._timer = self._tail = None

    @property
    def _offered(self) -> bool:
        context = self.context
        free = context.game.free_play or context.choice.mode == "practice"
        return free and context.latest is None and self._length > _WORTH_KEEPING_BYTES

    def _send(self) -> None:
        self._call.database.post(journals.append, self.take())

    def _open_tail(self) -> None:
        self._wants_tail = False
        with suppress(OSError):  # the batches still reach the store
            self._tail = tails.Tail(self._call.host.settings, self.id, self._call.node)
