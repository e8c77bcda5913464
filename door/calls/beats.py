"""Timers that ring together. A crowd's like work costs far less in a row than spread out."""

import asyncio

from door.base.spare_time import Action, in_spare_time


class Alarm:
    __slots__ = ("_action",)

    def __init__(self, action: Action) -> None:
        self._action: Action | None = action

    def cancel(self) -> None:
        self._action = None

    def ring(self) -> None:
        if self._action:
            self._action()


class Beats:
    """All that falls on one beat shares one of the loop's timers, which are slow to sort."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self._due: dict[float, list[Alarm]] = {}

    def after(self, seconds: float, action: Action) -> Alarm:
        """After these seconds, at the next beat, and once the keys that are in are answered."""
        loop = asyncio.get_running_loop()
        at = -(-(loop.time() + seconds) // self.seconds) * self.seconds
        if (alarms := self._due.get(at)) is None:
            alarms = self._due[at] = []
            loop.call_at(at, self._ring, at)
        alarms.append(alarm := Alarm(action))
        return alarm

    def _ring(self, at: float) -> None:
        in_spare_time([alarm.ring for alarm in self._due.pop(at)])
