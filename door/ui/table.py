"""A table fits its columns to the width. One that the caller chooses from also scrolls."""

from collections.abc import Callable, Hashable, Sequence
from functools import cached_property
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from door import kit
from door.kit import Row, ink
from door.terminal.controls import Link
from door.ui.actions import Action
from door.ui.drawing import (
    Area,
    Block,
    Drawing,
    Words,
    as_text,
    inked,
    paged,
    shortened,
    stacked,
    wrapped,
)

_SHORT_COLUMN = 5
_LEAST_WRAPPED = 24  # a column that wraps is folded or dropped before it gets narrower than this
_ON_THE_BAR = {
    kit.YELLOW: kit.YELLOW,
    kit.LIGHT_GREEN: kit.LIGHT_GREEN,
    kit.CYAN: kit.LIGHT_CYAN,
    kit.DARK_GREY: kit.GREY,
}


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


class Entry(Struct, frozen=True):
    cells: Sequence[Words]  # one for each column
    said: str = ""  # in plain text, if not the cells with commas between
    run: Callable[[], object] | None = None  # what choosing it does, as for an `Action`
    key: str = ""  # a key that chooses it at once
    name: str = ""  # what a caller may type for it, and its button's label
    id: Hashable = None  # the choice stays with this as entries come and go
    actions: Sequence[Action] = ()  # what else can be done with it
    note: Words = ""  # on rows of its own, under the entry
    help: str = ""  # for an entry with a key, what a question mark says of it in plain text

    @property
    def sentence(self) -> str:
        return self.said or ", ".join(filter(None, map(as_text, self.cells))) + "."


class Table(Block, frozen=True, dict=True):
    """A screen may have one table with an `action`, and any number without."""

    columns: Sequence[Column]
    entries: Sequence[Entry]
    action: str = ""  # what choosing an entry does, in a word or two
    empty: str = ""  # in place of no entries
    most_rows: int = kit.HEIGHT
    start: int = 0  # the place of the entry that is chosen at first

    def draw(self, area: Area) -> Drawing:
        if not (self.action and self.entries):
            return stacked(self.pieces(area))
        grid = _Grid(self, area)
        room = min(area.height, self.most_rows) - len(grid.headings)
        # Each entry takes a row at least, so none beyond these can be on the chosen one's page.
        considered = range(min(len(self.entries), area.chosen + max(room, 1) + 1))
        sizes = [grid.height_of(place) for place in considered]
        pages = paged(sizes, room if sum(sizes) <= room else room - 1)
        page = next(page for page in pages if area.chosen in page)
        parts = [Drawing(grid.headings)]
        parts += [self._choice(place, grid.rows_of(place), area) for place in page]
        if len(pages) > 1:
            parts.append(Drawing([b""] * (room - 1 - sum(sizes[place] for place in page))))
            parts.append(_scroll_marks(page.start, len(self.entries) - page.stop, area))
        return replace(stacked(parts), entries=page)

    def pieces(self, area: Area) -> list[Drawing]:
        if not self.entries:
            rows = [kit.centre(row, area.cells) for row in wrapped(self.empty, area.text_cells)]
            return [Drawing([b"", *rows, b""] if rows and area.margin else rows)]
        grid, margin = _Grid(self, area), kit.blank(area.margin)
        places = range(len(self.entries))
        first, *rest = ([margin + row for row in grid.rows_of(place)] for place in places)
        return [
            Drawing([*grid.headings, *first]),
            *(Drawing(rows, headings=grid.headings) for rows in rest),
        ]

    def say(self) -> list[str]:
        if not self.entries:
            return [self.empty]
        if not self.action:
            return [entry.sentence for entry in self.entries]
        return [
            f"{self.number_of(place).upper()}. {entry.sentence}"
            for place, entry in enumerate(self.entries)
        ]

    def number_of(self, place: int) -> str:
        """What is typed for an entry in plain text."""
        return self.entries[place].key or str(place + 1)

    @property
    def has_keys(self) -> bool:
        return any(entry.key for entry in self.entries)

    @property
    def stretches(self) -> bool:
        return bool(self.action)

    @property
    def least_rows(self) -> int:
        return 0 if self.action else len(self.entries)

    @cached_property
    def longest(self) -> list[int]:
        """The cells that each column's longest entry takes. Every move of the choice needs them."""
        columns = zip(*(entry.cells for entry in self.entries), strict=True)
        return [max(kit.width(inked(cell)) for cell in set(column)) for column in columns]

    def _choice(self, place: int, rows: list[Row], area: Area) -> Drawing:
        """The chosen entry has an arrow as well as a bar."""
        left, right = _margins(self, area)
        margins = [kit.blank(left)] * len(rows)
        if place == area.chosen:
            margins[0] = ink("►".center(left), area.palette.highlight)
            rows = [_on_the_bar(kit.pad(row, area.cells - left - right), area) for row in rows]
        links = [Link(y, click_key(place), 0, area.cells) for y in range(len(rows))]
        return Drawing([margin + row for margin, row in zip(margins, rows, strict=True)], links)


def menu(actions: Sequence[Action]) -> Table:
    """Actions as a list to choose from, each with its note."""
    entries = [
        Entry(
            [action.label, action.note],
            f"{action.label}. {action.note}".strip(),
            action.run,
            key=action.key,
            name=action.label,
        )
        for action in actions
    ]
    return Table([Column(colour=kit.WHITE, cells=21), Column(if_tight="drop")], entries, "Do it")


def click_key(place: int) -> str:
    """What a click on an entry presses."""
    return f"#{place + 1}"


def _margins(table: Table, area: Area) -> tuple[int, int]:
    if table.action:
        return max(area.margin, 1), min(area.margin, 1)  # the left one has room for the arrow
    return area.margin, area.margin


def _on_the_bar(row: Row, area: Area) -> Row:
    cells, paper = bytearray(row), kit.on(area.palette.bar)
    cells[1::2] = (_ON_THE_BAR.get(colour, kit.WHITE) | paper for colour in row[1::2])
    return bytes(cells)


def _scroll_marks(above: int, below: int, area: Area) -> Drawing:
    row, links = kit.blank(max(area.margin, 1)), []
    for arrow, count, key in (("▲", above, "pgup"), ("▼", below, "pgdn")):
        if count:
            mark = ink(arrow, area.palette.highlight) + ink(f" {count} more   ", kit.CYAN)
            links.append(Link(0, key, kit.width(row), kit.width(mark)))
            row += mark
    return Drawing([row], links)


class _Grid:
    """Which of a table's columns stand in its rows at one width, and how wide each is."""

    def __init__(self, table: Table, area: Area) -> None:
        left, right = _margins(table, area)
        self._columns, self._highlight = table.columns, area.palette.highlight
        self._entries = table.entries
        self._laid_out: dict[int, list[Row]] = {}  # by each entry's place
        self._colours = [column.colour for column in table.columns]
        self._key_cells = len("[K] ") if table.has_keys else 0
        self._cells = area.cells - left - right - self._key_cells
        self._folded: list[int] = []
        self._widths: dict[int, int] = {}  # by each column's place
        for place, longest in enumerate(table.longest):
            if longest:
                self._widths[place] = max(longest, len(table.columns[place].title))
        self._shed_columns()
        self._share_cells()
        self._is_tight = bool(self._folded) or any(
            table.longest[place] > width for place, width in self._widths.items()
        )
        self.headings: list[Row] = []
        if any(self._columns[place].title for place in self._widths):
            titles = {place: ink(self._columns[place].title, kit.CYAN) for place in self._widths}
            self.headings = [kit.blank(left + self._key_cells) + self._joined(titles, dots=False)]

    def height_of(self, place: int) -> int:
        """Unless the columns are tight, only a note can give an entry more than one row."""
        if self._is_tight:
            return len(self.rows_of(place))
        note = self._entries[place].note
        return 1 + len(self._under(note)) if note else 1

    def rows_of(self, place: int) -> list[Row]:
        if place not in self._laid_out:
            self._laid_out[place] = self._lay_out(self._entries[place])
        return self._laid_out[place]

    def _lay_out(self, entry: Entry) -> list[Row]:
        cells = [inked(*each) for each in zip(entry.cells, self._colours, strict=True)]
        lines = {
            place: self._columns[place].lines(cells[place], width)
            for place, width in self._widths.items()
        }
        rows = []
        for y in range(max([1, *map(len, lines.values())])):
            on_this_row = {place: each[y] for place, each in lines.items() if y < len(each)}
            rows.append(self._joined(on_this_row, dots=y == 0))
        folded = ink("  ").join(cells[place] for place in self._folded if cells[place])
        for words in filter(None, (folded, entry.note)):
            rows += self._under(words)
        mark = f"[{entry.key.upper()}]" if len(entry.key) == 1 else ""
        first = ink(mark.ljust(self._key_cells), self._highlight) + rows[0]
        return [first, *(kit.blank(self._key_cells) + row for row in rows[1:])]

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
