"""Gives tasks a little time to end by themselves when the server stops."""

import asyncio
from collections.abc import Collection

HANG_UP_SECONDS = 1.25  # for calls that have been told to end


async def see_out(tasks: Collection[asyncio.Task[None]], seconds: float) -> None:
    """Wait this long for the tasks. Then cancel the rest, and give them a moment to clear up.

    A call that waits for a locked database would otherwise never tell its caller.
    """
    if not tasks:
        return
    _, late = await asyncio.wait(tasks, timeout=seconds)
    for task in late:
        task.cancel()
    if late:
        await asyncio.wait(late, timeout=HANG_UP_SECONDS)
