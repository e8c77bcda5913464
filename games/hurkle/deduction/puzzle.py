"""A meadow's clues, and what each of them says by itself."""

from collections.abc import Iterable, Sequence

from door import kit
from games.hurkle import rules
from games.hurkle.deduction import twists
from games.hurkle.rules import SIDE, Place
from games.hurkle.squares import EVERY_SQUARE, bit, distance, places, ring, within

WRONG_ALLOWED = (4, 1, 0)  # the most wrong guesses for one, two and three lanterns

Clue = tuple[Place, int]  # a square, and how far it is from the nearest beast


def lanterns_for(wrong: int) -> int:
    return sum(wrong <= allowed for allowed in WRONG_ALLOWED)


def twin_of(place: Place) -> Place:
    return SIDE + 1 - place[0], place[1]


def with_twins(mask: int) -> int:
    for place in places(mask):
        mask |= bit(twin_of(place))
    return mask


def kept_clear_by(beast: Place, twist: str) -> int:
    """The squares where no other beast can be."""
    if twist == twists.SHY.key:
        return within(beast, twists.SHY_STEPS - 1)
    if twist == twists.LINES.key:
        return sum({bit(at) for n in rules.LINES for at in ((beast[0], n), (n, beast[1]))})
    return bit(beast)


def clue_at(place: Place, beasts: Iterable[Place], twist: str) -> Clue:
    return place, min(distance(place, beast, twist != twists.DIAMONDS.key) for beast in beasts)


class Puzzle:
    """All that the player is told. It does not hold the beasts' places."""

    def __init__(self, clues: Sequence[Clue], beasts: int, twist: str) -> None:
        self.clues, self.beasts, self.twist = clues, beasts, twist
        self.diagonals = twist != twists.DIAMONDS.key
        self.rings = [ring(place, steps, self.diagonals) for place, steps in clues]
        self.standing = EVERY_SQUARE  # the squares that no clue rules out
        for place, steps in clues:
            self.standing &= ~within(place, steps - 1, self.diagonals)

    @classmethod
    def of(cls, setup: kit.Setup) -> "Puzzle":
        clues = [((x, y), steps) for x, y, steps in setup["clues"]]
        return cls(clues, len(setup["beasts"]), setup["twist"])

    def open_clues(self, found: int) -> list[int]:
        """The indexes of the clues that have no beast yet found on their rings."""
        return [index for index, squares in enumerate(self.rings) if not squares & found]


def all_of(beasts: int) -> str:
    return "both" if beasts == 2 else f"all {beasts}"
