"""What differs between two rows, and the codes that turn one into the other."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import count, groupby

from door.kit import WIDTH, Row, blank
from door.terminal.colours import INK, Change
from door.terminal.moves import forward

BLANK_ROW = blank(WIDTH)
_ROW_BYTES = len(BLANK_ROW)
_FORWARD = [forward(cells) for cells in range(WIDTH + 1)]
_SHORT_GAP = 3  # this many spaces are shorter than the code that steps over them


class Glyphs(list[bytes]):
    """What one kind of terminal is sent for each code. There is one of these for each kind."""

    __hash__ = object.__hash__  # type: ignore[assignment]


def full_width(row: Row) -> Row:
    return row if len(row) == _ROW_BYTES else (row + BLANK_ROW)[:_ROW_BYTES]


@lru_cache(maxsize=1024)  # the recorder asks what the painter has just asked, and clocks repeat
def difference(old: Row, new: Row) -> tuple[int, int, Row, Row]:
    """The first cell that differs, the one after the last, and that stretch of each row."""
    old, new = full_width(old), full_width(new)
    bits = int.from_bytes(old, "little") ^ int.from_bytes(new, "little")
    if not bits:
        return 0, 0, b"", b""
    start, stop = ((bits & -bits).bit_length() - 1) >> 4, (bits.bit_length() + 15) >> 4
    return start, stop, old[2 * start : 2 * stop], new[2 * start : 2 * stop]


def inked_width(row: Row) -> int:
    """The cells up to the blank end of a row."""
    return difference(row, BLANK_ROW)[1]


def empty_before(row: Row, x: int) -> int:
    """How many cells just before this one are spaces on black."""
    row, start = full_width(row), x
    while start and row[2 * start - 2] == 0x20 and row[2 * start - 1] <= INK:
        start -= 1
    return x - start


@lru_cache(maxsize=2048)  # all callers get the same menus, cursors and clocks
def codes_between(
    old: Row, new: Row, colour: int, glyphs: Glyphs, change: Change, background: int, repeats: bool
) -> tuple[int, int, bytes, int]:
    """For the same stretch of two rows, on a terminal that is set to `colour`.

    Gives the cells at which the codes begin and end, the codes, and the colour that they leave.
    """
    out: list[bytes] = []
    first = at = -1
    cells = zip(count(), old[::2], old[1::2], new[::2], new[1::2], strict=False)
    for x, old_glyph, old_colour, glyph, wanted in cells:
        if glyph == old_glyph and wanted == old_colour:
            continue
        if glyph == 0x20:  # only its background shows
            if old_glyph == 0x20 and not (old_colour ^ wanted) & background:
                continue
            wanted = colour & ~background | wanted & background
        if at < 0:
            first = x
        elif gap := x - at:
            if gap == 1 and new[2 * at + 1] == colour:
                out.append(glyphs[new[2 * at]])  # shorter than stepping over it
            elif gap <= _SHORT_GAP and new[2 * at : 2 * x] == blank(gap, colour):
                out.append(b" " * gap)
            else:
                out.append(_FORWARD[gap])
        if wanted != colour:
            out.append(change(colour, wanted))
            colour = wanted
        out.append(glyphs[glyph])
        at = x + 1
    return first, at, b"".join(_repeated(out) if repeats else out), colour


def _repeated(codes: list[bytes]) -> Iterator[bytes]:
    """CP437's pictures are control codes to some terminals, so those are always sent."""
    for code, run in groupby(codes):
        more = len([*run]) - 1
        rest = code * more
        yield code + (min(rest, b"\x1b[%db" % more, key=len) if code >= b" " else rest)
