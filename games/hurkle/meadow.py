"""The meadow in its frame, wide and narrow, and the lines at its foot."""

import textwrap
from collections.abc import Callable, Sequence
from functools import cache

from msgspec import Struct

from door import kit
from door.kit import NARROW, Row, ink, marked, on
from games.hurkle.rules import LEFT, LINES, MIDDLE, NARROW_LEFT, SIDE, TOP, Place
from games.hurkle.seeking import Notes

FRAME = kit.MAGENTA
SIDEBAR = 26
ANSWERS = "[Y] Yes  [N] No"

Square = tuple[str, int, int]  # one or two glyphs, their colour and the ground's

CUT: Square = ("·", kit.DARK_GREY, kit.BLACK)
FOUND: Square = ("*", kit.YELLOW | kit.BLINK, kit.MAGENTA)
CAUGHT: Square = ("*", kit.YELLOW, kit.MAGENTA)
RING: Square = ("o", kit.YELLOW, kit.BROWN)
MISSED: Square = ("☻", kit.WHITE, kit.MAGENTA)
_GRASS: tuple[Square, ...] = (('"', kit.LIGHT_GREEN, kit.GREEN), ('"', kit.BLACK, kit.GREEN))


class Ending(Struct, frozen=True):
    """What is said under the meadow when a game is over."""

    won: bool
    headline: str
    detail: str
    next_step: str = ""


def grass(place: Place) -> Square:
    return _GRASS[sum(place) % 2]


def clue(steps: int, is_lit: bool, is_open: bool) -> Square:
    if is_lit:
        return str(steps), kit.WHITE, kit.RED
    return str(steps), kit.YELLOW if is_open else kit.GREY, kit.BLUE


def noted(ground: Square, square: int, notes: Notes) -> Square:
    if square & notes.maybe:
        return "?", kit.WHITE, kit.CYAN if ground in _GRASS else ground[2]
    return ("x", kit.BLACK, ground[2]) if square & notes.ruled_out else ground


def listed_clue(place: Place, steps: int, is_lit: bool, is_open: bool) -> Row:
    """A clue's place and distance, with ► if its ring is lit, and √ if a find explains it."""
    told = ink(f"{steps:2} ", kit.YELLOW) if is_open else ink(f"{steps:2}√", kit.CYAN)
    if not steps:
        told = ink(" ") + ink("*", kit.YELLOW | on(kit.MAGENTA)) + ink(" ")
    where = ink(f"{place[0]:2},{place[1]:<2} ", kit.WHITE if is_lit else kit.GREY)
    return ink("►" if is_lit else " ", kit.LIGHT_RED) + where + told


def in_two_columns(entries: Sequence[Row], height: int) -> list[Row]:
    filled = [*entries, *[b""] * (2 * height - len(entries))]
    return [kit.pad(filled[at], 11) + filled[height + at] for at in range(height)]


@cache
def _cells(square: Square, narrow: bool) -> Row:
    """A square's cells. The spare ones are already white, so the cursor changes only glyphs."""
    text, colour, ground = square
    side = ink(" ", kit.WHITE | on(ground))
    cells = side * (2 - len(text)) + ink(text, colour | on(ground))
    return cells if narrow else cells + side


def _frame(narrow: bool) -> tuple[Row, Row, Row]:
    if narrow:
        # Numbers of two digits would run together, so every other one is a dot.
        numbers = ink("".join(f"{x:2}" if x < 10 or x % 2 else " ·" for x in LINES), kit.CYAN)
        margin, west, east = 2, "═" * 14, "═" * 13
    else:
        numbers = ink("".join(f"{x:3}" for x in LINES), kit.CYAN)
        margin, west, east = LEFT - 1, "═" * 21, "═" * 21
    top, bottom = (
        ink(f"{' ' * margin}{left}{west}", FRAME)
        + ink(f" {letter} ", kit.WHITE)
        + ink(east + right, FRAME)
        for left, letter, right in ("╔N╗", "╚S╝")
    )
    return kit.blank(NARROW_LEFT if narrow else margin) + numbers, top, bottom


def draw(square_at: Callable[[Place], Square], narrow: bool = False) -> list[Row]:
    """The framed meadow, with each square as `square_at` gives it."""
    numbers, top, bottom = _frame(narrow)
    rows = [numbers, top]
    for y in LINES:
        west, east = (ink(side, kit.WHITE) if y == MIDDLE[1] else ink("║", FRAME) for side in "WE")
        squares = b"".join(_cells(square_at((x, y)), narrow) for x in LINES)
        rows.append(ink(f"{y:2}" if narrow else f"{y:3} ", kit.CYAN) + west + squares + east)
    return [*rows, bottom]


def with_cursor(rows: list[Row], place: Place) -> list[Row]:
    shown, y, at = rows.copy(), TOP + place[1] - 1, 2 * (LEFT + 3 * (place[0] - 1))
    line = bytearray(rows[y])
    line[at + 4] = ord("]")
    if line[at] == ord(" "):  # not the first of two digits
        line[at] = ord("[")
    shown[y] = bytes(line)
    return shown


def with_narrow_cursor(rows: list[Row], place: Place) -> list[Row]:
    x, y = NARROW_LEFT + 2 * (place[0] - 1), TOP + place[1] - 1
    square = kit.plain(rows[y])[x : x + 2]
    return kit.overlay(rows, x, y, [ink(square.replace(" ", "►", 1), on(kit.GREY))])


def beside(rows: Sequence[Row], sidebar: Sequence[Row]) -> list[Row]:
    return kit.overlay(rows, kit.WIDTH - SIDEBAR - 1, 0, sidebar)


def beside_narrow(rows: Sequence[Row], sidebar: Sequence[Row]) -> list[Row]:
    """Put a sidebar of five cells beside the narrow meadow."""
    return kit.overlay(rows, NARROW_LEFT + 2 * SIDE + 1, 1, sidebar)


def prompt(cursor: Place, message: str) -> list[Row]:
    where = ink(f"Column {cursor[0]:<2}  Row {cursor[1]:<2}", kit.CYAN)
    return [kit.blank(LEFT + 14) + where, b"", kit.centre(marked(message, kit.WHITE))]


def _banner(said: Ending, cells: int) -> Row:
    ground = on(kit.GREEN if said.won else kit.BLUE)
    return kit.centre(ink(said.headline, kit.WHITE | ground), cells, ground)


def ending(said: Ending) -> list[Row]:
    lines = [kit.centre(ink(said.detail)), kit.centre(marked(said.next_step, kit.WHITE))]
    return [b"", *lines, _banner(said, kit.WIDTH)]


def narrow_ending(said: Ending) -> list[Row]:
    lines = [*textwrap.wrap(said.detail, NARROW - 2), ""][:2]
    rows = [*map(ink, lines), marked(said.next_step, kit.WHITE)]
    return [*(kit.centre(row, NARROW) for row in rows), _banner(said, NARROW)]


def narrow_lines(text: str, colour: int) -> list[Row]:
    return [kit.centre(marked(line, colour), NARROW) for line in textwrap.wrap(text, NARROW - 2)]


def narrow_prompt(drawing: str, cursor: Place, message: str) -> tuple[Row, ...]:
    """A small picture, with the cursor's place and the message beside it."""
    lines = [marked(line, kit.WHITE) for line in textwrap.wrap(message, NARROW - 13)]
    lines = [ink(f"Column {cursor[0]:<2}  Row {cursor[1]}", kit.CYAN), *lines, b"", b""]
    return tuple(
        ink(" ") + kit.centre(row, 10) + ink("  ") + line
        for row, line in zip(kit.picture(drawing), lines, strict=False)
    )
