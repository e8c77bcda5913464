"""What the measured callers type, and the repaint that answers each key."""

import itertools
import re
import time
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from benchmarks.speed.stage import PASSWORD
from games.heartbreaker.rules import COUNTDOWN

# A repaint is known by the rows that it addresses, which a tick of the clock leaves alone.
KEY_BAR = re.compile(rb"\x1b\[24;\d+H")
_FIELD = re.compile(rb"\x1b\[(?:[2-9]|1[0-8]);\d+H")
_BRIDGE = re.compile(rb"\x1b\[(?:[3-5]|24);\d+H")
_DOWN_AND_UP = (b"\x1b[B", b"\x1b[A")
_COUNTDOWN_SECONDS = COUNTDOWN / 1000 + 0.25  # and half a beat to spare
PROBE_REPLIES = b"\x1b[24;80R\x1b[1;2R"  # a UTF-8 terminal, the costlier kind


class Press(NamedTuple):
    keys: bytes
    answer: re.Pattern[bytes] | None  # None is a beat with no key
    ends_game: bool = False


BOOBY_TRAPS_PAGE, HEARTBREAKERS_PAGE = Press(b"1", KEY_BAR), Press(b"3", KEY_BAR)
READING = 30  # seconds between the keys of a caller in the menus


def logging_in(number: int) -> list[Press]:
    return [
        Press(b"", re.compile(rb"\[6n")),
        Press(PROBE_REPLIES, re.compile(rb"Handle")),
        Press(f"Caller{number}\r{PASSWORD}\r".encode(), re.compile(rb"Lobby")),
    ]


def booby_trap(lengths: Iterator[int]) -> Iterator[Press]:
    """Games that start with a flag, move the cursor about, and end with a quit that is scored."""
    yield Press(b"p", KEY_BAR)
    for length in lengths:
        yield Press(b"m", _FIELD)
        for key in itertools.islice(itertools.cycle(b"66624448"), length):
            yield Press(bytes((key,)), _FIELD)
        yield Press(b"q", KEY_BAR)
        yield Press(b"y", KEY_BAR, ends_game=True)
        yield Press(b"y", KEY_BAR)


def heartbreaker(lengths: Iterator[int], cut_short: list[bool]) -> Iterator[Press]:
    """`cut_short` fills when the key bar changes, which in play means that Cupid has won."""
    for length in lengths:
        yield Press(b"p", KEY_BAR)
        yield from (Press(key, KEY_BAR) for key in (b"\r", b" ", b"n", b"1", b"n"))
        yield Press(b"\r", KEY_BAR)
        yield from _waiting(_COUNTDOWN_SECONDS)
        cut_short.clear()
        for key in itertools.islice(itertools.cycle(b"lllljj"), length):
            if not cut_short:
                yield Press(bytes((key,)), _BRIDGE)
        # In play Q asks first, and after an ending it just leaves.
        yield Press(b"q" if cut_short else b"qy", KEY_BAR, ends_game=True)


def _waiting(seconds: float) -> Iterator[Press]:
    """By the clock, since late beats come in a bunch, and a step in the countdown draws nothing."""
    until = time.monotonic() + seconds
    while time.monotonic() < until:
        yield Press(b"", None)


def browsing(random: Random) -> Iterator[Press]:
    """In the lobby, half of whose keys move its cursor and half open a screen, which Q leaves."""
    arrows = _DOWN_AND_UP
    while True:
        if random.random() < 0.5:
            yield from (Press(key, _FIELD) for key in arrows)
        else:
            key = bytes((random.choice(b"12345sw"),))
            if key.isdigit():  # on the last row, Down would change nothing and get no answer
                arrows = _DOWN_AND_UP[::-1]
            yield Press(key, KEY_BAR)
            yield Press(b"q", KEY_BAR)


def game_lengths(random: Random) -> Iterator[int]:
    """In keys: 10 to 110 seconds. The first is cut at random, as if joined midway."""
    yield random.randrange(1, 220)
    while True:
        yield random.randrange(20, 220)
