"""The meadow in its frame, wide and narrow, and the lines at its foot."""

import textwrap
from collections.abc import Callable, Sequence
from functools import cache, lru_cache

from door import kit
from door.kit import NARROW, Row, ink, marked, on
from games.hurkle.rules import LINES, MIDDLE, SIDE, Place

FRAME = kit.MAGENTA
SIDEBAR = 26
_TOP = 2
_LEFT, _NARROW_LEFT = 5, 3  # where the northwest square is drawn

Square = tuple[str, int, int]  # one or two glyphs, their colour and the ground's

CUT: Square = ("·", kit.DARK_GREY, kit.BLACK)
FOUND: Square = ("*", kit.YELLOW | kit.BLINK, kit.MAGENTA)
MISSED: Square = ("☻", kit.WHITE, kit.MAGENTA)
_GRASS: tuple[Square, ...] = (('"', kit.LIGHT_GREEN, kit.GREEN), ('"', kit.BLACK, kit.GREEN))


def grass(place: Place) -> Square:
    return _GRASS[sum(place) % 2]


@cache
def _cells(square: Square, narrow: bool) -> Row:
    """The spare cells are already white, so that the cursor changes glyphs only."""
    text, colour, ground = square
    side = ink(" ", kit.WHITE | on(ground))
    return side * (2 - len(text)) + ink(text, colour | on(ground)) + side * (not narrow)


@cache
def _frame(narrow: bool) -> tuple[Row, Row, Row]:
    if narrow:
        # Numbers of two digits would run together, so every other one is a dot.
        numbers = ink("".join(f"{x:2}" if x < 10 or x % 2 else " ·" for x in LINES), kit.CYAN)
        margin, west, east = 2, "═" * 14, "═" * 13
    else:
        numbers = ink("".join(f"{x:3}" for x in LINES), kit.CYAN)
        margin, west, east = _LEFT - 1, "═" * 21, "═" * 21
    top, bottom = (
        ink(f"{' ' * margin}{left}{west}", FRAME)
        + ink(f" {letter} ", kit.WHITE)
        + ink(east + right, FRAME)
        for left, letter, right in ("╔N╗", "╚S╝")
    )
    return kit.blank(margin + narrow) + numbers, top, bottom


def draw(square_at: Callable[[Place], Square], narrow: bool = False) -> list[Row]:
    numbers, top, bottom = _frame(narrow)
    rows = [numbers, top]
    for y in LINES:
        west, east = (ink(side, kit.WHITE) if y == MIDDLE[1] else ink("║", FRAME) for side in "WE")
        squares = b"".join(_cells(square_at((x, y)), narrow) for x in LINES)
        rows.append(ink(f"{y:2}" if narrow else f"{y:3} ", kit.CYAN) + west + squares + east)
    return [*rows, bottom]


def with_cursor(rows: list[Row], place: Place) -> list[Row]:
    shown, y, at = rows.copy(), _TOP + place[1] - 1, 2 * (_LEFT + 3 * (place[0] - 1))
    line = bytearray(rows[y])
    line[at + 4] = ord("]")
    if line[at] == ord(" "):  # not the first of two digits
        line[at] = ord("[")
    shown[y] = bytes(line)
    return shown


def with_narrow_cursor(rows: list[Row], place: Place) -> list[Row]:
    x, y = _NARROW_LEFT + 2 * (place[0] - 1), _TOP + place[1] - 1
    square = kit.plain(rows[y])[x : x + 2]
    return kit.overlay(rows, x, y, [ink(square.replace(" ", "►", 1), on(kit.GREY))])


def place_at(click: kit.Click) -> Place:
    column = (click.x - _NARROW_LEFT) // 2 if click.narrow else (click.x - _LEFT) // 3
    return column + 1, click.y - _TOP + 1


def beside(rows: Sequence[Row], sidebar: Sequence[Row]) -> list[Row]:
    return kit.overlay(rows, kit.WIDTH - SIDEBAR - 1, 0, sidebar)


def beside_narrow(rows: Sequence[Row], sidebar: Sequence[Row]) -> list[Row]:
    """Five cells are free."""
    return kit.overlay(rows, _NARROW_LEFT + 2 * SIDE + 1, 1, sidebar)


def prompt(cursor: Place, message: str) -> list[Row]:
    where = ink(f"Column {cursor[0]:<2}  Row {cursor[1]:<2}", kit.CYAN)
    return [kit.blank(_LEFT + 14) + where, b"", kit.centre(marked(message, kit.WHITE))]


def banner(won: bool, text: str, cells: int = kit.WIDTH) -> Row:
    ground = on(kit.GREEN if won else kit.BLUE)
    return kit.centre(ink(text, kit.WHITE | ground), cells, ground)


def ending(won: bool, headline: str, detail: str, next_step: str) -> list[Row]:
    lines = [kit.centre(ink(detail)), kit.centre(marked(next_step, kit.WHITE))]
    return [b"", *lines, banner(won, headline)]


def narrow_ending(won: bool, headline: str, detail: str, next_step: str) -> list[Row]:
    lines = [*textwrap.wrap(detail, NARROW - 2), ""][:2]
    rows = [*map(ink, lines), marked(next_step, kit.WHITE)]
    return [*(kit.centre(row, NARROW) for row in rows), banner(won, headline, NARROW)]


@lru_cache(maxsize=256)
def narrow_prompt(drawing: str, cursor: Place, message: str) -> tuple[Row, ...]:
    """A small picture, with the cursor's place and the message beside it."""
    lines = [marked(line, kit.WHITE) for line in textwrap.wrap(message, NARROW - 13)]
    lines = [ink(f"Column {cursor[0]:<2}  Row {cursor[1]}", kit.CYAN), *lines, b"", b""]
    return tuple(
        ink(" ") + kit.centre(row, 10) + ink("  ") + line
        for row, line in zip(kit.picture(drawing), lines, strict=False)
    )
