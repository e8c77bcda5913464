"""What every block has in common: it is given an area, and draws itself there or says itself."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from door import kit
from door.kit import Palette, Row
from door.terminal.controls import Link
from door.ui.actions import Action

Words = str | Row  # a string takes the colour of its block, and a row keeps its own


class Area(Struct, frozen=True):
    cells: int
    height: int  # the most rows that there is room for
    palette: Palette
    wide: bool  # the display is the wide one
    margin: int = 0  # the cells to leave at each side of text
    fill: bool = False  # a box is to be exactly `height` rows
    chosen: int = 0  # the place of the chosen entry in the screen's table

    @property
    def text_cells(self) -> int:
        return self.cells - 2 * self.margin


class Drawing(Struct, frozen=True):
    rows: Sequence[Row] = ()
    links: Sequence[Link] = ()
    cursor: tuple[int, int] | None = None
    entries: range | None = None  # those of a table that are in sight
    headings: Sequence[Row] = ()  # drawn again above it if it begins a page

    def moved(self, x: int, y: int) -> "Drawing":
        """Shift the links and the cursor, for a drawing that will stand this far in and down."""
        if not (self.links or self.cursor):
            return self
        links = [replace(link, x=link.x + x, y=link.y + y) for link in self.links]
        cursor = (self.cursor[0] + x, self.cursor[1] + y) if self.cursor else None
        return replace(self, links=links, cursor=cursor)


class Block(Struct, frozen=True):
    """A part of a screen. For a hand-made look, give a subclass `draw` and `say`."""

    def draw(self, area: Area) -> Drawing:
        raise NotImplementedError

    def say(self) -> list[str]:
        """Whole sentences, for plain text."""
        return []

    def pieces(self, area: Area) -> list[Drawing]:
        """The drawing, divided wherever a new page may begin."""
        return [self.draw(area)]

    def passages(self) -> list[list[str]]:
        """The sentences, divided wherever the reading may pause."""
        return [[sentence] for sentence in self.say()]

    def offers(self) -> Sequence[Action]:
        """The actions that it shows itself, which the key bar then leaves out."""
        return ()

    def inner(self) -> Sequence["Block"]:
        return ()

    @property
    def stretches(self) -> bool:
        """Whether it is drawn last, in the rows that the other blocks leave."""
        return any(block.stretches for block in self.inner())

    @property
    def least_rows(self) -> int:
        """The rows that it is sure to need, as far as that is known without drawing it."""
        return 0

    @property
    def is_ornament(self) -> bool:
        """Whether it is left out of a screen that has no room for it."""
        return False


def every_block(blocks: Iterable[Block]) -> Iterator[Block]:
    for block in blocks:
        yield block
        yield from every_block(block.inner())


def combined(rows: Sequence[Row], parts: Sequence[Drawing]) -> Drawing:
    """These rows, with the links and the cursor of parts that have been moved into place."""
    links: list[Link] = []
    cursor = entries = None
    for part in parts:
        links += part.links
        cursor = cursor or part.cursor
        entries = entries or part.entries
    return Drawing(rows, links, cursor, entries)


def stacked(drawings: Iterable[Drawing]) -> Drawing:
    rows: list[Row] = []
    parts = []
    for drawing in drawings:
        parts.append(drawing.moved(0, len(rows)) if rows else drawing)
        rows += drawing.rows
    return combined(rows, parts)


def links_to(actions: Iterable[Action], rows: Sequence[Row]) -> list[Link]:
    """A link for each action whose mark is in these rows, over the mark and its label."""
    links = []
    for action in actions:
        for y, row in enumerate(rows):
            if (x := kit.plain(row).find(action.mark)) >= 0:
                links.append(Link(y, action.key, x, len(f"{action.mark} {action.label}")))
                break
    return links


def inked(words: Words, colour: int = kit.GREY) -> Row:
    return kit.ink(words, colour) if isinstance(words, str) else words


def as_text(words: Words) -> str:
    return words if isinstance(words, str) else kit.plain(words)


def wrapped(words: Words, cells: int, colour: int = kit.GREY) -> list[Row]:
    """The words on as many rows as they need, each keeping its colour."""
    row = inked(words, colour)
    if kit.width(row) <= cells:
        return [row] if row else []
    return list(_broken_at_spaces(row, cells))


@lru_cache(maxsize=256)  # a screen's sentences are wrapped again at each move of its choice
def _broken_at_spaces(row: Row, cells: int) -> Sequence[Row]:
    text, rows, at = kit.plain(row), [], 0
    for line in textwrap.wrap(text, cells):
        at = text.index(line, at)
        rows.append(row[2 * at : 2 * (at + len(line))])
        at += len(line)
    return rows


def shortened(row: Row, cells: int) -> Row:
    """Cut a row to fit, with dots to show where. It suits a name that has only one row."""
    return row if kit.width(row) <= cells else row[: 2 * (cells - 2)] + kit.ink("..", row[-1])


def flowed(pieces: Iterable[Row], gap: Row, cells: int) -> list[Row]:
    """Put as many whole pieces on each row as fit, and centre the rows."""
    rows: list[Row] = []
    for piece in pieces:
        if rows and kit.width(rows[-1] + gap + piece) <= cells:
            rows[-1] += gap + piece
        else:
            rows.append(piece)
    return [kit.centre(row, cells) for row in rows]


def padded(rows: Sequence[Row], height: int) -> list[Row]:
    """Add empty rows under these, up to this height."""
    return [*rows, *[b""] * (height - len(rows))]


def paged(sizes: Sequence[int], room: int) -> list[range]:
    """Divide things of these sizes into pages, and give their places. There is always a page."""
    pages, first, used = [], 0, 0
    for place, size in enumerate(sizes):
        if used and used + size > room:
            pages.append(range(first, place))
            first, used = place, 0
        used += size
    return [*pages, range(first, len(sizes))]
