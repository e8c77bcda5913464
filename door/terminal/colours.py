"""The codes that change one PC colour into another, for each kind of terminal."""

from collections.abc import Callable
from enum import Enum, auto
from functools import cache

from door.kit import BLINK, GREY

ANSI_ORDER = (0, 4, 2, 6, 1, 5, 3, 7)  # PC colours as ANSI numbers them, and the reverse
VGA = (
    "#000000", "#0000aa", "#00aa00", "#00aaaa", "#aa0000", "#aa00aa", "#aa5500", "#aaaaaa",
    "#555555", "#5555ff", "#55ff55", "#55ffff", "#ff5555", "#ff55ff", "#ffff55", "#ffffff",
)  # fmt: skip
BRIGHT, INK, BACKGROUND = 0x08, 0x0F, 0x70  # a colour's bits

Change = Callable[[int, int], bytes]


class Colouring(Enum):
    BBS = auto()  # bold is bright, and a reset gives grey on black
    BBS_ICE = auto()  # and it can be told that blink means a bright background
    UNKNOWN = auto()  # bold may be bright, and a reset may give black on white
    MODERN = auto()  # it has codes for bright colours, and bold is only a heavier letter

    @property
    def has_bright_backgrounds(self) -> bool:
        return self in (Colouring.BBS_ICE, Colouring.MODERN)

    def changer(self, ice: bool = False) -> Change:
        """With `ice`, the blink bit stands for a bright background."""
        if self is Colouring.MODERN:
            return _modern_ice_change if ice else _modern_change
        return _spelt_out_change if self is Colouring.UNKNOWN else colour_change


@cache
def colour_change(old: int, new: int) -> bytes:
    return _by_bold(old, new, after_reset=GREY)


@cache
def _spelt_out_change(old: int, new: int) -> bytes:
    return _by_bold(old, new, after_reset=~new & (GREY | BACKGROUND))  # so both are sent again


def _by_bold(old: int, new: int, after_reset: int) -> bytes:
    codes = []
    if old & ~new & (BRIGHT | BLINK):  # these can only be reset
        codes, old = [0], after_reset
    codes += [code for bit, code in ((BRIGHT, 1), (BLINK, 5)) if new & ~old & bit]
    if (old ^ new) & 7:
        codes.append(30 + ANSI_ORDER[new & 7])
    if (old ^ new) & BACKGROUND:
        codes.append(40 + ANSI_ORDER[new >> 4 & 7])
    return _selecting(codes)


@cache
def _modern_change(old: int, new: int) -> bytes:
    blinking = [5 if new & BLINK else 25] if (old ^ new) & BLINK else []
    return _selecting(blinking + _sixteen(old & ~BLINK, new & ~BLINK))


@cache
def _modern_ice_change(old: int, new: int) -> bytes:
    return _selecting(_sixteen(old, new))


def _sixteen(old: int, new: int) -> list[int]:
    """Codes 30 and 40 begin the dark inks and backgrounds. The bright ones are 60 higher."""
    halves = ((30, old & 15, new & 15), (40, old >> 4, new >> 4))
    return [
        base + ANSI_ORDER[to & 7] + (60 if to & BRIGHT else 0)
        for base, was, to in halves
        if was != to
    ]


def _selecting(codes: list[int]) -> bytes:
    return b"\x1b[%sm" % ";".join(map(str, codes)).encode() if codes else b""
