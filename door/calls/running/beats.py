"""Timers that ring together. A crowd's like work costs far less in a row than spread out."""

import asyncio
from collections.abc import Callable


def on_a_beat(beat: float, seconds: float, action: Callable[[], object]) -> asyncio.TimerHandle:
    """After these seconds, and at most one beat more."""
    loop = asyncio.get_running_loop()
    return loop.call_at(-(-(loop.time() + seconds) // beat) * beat, action)
