"""Timers that ring together. A crowd's like work costs far less in a row than spread out."""

import asyncio
import logging
from collections.abc import Callable

log = logging.getLogger(__name__)


class Alarm:
    __slots__ = ("action",)

    def __init__(self, action: Callable[[], object]) -> None:
        self.action: Callable[[], object] | None = action

    def cancel(self) -> None:
        self.action = None


class Beats:
    """All that falls on one beat shares one of the loop's timers, which are slow to sort."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self._due: dict[float, list[Alarm]] = {}

    def after(self, seconds: float, action: Callable[[], object]) -> Alarm:
        """After these seconds, and at most one beat more."""
        loop = asyncio.get_running_loop()
        at = -(-(loop.time() + seconds) // self.seconds) * self.seconds
        if (alarms := self._due.get(at)) is None:
            alarms = self._due[at] = []
            loop.call_at(at, self._ring, at)
        alarms.append(alarm := Alarm(action))
        return alarm

    def _ring(self, at: float) -> None:
        for alarm in self._due.pop(at):
            try:
                if alarm.action:
                    alarm.action()
            except Exception:
                log.exception("an alarm failed")
