"""Divides a change of screen into portions for a slow line, with what must be read first.

Each portion is a whole screen that is a little nearer to the wanted one, so any painter can send
it. The order is: a small change, such as a cursor's move; then the words; then the picture.
"""

import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from door import kit
from door.kit import Row
from door.kit.screen import GLYPHS
from door.terminal.colours import INK
from door.terminal.displays import ROWS

Cell = bytes  # a glyph and its colour
Place = tuple[int, int]  # a row and a column

_BLANK = kit.blank(1)
_BLANK_CELLS = (_BLANK,) * kit.WIDTH
_ASCII = range(0x20, 0x7F)
_SMALL_CHANGE = 2 * kit.WIDTH  # cells
_READING_ORDER = (0, ROWS - 1, *range(1, ROWS - 1))  # where the caller is, and the keys
_DRAWING_GLYPH = re.compile("[ ∙·\u2500-\u259f]")  # specks, rules, blocks and shades
_DRAWING_OR_WRITING = bytes(ord("." if _DRAWING_GLYPH.match(glyph) else "w") for glyph in GLYPHS)
_PHRASE = re.compile(b"w(?:.{0,3}w)*")


class Stroke(NamedTuple):
    y: int
    x: int
    cell: Cell


class Prices(NamedTuple):
    """Roughly the bytes that a painter spends."""

    move: int
    colour: int
    block: int  # any glyph that is not ASCII
    repeats: bool = False  # a run of one cell is nearly free
    least_portion: int = 1  # a smaller one would waste bytes


class Portions:
    def __init__(self) -> None:
        self._wanted_rows: Sequence[Row] = [b""] * ROWS
        self._wanted = [_BLANK_CELLS] * ROWS
        self._shown = [list(row) for row in self._wanted]
        self._shown_rows = [b""] * ROWS
        self._urgent: set[Place] = set()
        self._is_grey_first = False
        self.words: deque[Stroke] = deque()  # with the urgent cells before them
        self.picture: deque[Stroke] = deque()

    def want(self, rows: Sequence[Row]) -> bool:
        """Take the next screen, for `plan`. True means that it is more than a small change."""
        before = self._wanted
        self._wanted = [
            before[y] if row == self._wanted_rows[y] else _cells(row) for y, row in enumerate(rows)
        ]
        self._wanted_rows = rows
        changed = set(islice(self._differing(before), _SMALL_CHANGE + 1))
        is_new = len(changed) > _SMALL_CHANGE
        if is_new:
            self._urgent, self._is_grey_first = set(), False
        else:
            self._urgent |= changed
        return is_new

    def start_from_blank(self) -> None:
        self._shown = [list(_BLANK_CELLS) for _ in range(ROWS)]
        self._shown_rows, self._urgent = [b""] * ROWS, set()

    def put_off_colour(self) -> None:
        """This screen's words go in grey, and again in their colours with the picture."""
        self._is_grey_first = True
        self.plan()

    @property
    def has_more_to_wipe_than_keep(self) -> bool:
        inked = [
            cell == wanted
            for cell, wanted in zip(chain(*self._shown), chain(*self._wanted), strict=True)
            if cell != _BLANK
        ]
        return inked.count(False) > inked.count(True)

    def take(self, strokes: deque[Stroke], size: float, prices: Prices) -> list[Row]:
        """The screen after about `size` more bytes of `words` or of `picture`."""
        run = next(_downward_runs(strokes))
        portion: list[Stroke] = []
        for price in _priced(run, prices):
            if size <= 0 and price > 0:
                break
            portion.append(strokes.popleft())
            size -= price
        self._shown_rows = _drawn(portion, self._shown, self._shown_rows)
        return self._shown_rows

    def screens_of_words(self) -> Iterator[list[Row]]:
        """The screens that `words` will lead through, in as few steps as keep their order."""
        cells, rows = [list(row) for row in self._shown], self._shown_rows
        for run in _downward_runs(self.words):
            rows = _drawn(run, cells, rows)
            yield rows

    def plan(self) -> None:
        """Sort what has yet to be sent into `words` and `picture`, in place of what they held."""
        unsent = list(self._differing(self._shown))
        self._urgent.intersection_update(unsent)
        # Old words go as early as new ones come, or the two would be read together.
        written = {
            y: _written_columns(self._wanted_rows[y]) | _written_columns(self._shown_rows[y])
            for y in {y for y, _ in unsent}
        }
        rest = [Stroke(y, x, self._wanted[y][x]) for y, x in unsent if (y, x) not in self._urgent]
        words, behind = _apart_from_dimmed([each for each in rest if each.x in written[each.y]])
        if self._is_grey_first:
            words = [Stroke(y, x, bytes((cell[0], kit.GREY))) for y, x, cell in words]
        sent_as_words = set(words + behind)
        self.picture = deque(each for each in rest if each not in sent_as_words)
        self.words = deque(Stroke(y, x, self._wanted[y][x]) for y, x in sorted(self._urgent))
        self.words += (each for each in words + behind if each.cell != self._shown[each.y][each.x])

    def _differing(self, screen: Sequence[Sequence[Cell]]) -> Iterator[Place]:
        for y in _READING_ORDER:
            row, wanted = tuple(screen[y]), self._wanted[y]
            if row != wanted:
                yield from ((y, x) for x, cell in enumerate(row) if cell != wanted[x])


def _downward_runs(strokes: Iterable[Stroke]) -> Iterator[list[Stroke]]:
    """A painter works from the top down, so a portion must end where the order jumps upwards."""
    run: list[Stroke] = []
    for stroke in strokes:
        if run and stroke.y < run[-1].y:
            yield run
            run = []
        run.append(stroke)
    if run:
        yield run


def _apart_from_dimmed(words: list[Stroke]) -> tuple[list[Stroke], list[Stroke]]:
    """Where most letters are dark grey, they are the page behind a dialog, and can wait for it."""
    dimmed = [each for each in words if each.cell[1] == kit.DARK_GREY]
    if 2 * len(dimmed) < sum(each.cell != _BLANK for each in words):
        return words, []
    return [each for each in words if each.cell[1] != kit.DARK_GREY], dimmed


def size_of(strokes: Iterable[Stroke], prices: Prices) -> int:
    return sum(_priced(strokes, prices))


def _priced(strokes: Iterable[Stroke], prices: Prices) -> Iterator[int]:
    pen, last = (-1, 0), _BLANK
    for y, x, cell in strokes:
        if prices.repeats and cell == last and pen == (y, x):
            price = 0
        else:
            price = 1 if cell[0] in _ASCII else prices.block
        if (y, x) != pen:
            price += min(x - pen[1], prices.move) if pen[0] == y and pen[1] < x else prices.move
        if cell[1] != last[1] and cell != _BLANK:
            price += prices.colour
        pen, last = (y, x + 1), cell
        yield price


def _drawn(strokes: Iterable[Stroke], cells: list[list[Cell]], rows: Sequence[Row]) -> list[Row]:
    """Puts the strokes into `cells`, and gives a copy of `rows` with the same changes."""
    touched = set()
    for y, x, cell in strokes:
        cells[y][x] = cell
        touched.add(y)
    return [_row(cells[y]) if y in touched else row for y, row in enumerate(rows)]


def _row(cells: Sequence[Cell]) -> Row:
    """The spaces between two words take the first one's ink, so that they can simply be written."""
    row, after_last = list(cells), 0
    for x, cell in enumerate(cells):
        if cell != _BLANK:
            if 0 < after_last < x:
                ink = cells[after_last - 1][1] & INK
                row[after_last:x] = [kit.blank(1, ink)] * (x - after_last)
            after_last = x + 1
    return b"".join(row)


def _cells(row: Row) -> tuple[Cell, ...]:
    """Every space on black becomes the same cell, whatever its ink."""
    row = kit.pad(row)
    cells = (row[at : at + 2] for at in range(0, len(row), 2))
    return tuple(_BLANK if cell[0] == 0x20 and cell[1] <= INK else cell for cell in cells)


def _written_columns(row: Row) -> set[int]:
    phrases = _PHRASE.finditer(row[::2].translate(_DRAWING_OR_WRITING))
    return {x for phrase in phrases for x in range(*phrase.span())}
