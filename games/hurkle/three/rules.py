"""What each guess rules out, and the score."""

from msgspec import Struct

from games.hurkle.rules import Place
from games.hurkle.squares import EVERY_SQUARE, distance, ring, within

BEASTS = 3
GUESSES = 24
BEAST_POINTS = 100
SPARE_GUESS_POINTS = 50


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
        """The indexes of the misses whose rings still hold a beast: no later find lies on them."""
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
