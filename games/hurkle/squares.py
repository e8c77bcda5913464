"""Sets of squares as bit masks, and the distances between squares."""

from collections.abc import Iterator
from functools import cache

from games.hurkle.rules import LINES, SIDE, Place

EVERY_SQUARE = (1 << SIDE * SIDE) - 1


def bit(place: Place) -> int:
    column, row = place
    return 1 << ((row - 1) * SIDE + column - 1)


def places(mask: int) -> Iterator[Place]:
    while mask:
        lowest = mask & -mask
        row, column = divmod(lowest.bit_length() - 1, SIDE)
        yield column + 1, row + 1
        mask ^= lowest


def distance(one: Place, other: Place, diagonals: bool = True) -> int:
    """How many steps lie between two squares. With `diagonals`, they are a chess king's moves."""
    across, down = abs(one[0] - other[0]), abs(one[1] - other[1])
    return max(across, down) if diagonals else across + down


@cache
def within(place: Place, reach: int, diagonals: bool = True) -> int:
    """The squares that are at most `reach` steps from a place."""
    x, y = place
    mask = 0
    for row in LINES:
        if abs(row - y) <= reach:
            half = reach if diagonals else reach - abs(row - y)
            west, east = max(x - half, 1), min(x + half, SIDE)
            columns = (1 << east) - (1 << (west - 1))
            mask |= columns << (SIDE * (row - 1))
    return mask


def ring(place: Place, reach: int, diagonals: bool = True) -> int:
    """The squares that are just `reach` steps from a place."""
    return within(place, reach, diagonals) & ~within(place, reach - 1, diagonals)
