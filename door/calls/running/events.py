"""Where a game's events come from: the caller, the alarm and a shared table, in time's order."""

import asyncio

from msgspec.structs import replace

from door import kit
from door.calls.call import Call
from door.calls.running import key_help
from door.calls.running.screen import GameScreen


class EventSource:
    __slots__ = ("_alarm", "_call", "_console", "_screen", "_version", "_wake_at", "at")

    def __init__(self, call: Call, screen: GameScreen, table_version: int, at: int) -> None:
        self._call, self._console, self._screen = call, call.console, screen
        self.at = at  # the latest event's time
        self._version = table_version  # as the game last saw it
        self._wake_at: int | None = None
        self._alarm: asyncio.TimerHandle | None = None  # None once it has rung

    def lets_through(self, key: kit.Key) -> bool:
        """Whether this key can go straight to the game. If not, it is queued for `next`."""
        screen = self._screen
        diverted = self._console.narrator or screen.shows_keys or screen.talk or screen.arrival
        if diverted or key.name == key_help.KEY or key.at < self.at:
            self._console.events.append(key)
            return False
        self.at = key.at
        return True

    def next(self) -> kit.Event | None:
        events, table = self._console.events, self._call.table
        if table is not None and table.version != self._version:
            self._version = table.version
            return kit.TableChanged(self.next_time(), table.seen_by(self._call.player.id))
        if arrival := self._screen.arrival:
            self._screen.arrival = None
            return kit.Delayed(self.next_time(), *arrival)
        if (narrator := self._console.narrator) and narrator.unanswered:
            return None  # each command's reply is said before the next is taken
        while True:
            rung = self._alarm is None and self._wake_at
            if rung and not (events and events[0].at < rung) and not self._screen.pauses:
                self._wake_at, self.at = None, max(self.at, rung)
                return kit.Tick(self.next_time())
            if not events:
                return None
            if event := self._for_the_game(events.popleft()):
                if event.at < self.at:
                    return replace(event, at=self.at)
                self.at = event.at
                return event

    def _for_the_game(self, pressed: kit.Key | kit.Click) -> kit.Event | None:
        """Give the event that a key or click makes, if the game is to hear of it.

        It hears nothing of half a typed line, of table talk, or of the box of keys.
        """
        screen, event = self._screen, self._console.input.heard(pressed)
        if screen.shows_keys:
            paused, screen.shows_keys = screen.pauses, False
            if paused:
                self.set_alarm(None)
            return kit.Resumed(pressed.at, self.at) if paused else None
        if screen.talk and screen.talk.takes(event):
            return None
        if type(event) is kit.Command:
            return kit.Command(event.at, event.text.strip())
        return None if type(event) is kit.Key and screen.opens_keys(event) else event

    def next_time(self) -> int:
        """The time for the next event: that of the first waiting key, or else now."""
        events = self._console.events
        self.at = max(self.at, events[0].at if events else self._console.now())
        return self.at

    def set_alarm(self, at: int | None) -> None:
        if self._alarm:
            self._alarm.cancel()
        self._wake_at, self._alarm = at, None
        if at is not None:
            seconds = (at - self._console.now()) / 1000
            self._alarm = asyncio.get_running_loop().call_later(seconds, self._ring)

    def _ring(self) -> None:
        self._alarm = None
        if self._console.input.listener:
            self._console.nudge()
