"""A table of entries. One that the caller chooses from also scrolls."""

from collections.abc import Callable, Hashable, Sequence
from functools import cached_property

from msgspec import Struct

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
    stacked,
    wrapped,
)
from door.ui.grid import Column, Grid, Line, Shape, grid_for, rows_in

_ON_THE_BAR = {
    kit.YELLOW: kit.YELLOW,
    kit.LIGHT_GREEN: kit.LIGHT_GREEN,
    kit.CYAN: kit.LIGHT_CYAN,
    kit.DARK_GREY: kit.GREY,
}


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
    def line(self) -> Line:
        return Line(tuple(self.cells), self.key, self.note)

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
        grid = self._grid(area)
        rows = self._headings(grid, area)
        room = min(area.height, self.most_rows) - len(rows)
        # Each entry takes a row at least, so none beyond these can be on the chosen one's page.
        lines = [entry.line for entry in self.entries[: area.chosen + max(room, 1) + 1]]
        sizes = [grid.height_of(line) for line in lines]
        pages = paged(sizes, room if sum(sizes) <= room else room - 1)
        page = next(page for page in pages if area.chosen in page)
        links, margin = [], kit.blank(self._margins(area)[0])
        for place in page:
            own = rows_in(grid, lines[place])
            own = self._chosen(own, area) if place == area.chosen else [margin + row for row in own]
            for row in own:
                links.append(Link(len(rows), click_key(place), 0, area.cells))
                rows.append(row)
        if len(pages) == 1:
            return Drawing(rows, links, entries=page)
        rows += [b""] * (room - 1 - sum(sizes[place] for place in page))
        marks = _scroll_marks(page.start, len(self.entries) - page.stop, area)
        return stacked([Drawing(rows, links, entries=page), marks])

    def pieces(self, area: Area) -> list[Drawing]:
        if not self.entries:
            rows = [kit.centre(row, area.cells) for row in wrapped(self.empty, area.text_cells)]
            return [Drawing([b"", *rows, b""] if rows and area.margin else rows)]
        grid, margin = self._grid(area), kit.blank(area.margin)
        headings = self._headings(grid, area)
        first, *rest = ([margin + row for row in rows_in(grid, each.line)] for each in self.entries)
        return [Drawing([*headings, *first]), *(Drawing(rows, headings=headings) for rows in rest)]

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
    def _longest(self) -> tuple[int, ...]:
        columns = zip(*(entry.cells for entry in self.entries), strict=True)
        return tuple(max(kit.width(inked(cell)) for cell in set(column)) for column in columns)

    def _margins(self, area: Area) -> tuple[int, int]:
        if self.action:
            return max(area.margin, 1), min(area.margin, 1)  # the left one has room for the arrow
        return area.margin, area.margin

    def _grid(self, area: Area) -> Grid:
        cells = area.cells - sum(self._margins(area))
        key_colour = area.palette.highlight if self.has_keys else None
        return grid_for(Shape(tuple(self.columns), self._longest, cells, key_colour))

    def _headings(self, grid: Grid, area: Area) -> list[Row]:
        return [kit.blank(self._margins(area)[0]) + row for row in grid.headings]

    def _chosen(self, rows: Sequence[Row], area: Area) -> list[Row]:
        """Draw the chosen entry, which has an arrow as well as a bar."""
        left, right = self._margins(area)
        first, *rest = (_on_the_bar(kit.pad(row, area.cells - left - right), area) for row in rows)
        arrow = ink("►".center(left), area.palette.highlight)
        return [arrow + first, *(kit.blank(left) + row for row in rest)]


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


def _on_the_bar(row: Row, area: Area) -> Row:
    cells, paper = bytearray(row), kit.on(area.palette.bar)
    colours = bytes(set(row[1::2]))
    lit = bytes(_ON_THE_BAR.get(colour, kit.WHITE) | paper for colour in colours)
    cells[1::2] = row[1::2].translate(bytes.maketrans(colours, lit))
    return bytes(cells)


def _scroll_marks(above: int, below: int, area: Area) -> Drawing:
    row, links = kit.blank(max(area.margin, 1)), []
    for arrow, count, key in (("▲", above, "pgup"), ("▼", below, "pgdn")):
        if count:
            mark = ink(arrow, area.palette.highlight) + ink(f" {count} more   ", kit.CYAN)
            links.append(Link(0, key, kit.width(row), kit.width(mark)))
            row += mark
    return Drawing([row], links)
