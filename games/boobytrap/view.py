"""The field as rows of tiles: in play, opened at the end, and as logic saw it."""

from functools import cache

from msgspec import Struct

from door import kit
from door.kit import Row, ink, on
from games.boobytrap.grid import COLUMNS, FIRST_ROW, ROWS
from games.boobytrap.rules import Field

FIELD_HEIGHT = 2 * ROWS + 1

# A tile's face, the mark on it (faint, so that the cursor stands out), and its front edge.
SQUARE_COLOURS = (
    (kit.GREEN, kit.BLACK, kit.BROWN),
    (kit.BLUE, kit.LIGHT_BLUE, kit.LIGHT_BLUE),
    (kit.MAGENTA, kit.BLACK, kit.PINK),
)
NUMBER_COLOURS = (
    (kit.LIGHT_CYAN, kit.LIGHT_GREEN, kit.LIGHT_RED, kit.PINK, kit.YELLOW, *[kit.WHITE] * 3),
    (kit.YELLOW,) * 8,
    (kit.WHITE,) * 8,
    (kit.LIGHT_GREEN,) * 8,
)

Tile = tuple[Row, Row]  # a square's three cells, and the three of the rule under it

_RULE = kit.DARK_GREY
_FLAT = ink("───", _RULE)


def _tile(text: str, colour: int, face: int, edge: int) -> Tile:
    return ink(text, colour | on(face)), ink("▀▀▀", edge)


def _cursor_ready(glyph: str, colour: int, face: int) -> Row:
    """A square whose side cells are already white, so the cursor changes two glyphs only."""
    side = kit.blank(1, kit.WHITE | on(face))
    return side + ink(glyph, colour | on(face)) + side


TRAP = _tile("BT ", kit.YELLOW, kit.RED, kit.RED)
TRIPPED = _tile("BT!", kit.WHITE | kit.BLINK, kit.BROWN, kit.YELLOW)
RIGHT_FLAG = _tile("FBT", kit.WHITE, kit.GREEN, kit.GREEN)
WRONG_FLAG = _tile("NBT", kit.WHITE, kit.MAGENTA, kit.MAGENTA)
PROVED_SAFE = _tile("OK ", kit.BLACK, kit.CYAN, kit.CYAN)
_FLAG = _cursor_ready("►", kit.YELLOW, kit.RED), ink("▀▀▀", kit.RED)


class Tiles(Struct, frozen=True):
    covered: Tile
    promised: Tile
    numbers: tuple[Tile, ...]


@cache
def tiles(squares: int, numbers: int) -> Tiles:
    """The tiles in a caller's chosen colours."""
    face, mark, edge = SQUARE_COLOURS[squares % len(SQUARE_COLOURS)]
    colours = (kit.WHITE, *NUMBER_COLOURS[numbers % len(NUMBER_COLOURS)])
    return Tiles(
        (_cursor_ready("·", mark, face), ink("▀▀▀", edge)),
        (_cursor_ready("♦", kit.YELLOW, face), ink("▀▀▀", edge)),
        tuple(
            (_cursor_ready(glyph, colour, kit.BLACK), _FLAT)
            for glyph, colour in zip(" 12345678", colours, strict=True)
        ),
    )


Marks = tuple[tuple[int, Tile], ...]  # sets of squares and their tiles; the first match is drawn


def in_play(field: Field, look: Tiles, promised: int = 0) -> Marks:
    covered = ~field.cleared
    return (field.flags, _FLAG), (promised & covered, look.promised), (covered, look.covered)


def sealed(field: Field, look: Tiles) -> Marks:
    """A lost field that gives away nothing but the trap that went off."""
    return (field.tripped, TRIPPED), *in_play(field, look)


def opened(field: Field) -> Marks:
    return (
        (field.tripped, TRIPPED),
        (field.flags & field.traps, RIGHT_FLAG),
        (field.flags, WRONG_FLAG),
        (field.traps, TRAP),
    )


def _line(left: str, joint: str, right: str, pieces: list[Row]) -> Row:
    return ink(" " + left, _RULE) + ink(joint, _RULE).join(pieces) + ink(right, _RULE)


def draw_field(rows: list[Row], field: Field, look: Tiles, marks: Marks, changed: int = -1) -> None:
    """Redraw the rows that hold a changed square. Unmarked squares show their numbers."""
    for row in range(ROWS):
        first = row * COLUMNS
        if not changed >> first & FIRST_ROW:
            continue
        here = [(mask >> first & FIRST_ROW, tile) for mask, tile in marks]
        faces, edges = [], []
        for column in range(COLUMNS):
            for mask, mark in here:
                if mask >> column & 1:
                    face, edge = mark
                    break
            else:
                face, edge = look.numbers[field.number(first + column)]
            faces.append(face)
            edges.append(edge)
        left, joint, right = "├┼┤" if row < ROWS - 1 else "└┴┘"
        rows[2 * row + 1] = _line("│", "│", "│", faces)
        rows[2 * row + 2] = _line(left, joint, right, edges)


def empty_field() -> list[Row]:
    """Rows for `draw_field` to fill."""
    return [_line("┌", "┬", "┐", [_FLAT] * COLUMNS), *[b""] * (FIELD_HEIGHT - 1)]


def with_cursor(rows: list[Row], square: int) -> list[Row]:
    row, column = divmod(square, COLUMNS)
    y, at = 2 * row + 1, 8 * column + 4
    line, shown = rows[y], rows.copy()
    shown[y] = b"%b[%b]%b" % (line[:at], line[at + 1 : at + 4], line[at + 5 :])
    return shown


def square_at(x: int, y: int) -> int | None:
    """The square under the mouse. A tile's front edge counts; an upright rule does not."""
    (column, across), row = divmod(x - 2, 4), (y - 1) // 2
    inside = 0 <= column < COLUMNS and 0 <= row < ROWS and across < 3
    return row * COLUMNS + column if inside else None
