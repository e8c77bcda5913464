"""The keys that a caller has pressed, and waiting for the next one."""

import asyncio
from collections import deque
from collections.abc import Callable

from msgspec import Struct

from door.base.endings import Cause
from door.calls.console.output import Output
from door.kit import Click, Command, Key

TYPE_AHEAD = 4096  # keys; more are dropped
_FLOOD_KEYS, _FLOOD_SECONDS = 32, 0.002


class Ending(Struct, frozen=True):
    reason: str  # for the log
    message: str = ""  # for the caller
    cause: Cause = Cause.HANG_UP  # which decides what becomes of a game that is open
    redial: bool = False  # a line that is able to may call again by itself


HUNG_UP = Ending("hung up", redial=True)
CRASHED = Ending("crashed", "Sorry, something went wrong. It is in the sysop's log.")


class CallEnded(Exception):
    """The console's `ending` says why."""


class Input:
    __slots__ = ("_output", "_waiter", "ending", "events", "listener")

    def __init__(self, events: deque[Key | Click], output: Output) -> None:
        self.events, self._output = events, output
        self.ending: Ending | None = None
        # A running game sets this. It is called on each nudge, in place of waking `wait`, and is
        # given a key directly when no other is waiting.
        self.listener: Callable[[Key | None], None] | None = None
        self._waiter: asyncio.Future[None] | None = None

    def add(self, event: Key | Click) -> None:
        if len(self.events) < TYPE_AHEAD:
            self.events.append(event)

    def nudge(self) -> None:
        if self.listener is not None:
            self.listener(None)
        elif self._waiter is not None and not self._waiter.done():
            self._waiter.set_result(None)

    async def wait(self, seconds: float | None = None) -> None:
        self._output.flush()
        loop = asyncio.get_running_loop()
        self._waiter = loop.create_future()
        timer = None if seconds is None else loop.call_later(seconds, self.nudge)
        try:
            await self._waiter
        finally:
            self._waiter = None
            if timer:
                timer.cancel()

    async def key(self, seconds: float | None = None) -> str:
        """The next key's name, or "" if the time passed or something else happened first."""
        event = await self.event(seconds)
        return event.name if isinstance(event, Key) else ""

    async def event(self, seconds: float | None = None) -> Key | Click | Command | None:
        """None if the time passed or a nudge came. In plain text it is a whole line, untrimmed."""
        while True:
            if self.events:
                # A paste takes turns with other callers, and a flood with the database's thread.
                await asyncio.sleep(_FLOOD_SECONDS if len(self.events) > _FLOOD_KEYS else 0)
            elif not self.ending:
                await self.wait(seconds)
            if not self.events:
                if self.ending:
                    raise CallEnded
                return None
            if event := self.heard(self.events.popleft()):
                return event

    def heard(self, event: Key | Click) -> Key | Click | Command | None:
        """What one of `events` comes to. In plain text, nothing until it ends a line."""
        if (narrator := self._output.narrator) is None:
            return event
        line = narrator.press(event.name) if isinstance(event, Key) else None
        if not self.events:
            self._output.flush()
        return None if line is None else Command(event.at, line)
