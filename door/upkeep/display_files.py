"""Rows as the bytes that a board shows its callers, with no code in them that it would obey."""

from collections.abc import Sequence

from door.kit import GREY, WIDTH, Row
from door.kit.screen import SAFE_CODES
from door.terminal.colours import colour_change
from door.terminal.petscii import codes
from door.terminal.petscii.cells import BLANK, Cell
from door.terminal.petscii.painter import Pen
from door.terminal.petscii.reduction import reduced
from door.terminal.row_changes import full_width, inked_width

# Boards obey or expand these bytes in a display file. They are replaced last of all, since the
# stand-in for an unsafe character can be one of them.
_CODES = bytes(range(0x20)) + b"|@\x7f\xff"
_HARMLESS = SAFE_CODES.translate(bytes.maketrans(_CODES, b"_" * len(_CODES)))


def as_text(rows: Sequence[Row]) -> bytes:
    return b"".join(_glyphs(row).rstrip(b" ") + b"\r\n" for row in rows)


def as_ansi(rows: Sequence[Row]) -> bytes:
    """Use colour codes only, and reset them at each line's end, where a board may prompt."""
    return b"\x1b[0m" + b"".join(map(_ansi_line, rows))


def as_petscii(rows: Sequence[Row]) -> bytes:
    """Encode narrow rows. Each line sets its own colours, as a board's prompt may precede it."""
    lines = map(_petscii_line, reduced([*map(_harmless, rows)]))
    return codes.SMALL_LETTERS + b"".join(lines) + bytes((codes.LIGHT_GREY,))


def _ansi_line(row: Row) -> bytes:
    out, colour, inked = bytearray(), GREY, inked_width(full_width(row))
    for glyph, wanted in zip(_glyphs(row)[:inked], row[1::2], strict=False):
        out += colour_change(colour, wanted) + bytes((glyph,))
        colour = wanted
    return bytes(out + b"\x1b[0m\r\n")


def _petscii_line(cells: tuple[Cell, ...]) -> bytes:
    inked = max((x + 1 for x, cell in enumerate(cells) if cell != BLANK), default=0)
    written = b"".join(map(Pen().write, cells[:inked]))
    return bytes((codes.LIGHT_GREY,)) + written + codes.NEW_LINE


def _glyphs(row: Row) -> bytes:
    return row[: 2 * WIDTH : 2].translate(_HARMLESS)


def _harmless(row: Row) -> Row:
    cells = bytearray(row)
    cells[::2] = _glyphs(row)
    return bytes(cells)
