"""The field as rows of tiles, four cells to a square."""

from collections.abc import Mapping
from functools import cache

from door import kit
from door.kit import Row, ink, on
from games.boobytrap.field import Field
from games.boobytrap.grid import COLUMNS, FIRST_ROW, ROWS

# A covered tile's face and its front edge.
SQUARE_COLOURS = ((kit.GREEN, kit.BROWN), (kit.BLUE, kit.LIGHT_BLUE), (kit.MAGENTA, kit.PINK))
NUMBER_COLOURS = (
    (kit.LIGHT_CYAN, kit.LIGHT_GREEN, kit.LIGHT_RED, kit.PINK, kit.YELLOW, *[kit.WHITE] * 3),
    (kit.YELLOW,) * 8,
    (kit.WHITE,) * 8,
    (kit.LIGHT_GREEN,) * 8,
)
CONFETTI = {"confetti 0": kit.YELLOW, "confetti 1": kit.PINK, "confetti 2": kit.LIGHT_CYAN}
# The colours of each mark on a finished field: its letters, its face and its front edge.
ENDINGS = {
    "trap": (kit.YELLOW, kit.RED, kit.RED),
    "tripped": (kit.WHITE | kit.BLINK, kit.BROWN, kit.YELLOW),
    "right flag": (kit.WHITE, kit.GREEN, kit.GREEN),
    "wrong flag": (kit.WHITE, kit.MAGENTA, kit.MAGENTA),
    "proved safe": (kit.BLACK, kit.CYAN, kit.CYAN),
    "gilded": (kit.YELLOW, kit.BROWN, kit.YELLOW),
}
LIT = kit.BLACK | on(kit.GREY)  # a number that a step of the solution reads
_LABELS = ("BT ", "BT!", "FBT", "NBT", "OK ", "FBT")  # one for each of `ENDINGS`, in its order

Tile = tuple[Row, Row]  # a square's two rows, with the rule or gap to its right
Tiles = Mapping[str | int, Tile]  # by a mark's name, or a cleared square's number
Marks = tuple[tuple[int, str], ...]  # sets of squares and their marks; the first match is drawn

# The glyphs that stand on either side of the cursor's square, and of those that its number counts.
CURSOR, POINTERS = "[]".encode("cp437"), "»«".encode("cp437")

_RULE = kit.DARK_GREY


def number_colours(choice: int) -> list[tuple[int, str, int]]:
    """Each number, with its glyph and its colour."""
    colours = (kit.WHITE, *NUMBER_COLOURS[choice % len(NUMBER_COLOURS)])
    return list(zip(range(9), " 12345678", colours, strict=True))


def _cursor_ready(glyph: str, colour: int, face: int) -> Row:
    """A square whose side cells are already white, so the cursor changes two glyphs only."""
    side = kit.blank(1, kit.WHITE | on(face))
    return side + ink(glyph, colour | on(face)) + side


def _raised(top: Row, face: int, edge: int) -> Tile:
    """The gap is drawn in the tile's own colours, so a run of tiles needs no change of colour."""
    return top + ink("█", kit.BLACK | on(face)), ink("▀▀▀ ", edge)


def _flat(glyph: str, colour: int) -> Tile:
    return _cursor_ready(glyph, colour, kit.BLACK) + ink("│", _RULE), ink("───┼", _RULE)


@cache
def tiles(square_colours: int, numbers: int) -> Tiles:
    """The tiles in a caller's chosen colours."""
    face, edge = SQUARE_COLOURS[square_colours % len(SQUARE_COLOURS)]
    pole = ink("─", _RULE) + ink("▌", kit.WHITE) + ink("─┼", _RULE)
    made: dict[str | int, Tile] = {
        "covered": _raised(_cursor_ready("·", kit.BLACK, face), face, edge),
        "promised": _raised(_cursor_ready("♦", kit.YELLOW, face), face, edge),
        "flag": (_flat("►", kit.LIGHT_RED)[0], pole),
        "smudged": _flat("?", kit.GREY),
    }
    made |= {number: _flat(glyph, colour) for number, glyph, colour in number_colours(numbers)}
    for number in range(9):
        made[f"lit {number}"] = _raised(ink(f"({number})", LIT), kit.GREY, kit.GREY)
    made |= {name: _flat("∙", colour) for name, colour in CONFETTI.items()}
    for label, (name, (colour, face, edge)) in zip(_LABELS, ENDINGS.items(), strict=True):
        made[name] = _raised(ink(label, colour | on(face)), face, edge)
    return made


def row_of(field: Field, look: Tiles, marks: Marks, row: int) -> Tile:
    """One row of squares. Those with no mark show their numbers."""
    first = row * COLUMNS
    here = [(part, look[name]) for mask, name in marks if (part := mask >> first & FIRST_ROW)]
    faces, edges = [], []
    for column in range(COLUMNS):
        for mask, tile in here:
            if mask >> column & 1:
                face, edge = tile
                break
        else:
            face, edge = look[field.number(first + column)]
        faces.append(face)
        edges.append(edge)
    return b"".join(faces), b"".join(edges)


TOP_RULE = ink(" ┌" + "┬".join(["───"] * COLUMNS) + "┐", _RULE)


def framed(is_last: bool, faces: Row, edges: Row) -> Tile:
    """A row of squares inside the field's border, which the last row closes."""
    left, right = "├┤"
    if is_last:
        left, right, edges = "└", "┘", edges.replace(ink("┼", _RULE), ink("┴", _RULE))
    return (
        ink(" │", _RULE) + faces[:-2] + ink("│", _RULE),
        ink(" " + left, _RULE) + edges[:-2] + ink(right, _RULE),
    )


def bracket(rows: list[Row], square: int, glyphs: bytes) -> None:
    """Put a glyph on either side of a square, in the colours that are already there."""
    row, column = divmod(square, COLUMNS)
    y, at = 2 * row + 1, 8 * column + 4
    line = bytearray(rows[y])
    line[at], line[at + 4] = glyphs
    rows[y] = bytes(line)


def square_at(click: kit.Click) -> int | None:
    """The square under the mouse. A tile's front edge is part of it, but an upright rule is not."""
    column, across = divmod(click.x - 1, 2) if click.narrow else divmod(click.x - 2, 4)
    row = (click.y - 1) // 2
    inside = 0 <= column < COLUMNS and 0 <= row < ROWS and across < 3
    return row * COLUMNS + column if inside else None
