"""A clock that moves only when a test moves it."""

import secrets
from datetime import datetime

from door.base.clock import Clock

START = 1_800_014_400_000  # noon UTC on Friday 15 January 2027


class FakeClock(Clock):
    def __init__(self, now=START):
        self._now, self._steady = now, 0
        self._boot = secrets.token_hex(8)

    def now(self):
        return self._now

    def steady(self):
        return self._steady

    def boot(self):
        return self._boot

    def reboot(self, moment):
        """The machine comes up with this on its clock."""
        self._steady, self._boot = 0, secrets.token_hex(8)
        self.set(moment)

    def advance(self, milliseconds):
        self._now += milliseconds
        self._steady += milliseconds

    def set(self, moment):
        """Jump to milliseconds since 1970, or to "2027-01-15T12:00Z". `steady` stays put."""
        if isinstance(moment, str):
            moment = round(datetime.fromisoformat(moment).timestamp() * 1000)
        self._now = moment
