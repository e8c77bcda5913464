"""What a caller's screen shows: a page in its frame, and what a click on it means."""

from collections.abc import Sequence
from copy import copy, deepcopy
from functools import partial

from msgspec.structs import replace

from door.calls.console.traits import TerminalTraits
from door.kit import HEIGHT, WIDTH, Click, Page, Palette, Row
from door.terminal import controls, frame
from door.terminal.keys import Mouse
from door.terminal.painter import Painter
from door.terminal.petscii.painter import PetsciiPainter
from door.terminal.portions import Prices
from door.terminal.top_bar import TopBar

NO_PAGE = Page((), private=True)


class Picture:
    __slots__ = (
        "_cursor", "_ice", "_mouse", "_painter", "_petscii", "_traits", "cells", "is_blank",
        "masked", "page", "rows", "stale", "top",
    )  # fmt: skip

    def __init__(self, traits: TerminalTraits, top: TopBar) -> None:
        self._traits, self._painter = traits, Painter(traits.utf8)
        self._petscii: PetsciiPainter | None = None  # which then paints in its place
        self.cells = WIDTH  # of a page in this display
        self.page = NO_PAGE
        self.masked = False  # a password is being typed into it
        self._mouse = self._ice = False
        self._cursor: tuple[int, int] | None = None
        self.top = top
        self.rows: list[Row] = []  # the page in its frame
        self.stale = False  # the terminal has not been sent these rows
        self.is_blank = True  # the next painting begins by clearing the screen

    def fit(self, cells: int) -> None:
        self.cells, self.rows = cells, []
        self.top.fit(cells)
        self.start_afresh()

    def use_petscii(self, wanted: bool) -> None:
        self._petscii = PetsciiPainter() if wanted else None
        self.fit(self.cells)

    def start_afresh(self) -> None:
        self.is_blank = True
        if self._petscii:
            self._petscii.reset()
        self._painter.reset(self._traits.utf8, self._traits.probe.pictures)
        self._painter.left, self._painter.top = self._traits.margins(self.cells)
        self._suit_codes()

    def suit_terminal(self) -> None:
        """Take in a reply to the probe. Most replies change nothing that has been drawn."""
        margins = (self._painter.left, self._painter.top)
        if self._traits.probe.pictures and margins == self._traits.margins(self.cells):
            self._suit_codes()
        else:
            self.start_afresh()

    def _suit_codes(self) -> None:
        self._painter.colour_for(self._traits.colouring)
        self._painter.repeats = self._traits.probe.repeats
        self._mouse, self.stale = self._traits.has_mouse, bool(self.rows)

    def show(self, page: Page, palette: Palette, trail: tuple[str, ...], masked: bool) -> None:
        self.top.move(palette, trail, page.title)
        self.page, self.masked = page, masked
        self._cursor = page.cursor and (page.cursor[0], page.cursor[1] + 1)
        self._ice = getattr(page, "ice", False)
        rows, cells = page.rows, self.cells
        if cells != WIDTH:
            rows = [row[: 2 * cells] for row in rows]
        self.rows = frame.framed(self.top.row, rows, frame.key_bar(palette, page.keys, cells))
        self.stale = True

    def change_rows(self, rows: Sequence[Row]) -> bool:
        """Put new rows into the page. False means that it must be framed afresh."""
        if not self.rows or self.cells != WIDTH:
            return False
        self.page.rows = rows
        self.rows, self.stale = frame.framed(self.top.row, rows, self.rows[-1]), True
        return True

    @property
    def shown(self) -> Page:
        """The page as it was handed over. A game's own rows may since have run ahead."""
        return replace(self.page, rows=self.rows[1:-1])

    def take_new_top(self) -> bool:
        """Put the latest top bar over the page, and say whether that changed it."""
        if not self.rows or self.rows[0] == self.top.row:
            return False
        self.rows, self.stale = [self.top.row, *self.rows[1:]], True
        return True

    def paint(self) -> bytes:
        self.stale = False
        return self.paint_part(self.rows)

    def paint_part(self, rows: Sequence[Row], is_last: bool = True) -> bytes:
        """A slow line is sent a screen as several, each with more of it."""
        self.is_blank = False
        if self._petscii:
            return self._petscii.paint(rows, self._cursor, parks=is_last)
        return self._painter.paint(rows, self._cursor, self._mouse, self._ice, is_last)

    def sizes_of(self, screens: Sequence[Sequence[Row]]) -> list[int]:
        """The bytes that each of these would take if they were painted next, in turn."""
        if self._petscii:
            petscii = deepcopy(self._petscii)
            return [len(petscii.paint(rows, parks=False)) for rows in screens]
        painter = copy(self._painter)
        paint = partial(painter.paint, mouse=self._mouse, ice=self._ice, parks=False)
        return [len(paint(rows)) for rows in screens]

    def save_bytes(self, wanted: bool) -> None:
        self._painter.saves_bytes = wanted

    def note_cursor_at_home(self) -> None:
        self._painter.note_cursor_at_home()
        self.stale = bool(self.rows)

    @property
    def prices(self) -> Prices:
        if self._petscii:
            # A cell's look depends on its neighbours, so a row sent in scraps is partly sent twice.
            return Prices(move=6, colour=1, block=1, least_portion=24)
        block = 3 if self._traits.utf8 else 1
        return Prices(move=4, colour=7, block=block, repeats=self._painter.repeats)

    def finish(self) -> bytes:
        """Hands the terminal back, if anything was drawn on it."""
        if not self.rows:
            return b""
        ending, self.rows = (self._petscii or self._painter).finish(), []
        self.start_afresh()
        return ending

    def clicked(self, mouse: Mouse, at: int, narrow: bool) -> str | Click:
        x, y = mouse.x - self._painter.left, mouse.y - self._painter.top - 1
        if not (self.rows and 0 <= x < self.cells and 0 <= y <= HEIGHT):
            return ""
        if key := controls.key_clicked(self.page, x, y):
            return key
        return Click(at, x, y, mouse.right, narrow) if self.page.mouse and y < HEIGHT else ""
