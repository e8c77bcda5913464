"""Turns each screen into the few bytes that change the last one into it.

It keeps to what every terminal draws alike: 79 columns, so nothing wraps or scrolls; no form feeds
or partial screen erases; and line feeds only on a slow line, above the last row.
"""

import re
from collections.abc import Sequence

from door.kit import BLINK, GREY, Row, spelling
from door.kit.screen import GLYPHS, SAFE_CODES
from door.terminal.colours import BACKGROUND, INK, Colouring
from door.terminal.displays import ROWS
from door.terminal.ice import without_ice
from door.terminal.moves import Point, shortest_move
from door.terminal.row_changes import (
    BLANK_ROW,
    Glyphs,
    codes_between,
    difference,
    empty_before,
    full_width,
    inked_width,
)

BELL = b"\x07"
RESTORE = b"\x1b[0m\x1b[?25h"

_FRAME, _PAGE = (0, ROWS - 1), tuple(range(1, ROWS - 1))
_CLEAR = b"\x1b[0;37;40m\x1b[2J\x1b[H\x1b[?25l"  # the terminal's own background may be white
# Mode 33 makes blink a bright background, and mode 35 stops the cell from blinking as well.
_ICE = {True: b"\x1b[?33h\x1b[?35h", False: b"\x1b[?33l\x1b[?35l"}
_MOUSE = {True: b"\x1b[?1000h\x1b[?1006h", False: b"\x1b[?1006l\x1b[?1000l"}
_UTF8 = Glyphs(glyph.encode() for glyph in GLYPHS)
_CP437 = Glyphs(bytes((code,)) for code in SAFE_CODES)
_STAND_INS = str.maketrans("☻♥♦♠►↕¶§▬↓↔▲▼", "@¥*&»|P$■v=^V")
_NO_PICTURES = Glyphs(glyph.translate(_STAND_INS).encode("cp437") for glyph in GLYPHS)


def music(tune: str) -> bytes:
    return b"\x1b[|MB" + re.sub(r"[^A-Z0-9#+<>. -]", "", tune.upper()).encode() + b"\x0e"


class Painter:
    __slots__ = (
        "_change",
        "_colour",
        "_colouring",
        "_cursor",
        "_glyphs",
        "_ice",
        "_mouse",
        "_pen",
        "_rows",
        "_told_of_ice",
        "left",
        "repeats",
        "saves_bytes",
        "top",
    )

    def __init__(self, utf8: bool) -> None:
        self._mouse = self._ice = self._told_of_ice = False
        self.left = self.top = 0  # the margins in a larger window; change them only with `reset`
        self.repeats = False  # the terminal knows the code that repeats a character
        self.saves_bytes = False  # by following the cursor, to move it the shortest way
        self._pen: Point | None = None  # where the cursor is, if it has been followed
        self.reset(utf8)

    def reset(self, utf8: bool, pictures: bool = True) -> None:
        """Forget what the terminal shows, so that the next screen is drawn whole."""
        self._glyphs = _UTF8 if utf8 else _CP437 if pictures else _NO_PICTURES
        self._colouring = Colouring.MODERN if utf8 else Colouring.BBS
        self._rows: Sequence[Row] = ()
        self._colour, self._change = GREY, self._colouring.changer()
        self._cursor: tuple[int, int] | None = None

    def colour_for(self, colouring: Colouring) -> None:
        """Only a change to or from real bright colours needs the screen drawn again."""
        if (colouring is Colouring.MODERN) != (self._colouring is Colouring.MODERN):
            self._rows = ()
        self._colouring, self._change = colouring, colouring.changer(self._ice)

    def paint(
        self,
        rows: Sequence[Row],
        cursor: tuple[int, int] | None = None,
        mouse: bool = False,
        ice: bool = False,
        parks: bool = True,
    ) -> bytes:
        """`rows` is all 24, and must not be changed afterwards. They may be in iCE colours.

        Parking the cursor can wait if more follows.
        """
        out: list[bytes] = []
        if ice and not self._colouring.has_bright_backgrounds:
            rows, ice = [without_ice(row) for row in rows], False
        if not self._rows or ice != self._ice:
            out.append(self._clear(ice))
        shown, colour = self._rows, self._colour
        as_typed = spelling.as_typed and self._glyphs is _UTF8
        paint_row = self._paint_as_typed if as_typed else self._paint_cells
        for y in _FRAME:
            if shown[y] is not rows[y] and shown[y] != rows[y]:
                paint_row(out, y, shown[y], rows[y])
        if self._colour != colour and parks:  # so that a game's move does not pay for its clock
            out.append(self._change(self._colour, colour))
            self._colour = colour
        for y in _PAGE:
            if shown[y] is not rows[y] and shown[y] != rows[y]:
                paint_row(out, y, shown[y], rows[y])
        self._rows = rows
        if parks and (out or cursor != self._cursor or self._pen):
            # Parked in the corner, for terminals that cannot hide it.
            out.append(self._go_to(*cursor) if cursor else b"\x1b[H")
            if bool(cursor) != bool(self._cursor):
                out.append(b"\x1b[?25h" if cursor else b"\x1b[?25l")
            self._cursor, self._pen = cursor, None
        if mouse != self._mouse:
            self._mouse = mouse
            out.append(_MOUSE[mouse])
        return b"".join(out)

    def note_cursor_at_home(self) -> None:
        """Something else has sent it to the top left corner."""
        self._pen = (0, 0)

    def finish(self) -> bytes:
        """Hand the terminal back, with the cursor under the last screen."""
        below = b"\x1b[%d;1H\r\n" % (self.top + ROWS) if self._rows else b""
        if below and self._colouring is Colouring.MODERN:
            below += b"\x1b[J"  # the rest of a tall window goes back to its own background
        modes = _MOUSE[False] if self._mouse else b""
        if self._told_of_ice:
            modes += _ICE[False]
        self._mouse = self._told_of_ice = False
        return modes + RESTORE + below

    def _clear(self, ice: bool) -> bytes:
        self._rows, self._colour = [b""] * ROWS, GREY
        self._cursor, self._pen = None, (0, 0)
        self._ice, self._change = ice, self._colouring.changer(ice)
        told, self._told_of_ice = self._told_of_ice, ice and self._colouring is Colouring.BBS_ICE
        return _CLEAR if told == self._told_of_ice else _ICE[not told] + _CLEAR

    def _go_to(self, x: int, y: int, row: Row = b"") -> bytes:
        """Give the `row` if all of it that comes before `x` is on the screen."""
        if self.saves_bytes:
            empty = empty_before(row, x) if row and self._colour <= INK else 0
            start, self._pen = self._pen, (self.left + x, self.top + y)
            return shortest_move(start, self._pen, empty)
        return b"\x1b[%d;%dH" % (self.top + y + 1, self.left + x + 1)

    def _paint_as_typed(self, out: list[bytes], y: int, old: Row, new: Row) -> None:
        old, new = full_width(old), full_width(new)
        if spelling.is_marked(old[::2]):  # what the terminal shows is not what the row says
            out += (self._go_to(0, y), self._change(self._colour, GREY), b"\x1b[K")
            self._colour, old = GREY, BLANK_ROW
        self._paint_cells(out, y, old, new)
        for x, word in spelling.typed_words(new[::2]):
            out += (self._go_to(x, y), self._change(self._colour, new[2 * x + 1]), word.encode())
            self._colour, self._pen = new[2 * x + 1], None  # terminals differ on a word's width

    def _paint_cells(self, out: list[bytes], y: int, old: Row, new: Row) -> None:
        change, background = self._change, BACKGROUND | BLINK if self._ice else BACKGROUND
        start, stop, before, after = difference(old, new)
        erase_from = stop
        if stop - start > 8:
            erase_from = min(stop, max(start, inked_width(new)))
            after = after[: 2 * (erase_from - start)]
        first, at, codes, colour = codes_between(
            before, after, self._colour, self._glyphs, change, background, self.repeats
        )
        if codes:
            out += (self._go_to(start + first, y, new), codes)
            if self.saves_bytes:
                self._pen = (self.left + start + at, self.top + y)
        if erase_from < stop:
            if not codes or start + at != erase_from:
                out.append(self._go_to(erase_from, y))
            out += (change(colour, colour & ~background), b"\x1b[K")
            colour &= ~background
        self._colour = colour
