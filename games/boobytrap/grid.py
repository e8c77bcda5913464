"""The field's shape. Squares count along the rows from 0, and a set of them is a bit mask."""

from collections.abc import Iterator

COLUMNS, ROWS = 19, 8
SQUARES = COLUMNS * ROWS
EVERY_SQUARE = (1 << SQUARES) - 1
FIRST_ROW = (1 << COLUMNS) - 1

_WEST_EDGE = sum(1 << row * COLUMNS for row in range(ROWS))
_NOT_WEST_EDGE = EVERY_SQUARE & ~_WEST_EDGE
_NOT_EAST_EDGE = EVERY_SQUARE & ~(_WEST_EDGE << COLUMNS - 1)


def with_neighbours(mask: int) -> int:
    wide = mask | (mask & _NOT_WEST_EDGE) >> 1 | (mask & _NOT_EAST_EDGE) << 1
    return (wide | wide >> COLUMNS | wide << COLUMNS) & EVERY_SQUARE


NEIGHBOURS = tuple(with_neighbours(1 << square) ^ 1 << square for square in range(SQUARES))


def squares(mask: int) -> Iterator[int]:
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
    """In steps of the cursor."""
    return max(abs(one // COLUMNS - other // COLUMNS), abs(one % COLUMNS - other % COLUMNS))


def walk(origin: int, target: int) -> str:
    """The number pad's shortest way between two squares."""
    (y, x), (to_y, to_x) = divmod(origin, COLUMNS), divmod(target, COLUMNS)
    keys = ""
    while (x, y) != (to_x, to_y):
        across, down = (to_x > x) - (to_x < x), (to_y > y) - (to_y < y)
        keys += ("789", "456", "123")[down + 1][across + 1]
        x, y = x + across, y + down
    return keys


def opening(traps: int, chosen: int, flags: int = 0) -> int:
    """What clearing the chosen squares clears: each blank opens its unflagged neighbours."""
    blanks = ~with_neighbours(traps)
    while (wider := chosen | with_neighbours(chosen & blanks) & ~flags) != chosen:
        chosen = wider
    return chosen
