"""Choosing guesses from the clues alone, and the deal whose par that sets."""

from msgspec import Struct

from door import kit
from games.hurkle.rules import MIDDLE, SIDE, Place
from games.hurkle.three.rules import BEASTS, EVERY_SQUARE, GUESSES, Search, bit, places, ring

_RUNS = 7
_MARGIN = 2  # guesses beyond par that still earn two lanterns


class Care(Struct, frozen=True):
    rings: int  # how many of the latest open rings it keeps in mind
    lapses: float  # how often it guesses anywhere in the standing grass
    weighs: int  # how many squares it compares before it guesses


_CARE = {1: Care(1, 0.3, 1), 2: Care(2, 0.2, 1), 3: Care(GUESSES, 0, 24)}


def _suspects(rings: list[int]) -> int:
    """Where the next beast probably is: the smallest ring, narrowed by those that cross it."""
    suspects, *others = sorted(rings, key=int.bit_count)
    for other in others:
        suspects = suspects & other or suspects
    return suspects


def _left_after(place: Place, suspects: int) -> int:
    """In proportion to how many suspects a guess here is likely to leave."""
    return sum((ring(place, reach) & suspects).bit_count() ** 2 for reach in range(1, SIDE))


def next_guess(search: Search, chance: kit.Random, skill: int) -> Place:
    if not search.clues:
        return MIDDLE[0] + chance.randint(-2, 2), MIDDLE[1] + chance.randint(-2, 2)
    care = _CARE[skill]
    rings = [search.ring_of(index) for index in search.open_clues()[-care.rings :]]
    suspects = _suspects(rings) if rings and chance.random() >= care.lapses else search.standing
    choices = list(places(suspects))
    weighed = chance.sample(choices, min(len(choices), care.weighs))
    return min(weighed, key=lambda place: _left_after(place, suspects))


def solve(beasts: list[Place], chance: kit.Random, skill: int = 3) -> list[Place]:
    search = Search()
    while not search.won:
        search.guess(next_guess(search, chance, skill), beasts)
    return [clue.place for clue in search.clues]


def runs(beasts: list[Place]) -> list[list[Place]]:
    """The expert's tries at a deal, shortest first. They differ where it has a free choice."""
    return sorted((solve(beasts, kit.Random(run)) for run in range(_RUNS)), key=len)


def deal(seed: int) -> kit.Deal:
    """Par is the second-shortest try, as the shortest is often luck."""
    beasts = kit.Random(seed).sample(list(places(EVERY_SQUARE & ~bit(MIDDLE))), BEASTS)
    par = len(runs(beasts)[1])
    limits = [par, par + _MARGIN]
    three, two, one = (f"Find all three in {limit} guesses" for limit in (*limits, GUESSES))
    return kit.Deal({"beasts": [list(at) for at in beasts], "limits": limits}, (one, two, three))
