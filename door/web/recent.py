"""Shares one reading of the halls among visitors, so that a crowd cannot keep the database busy."""

import asyncio
from collections.abc import Callable
from typing import Generic, TypeVar

from door.base.clock import SECOND
from door.calls.host import Host
from door.store.db.transaction import Transaction

HALLS_KEPT = 5 * SECOND

Found = TypeVar("Found")


class Recent(Generic[Found]):
    """One reading serves everyone who asks during it, or soon after."""

    def __init__(self, host: Host, read: Callable[[Transaction], Found]) -> None:
        self._host, self._work = host, read
        self._reading: asyncio.Task[Found] | None = None
        self._stale_at = 0

    def get(self) -> asyncio.Task[Found]:
        reading, now = self._reading, self._host.clock.steady()
        if reading is None or (reading.done() and now >= self._stale_at):
            self._reading = reading = asyncio.create_task(self._read())
        return reading

    async def _read(self) -> Found:
        try:
            return await self._host.database.read(self._work)
        finally:
            self._stale_at = self._host.clock.steady() + HALLS_KEPT
