"""Fits a table's columns to a width, and lays out each entry's rows in them."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from msgspec import Struct

from door import kit
from door.kit import Row, ink
from door.ui.drawing import Words, inked, shortened, wrapped

_SHORT_COLUMN = 5
_LEAST_WRAPPED = 24  # a column that wraps is folded or dropped before it gets narrower than this


class Column(Struct, frozen=True):
    title: str = ""
    colour: int = kit.GREY
    cells: int = 0  # the width that it would like, if its entries need less
    right: bool = False  # its entries stand against its right edge
    grows: bool = False  # it takes the cells that are spare
    dotted: bool = False  # dots lead from its entries to the next column
    wraps: bool = False  # its entries are sentences, which may take several rows
    shortens: bool = False  # as `wraps`, but what does not fit on one row ends in dots
    # Where the columns do not all fit, those at the right go first: under the row, or away.
    if_tight: Literal["keep", "fold", "drop"] = "keep"

    @property
    def can_narrow(self) -> bool:
        return self.wraps or self.shortens

    def lines(self, cell: Row, cells: int) -> list[Row]:
        return [shortened(cell, cells)] if self.shortens else wrapped(cell, cells)


class Shape(Struct, frozen=True):
    """All that decides where a table's columns stand."""

    columns: tuple[Column, ...]
    longest: tuple[int, ...]  # the cells that each column's longest entry takes
    cells: int
    key_colour: int | None  # None if no entry has a key


class Line(Struct, frozen=True):
    """What is drawn of an entry."""

    cells: tuple[Words, ...]
    key: str
    note: Words


# Both are kept because each move of the choice draws the table again, with the same words.


@lru_cache(maxsize=64)
def grid_for(shape: Shape) -> "Grid":
    return Grid(shape)


@lru_cache(maxsize=512)
def rows_in(grid: "Grid", line: Line) -> Sequence[Row]:
    return grid.lay_out(line)


class Grid:
    """Which of a table's columns stand in its rows at one width, and how wide each is."""

    def __init__(self, shape: Shape) -> None:
        self._columns, self._key_colour = shape.columns, shape.key_colour
        self._key_cells = 0 if shape.key_colour is None else len("[K] ")
        self._cells = shape.cells - self._key_cells
        self._folded: list[int] = []
        self._widths = {  # by each column's place
            place: max(longest, len(shape.columns[place].title))
            for place, longest in enumerate(shape.longest)
            if longest
        }
        self._shed_columns()
        self._share_cells()
        self._is_tight = bool(self._folded) or any(
            shape.longest[place] > width for place, width in self._widths.items()
        )
        self.headings: list[Row] = []
        if any(self._columns[place].title for place in self._widths):
            titles = {place: ink(self._columns[place].title, kit.CYAN) for place in self._widths}
            self.headings = [kit.blank(self._key_cells) + self._joined(titles, dots=False)]

    def height_of(self, line: Line) -> int:
        """Unless the columns are tight, only a note can give an entry more than one row."""
        if self._is_tight:
            return len(rows_in(self, line))
        return 1 + len(self._under(line.note)) if line.note else 1

    def lay_out(self, line: Line) -> list[Row]:
        pairs = zip(line.cells, self._columns, strict=True)
        cells = [inked(words, column.colour) for words, column in pairs]
        if self._is_tight:
            rows = self._squeezed(cells)
        else:
            rows = [self._joined(dict(enumerate(cells)), dots=True)]
        if line.note:
            rows += self._under(line.note)
        if self._key_colour is None:
            return rows
        mark = f"[{line.key.upper()}]" if len(line.key) == 1 else ""
        first = ink(mark.ljust(self._key_cells), self._key_colour) + rows[0]
        return [first, *(kit.blank(self._key_cells) + row for row in rows[1:])]

    def _squeezed(self, cells: Sequence[Row]) -> list[Row]:
        """An entry's rows where its columns must wrap, be shortened or fold."""
        lines = {
            place: self._columns[place].lines(cells[place], width)
            for place, width in self._widths.items()
        }
        rows = []
        for y in range(max([1, *map(len, lines.values())])):
            on_this_row = {place: each[y] for place, each in lines.items() if y < len(each)}
            rows.append(self._joined(on_this_row, dots=y == 0))
        if folded := ink("  ").join(cells[place] for place in self._folded if cells[place]):
            rows += self._under(folded)
        return rows

    def _under(self, words: Words) -> list[Row]:
        """The rows of an entry's note, or of its folded columns."""
        indent = self._fold_indent
        return [kit.blank(indent) + row for row in wrapped(words, self._cells - indent, kit.CYAN)]

    @property
    def _fold_indent(self) -> int:
        """What stands under an entry begins at its second column, if the first is short."""
        first = next(iter(self._widths.values()), 0)
        return first + 1 if first <= _SHORT_COLUMN else 2

    def _spare(self, widths: dict[int, int]) -> int:
        return self._cells - sum(widths.values()) - (len(widths) - 1)

    def _shed_columns(self) -> None:
        least = {
            place: min(width, _LEAST_WRAPPED) if self._columns[place].can_narrow else width
            for place, width in self._widths.items()
        }
        for fate in ("drop", "fold"):
            for place in reversed(list(least)):
                if self._spare(least) < 0 and self._columns[place].if_tight == fate:
                    del least[place], self._widths[place]
                    if fate == "fold":
                        self._folded.insert(0, place)

    def _share_cells(self) -> None:
        """The widest column gives up what is lacking, by wrapping."""
        widths, columns = self._widths, self._columns
        while self._spare(widths) < 0:
            widths[max(widths, key=widths.__getitem__)] -= 1
        for place in widths:
            widths[place] += min(max(0, columns[place].cells - widths[place]), self._spare(widths))
        for place in widths:
            if columns[place].grows:
                widths[place] += self._spare(widths)

    def _joined(self, cells: dict[int, Row], dots: bool) -> Row:
        parts = []
        for place, width in self._widths.items():
            column, cell = self._columns[place], cells.get(place, b"")
            gap = kit.blank(width - kit.width(cell))
            if column.dotted and dots and gap:
                gap = ink(" ".ljust(kit.width(gap), "∙"), kit.DARK_GREY)
            parts.append(gap + cell if column.right else cell + gap)
        return ink(" ").join(parts)
