"""The field's shape. Squares count along the rows from 0, and a set of them is a bit mask."""

from collections.abc import Iterable, Iterator
from functools import cached_property

COLUMNS, ROWS = 19, 8
SQUARES = COLUMNS * ROWS
EVERY_SQUARE = (1 << SQUARES) - 1
FIRST_ROW = (1 << COLUMNS) - 1

# Each key that moves the cursor, and how far across and down.
STEPS = {
    "7": (-1, -1), "home": (-1, -1), "8": (0, -1), "up": (0, -1), "9": (1, -1), "pgup": (1, -1),
    "4": (-1, 0), "left": (-1, 0), "6": (1, 0), "right": (1, 0),
    "1": (-1, 1), "end": (-1, 1), "2": (0, 1), "down": (0, 1), "3": (1, 1), "pgdn": (1, 1),
}  # fmt: skip

_FIRST_COLUMN = sum(1 << row * COLUMNS for row in range(ROWS))


def _with_room(across: int) -> int:
    """The squares that can step this far across and stay in the field."""
    return sum(_FIRST_COLUMN << at for at in range(COLUMNS) if 0 <= at + across < COLUMNS)


class Reach:
    """Which squares are a square's neighbours, given as steps across and down."""

    def __init__(self, steps: Iterable[tuple[int, int]]) -> None:
        # A step is a shift of the mask, for those squares that it does not take over a side edge.
        self._shifts = [(_with_room(across), down * COLUMNS + across) for across, down in steps]

    @cached_property
    def neighbours(self) -> tuple[int, ...]:
        """The mask of each square's neighbours, by the square's number."""
        return tuple(self.widened(1 << square) ^ 1 << square for square in range(SQUARES))

    def widened(self, mask: int) -> int:
        """These squares and their neighbours."""
        wider = mask
        for able, shift in self._shifts:
            wider |= (mask & able) << shift if shift > 0 else (mask & able) >> -shift
        return wider & EVERY_SQUARE


_NEARBY = [(across, down) for across in range(-2, 3) for down in range(-2, 3)]
AROUND = Reach(step for step in _NEARBY if max(map(abs, step)) == 1)
CROSS = Reach(step for step in _NEARBY if sum(map(abs, step)) == 1)
KNIGHT = Reach(step for step in _NEARBY if sum(map(abs, step)) == 3)


def squares(mask: int) -> Iterator[int]:
    """Yield each square in a mask, from the last to the first."""
    while mask:
        square = mask.bit_length() - 1
        yield square
        mask ^= 1 << square


def step(square: int, across: int, down: int) -> int:
    """The next square that way. A diagonal step slides along an edge."""
    row, column = divmod(square, COLUMNS)
    if 0 <= row + down < ROWS:
        square += down * COLUMNS
    return square + across if 0 <= column + across < COLUMNS else square


def distance(one: int, other: int) -> int:
    """How many steps of the cursor lie between two squares."""
    return max(abs(one // COLUMNS - other // COLUMNS), abs(one % COLUMNS - other % COLUMNS))


def walk(origin: int, target: int) -> str:
    """The number pad keys that take the cursor to the target by the shortest way."""
    (y, x), (to_y, to_x) = divmod(origin, COLUMNS), divmod(target, COLUMNS)
    keys = ""
    while (x, y) != (to_x, to_y):
        across, down = _sign(to_x - x), _sign(to_y - y)
        keys += ("789", "456", "123")[down + 1][across + 1]
        x, y = x + across, y + down
    return keys


def _sign(number: int) -> int:
    return max(-1, min(1, number))
