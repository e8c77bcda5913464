"""The time, in milliseconds. Tests put their own clock in its place."""

import socket
import time
from contextlib import suppress
from functools import cache
from pathlib import Path

SECOND = 1000
MINUTE = 60 * SECOND
HOUR = 60 * MINUTE
DAY = 24 * HOUR


class Clock:
    def now(self) -> int:
        """The time since 1970. It jumps when the machine's clock is set."""
        return time.time_ns() // 1_000_000

    def steady(self) -> int:
        """The time since some fixed moment. It never jumps."""
        return time.monotonic_ns() // 1_000_000

    def boot(self) -> str:
        """A name that is the same for all clocks whose `steady` counts from the same moment."""
        return _boot()


@cache
def _boot() -> str:
    with suppress(OSError):
        return Path("/proc/sys/kernel/random/boot_id").read_text().strip()
    return socket.gethostname()
