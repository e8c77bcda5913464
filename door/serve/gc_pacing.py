"""Keeps the garbage collector off a server's heap, since every caller waits while it runs."""

import asyncio
import gc
import sys
from collections.abc import Sized

_LOOK_SECONDS = 5.0
_GROWTH = 1.25  # in allocated blocks, since the last sweep
_BLOCKS_FOR_A_CALLER = 500  # one in a game has about 400


class GcPacer:
    """Cycles are rare, so they are looked for only when callers do not explain the heap's growth.

    A sweep of ten thousand callers would hold them all up for a second.
    """

    def __init__(self, callers: Sized) -> None:
        self._callers = callers
        self._sweep()

    async def run(self) -> None:
        gc.disable()
        try:
            while True:
                await asyncio.sleep(_LOOK_SECONDS)
                self.sweep_if_grown()
        finally:
            gc.enable()

    def sweep_if_grown(self) -> None:
        explained = self._blocks * _GROWTH + len(self._callers) * _BLOCKS_FOR_A_CALLER
        if sys.getallocatedblocks() > explained:
            self._sweep()

    def _sweep(self) -> None:
        gc.collect()
        self._blocks = sys.getallocatedblocks()
