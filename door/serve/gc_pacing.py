"""Keeps the garbage collector off a server's heap, since every caller waits while it runs."""

import asyncio
import gc
import sys

_STEP_SECONDS = 0.1
_STEPS_BETWEEN_LOOKS = 10
_GROWTH = 1.25  # in allocated blocks, since the last sweep of everything


class GcPacer:
    """Cycles are rare, so what lasts is set aside unexamined until the heap has grown."""

    def __init__(self) -> None:
        self._sweep()

    async def run(self) -> None:
        while True:
            for _ in range(_STEPS_BETWEEN_LOOKS):
                await asyncio.sleep(_STEP_SECONDS)
                gc.freeze()
            self.sweep_if_grown()

    def sweep_if_grown(self) -> None:
        """Cycles that were set aside are found only here."""
        if sys.getallocatedblocks() > self._blocks * _GROWTH:
            self._sweep()

    def _sweep(self) -> None:
        gc.unfreeze()
        gc.collect()
        gc.freeze()
        self._blocks = sys.getallocatedblocks()
