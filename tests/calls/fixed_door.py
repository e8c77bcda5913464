"""The `trapdoor` command with every deal from one seed, and a clock that SIGUSR1 moves on."""

import secrets
import signal
import sys

from door.base.clock import MINUTE, Clock
from door.sysop.cli import main


def _skip_a_minute(*_):
    steady = Clock.steady
    Clock.steady = lambda clock: steady(clock) + MINUTE


if __name__ == "__main__":
    secrets.randbits = lambda _: int(sys.argv[1])
    signal.signal(signal.SIGUSR1, _skip_a_minute)
    main(sys.argv[2:])
