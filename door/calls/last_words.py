"""Keeps a line up until its caller has had time to read why the call is ending."""

import asyncio

from msgspec.structs import replace

from door.calls.console import Console

READING_SECONDS = 4.0
DEAF_SECONDS = 0.7  # keys that were meant for the game are still arriving
_KEEP_THEIR_SCREEN = ("web", "local")


async def let_them_read(console: Console) -> None:
    """Show why the call is ending, and wait for a key, a hang-up or a few seconds.

    A board draws over the screen as soon as the door has gone.
    """
    ending = console.ending
    if not (ending and ending.message) or console.line.way in _KEEP_THEIR_SCREEN:
        return
    console.output.flush()
    console.say(ending.message)
    console.input.ending, console.input.listener = replace(ending, message=""), None
    reader = _Reader(console)
    console.line.attach(reader)
    if not reader.gone:
        console.say("Press a key.")
        await console.wait(READING_SECONDS)


class _Reader:
    def __init__(self, console: Console) -> None:
        self._console, self.gone = console, False
        self._hears_from = asyncio.get_running_loop().time() + DEAF_SECONDS

    def received(self, data: bytes) -> None:
        if asyncio.get_running_loop().time() > self._hears_from:
            self._console.nudge()

    def drained(self) -> None:
        pass

    def resized(self) -> None:
        pass

    def named(self) -> None:
        pass

    def hung_up(self) -> None:
        self.gone = True
        self._console.nudge()
