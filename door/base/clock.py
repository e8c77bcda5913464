"""The time, in milliseconds. Tests put their own clock in its place."""

import time

SECOND = 1000
MINUTE = 60 * SECOND
HOUR = 60 * MINUTE
DAY = 24 * HOUR


class Clock:
    def now(self) -> int:
        """Since 1970. It jumps when the machine's clock is set."""
        return time.time_ns() // 1_000_000

    def steady(self) -> int:
        """Since any moment. It never jumps."""
        return time.monotonic_ns() // 1_000_000
