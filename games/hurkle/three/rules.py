"""Distances, what they rule out, and the score. A set of squares is a bit mask."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct

from games.hurkle.rules import SIDE, Place

BEASTS = 3
GUESSES = 24
BEAST_POINTS = 100
SPARE_GUESS_POINTS = 50
EVERY_SQUARE = (1 << SIDE * SIDE) - 1


def bit(place: Place) -> int:
    return 1 << (place[1] - 1) * SIDE + place[0] - 1


def places(mask: int) -> Iterator[Place]:
    while mask:
        lowest = mask & -mask
        row, column = divmod(lowest.bit_length() - 1, SIDE)
        yield column + 1, row + 1
        mask ^= lowest


def distance(one: Place, other: Place) -> int:
    """In a king's moves."""
    return max(abs(one[0] - other[0]), abs(one[1] - other[1]))


@lru_cache(maxsize=4096)
def within(place: Place, reach: int) -> int:
    x, y = place
    west, east = max(x - reach, 1), min(x + reach, SIDE)
    row = (1 << east) - (1 << west - 1)
    return sum(row << SIDE * line for line in range(max(y - reach, 1) - 1, min(y + reach, SIDE)))


def ring(place: Place, reach: int) -> int:
    return within(place, reach) & ~within(place, reach - 1)


class Clue(Struct, frozen=True, gc=False):
    place: Place
    distance: int  # to the nearest beast that was then hiding; 0 is a find


class Search(Struct):
    """All that a player knows."""

    clues: list[Clue] = []
    standing: int = EVERY_SQUARE  # where a beast may still be

    @property
    def found(self) -> list[Place]:
        return [clue.place for clue in self.clues if not clue.distance]

    @property
    def won(self) -> bool:
        return len(self.found) == BEASTS

    @property
    def points(self) -> int:
        spare = GUESSES - len(self.clues) if self.won else 0
        return BEAST_POINTS * len(self.found) + SPARE_GUESS_POINTS * spare

    def guess(self, place: Place, beasts: list[Place]) -> None:
        found = self.found
        nearest = min(distance(place, beast) for beast in beasts if beast not in found)
        self.clues.append(Clue(place, nearest))
        self.standing &= ~within(place, max(nearest - 1, 0))

    def open_clues(self) -> list[int]:
        """Those, by index, whose rings must still hold a beast: no later find lies on them."""
        still_open: list[int] = []
        for index, clue in enumerate(self.clues):
            if clue.distance:
                still_open.append(index)
            else:
                still_open = [at for at in still_open if not self._passes_through(at, clue.place)]
        return still_open

    def ring_of(self, index: int) -> int:
        """The standing squares at a miss's distance."""
        clue = self.clues[index]
        return ring(clue.place, clue.distance) & self.standing if clue.distance else 0

    def _passes_through(self, index: int, place: Place) -> bool:
        return distance(self.clues[index].place, place) == self.clues[index].distance
