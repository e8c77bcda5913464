"""Plays Three Hurkles from the clues alone, which sets the par of each deal."""

from door import kit
from games.hurkle.rules import MIDDLE, SIDE, Place
from games.hurkle.squares import EVERY_SQUARE, bit, places, ring
from games.hurkle.three.rules import BEASTS, GUESSES, Search

_RUNS = 7
_MARGIN = 2  # guesses beyond par that still earn two lanterns
_WEIGHED = 24  # the most squares that it compares before it guesses


def _suspects(rings: list[int]) -> int:
    """Where the next beast probably is: the smallest ring, narrowed by those that cross it."""
    suspects, *others = sorted(rings, key=int.bit_count)
    for other in others:
        suspects = suspects & other or suspects
    return suspects


def _left_after(place: Place, suspects: int) -> int:
    """A measure of how many suspects a guess here is likely to leave. Lower is better."""
    return sum((ring(place, reach) & suspects).bit_count() ** 2 for reach in range(1, SIDE))


def _next_guess(search: Search, chance: kit.Random) -> Place:
    if not search.clues:
        return MIDDLE[0] + chance.randint(-2, 2), MIDDLE[1] + chance.randint(-2, 2)
    rings = [search.ring_of(index) for index in search.open_clues()]
    suspects = _suspects(rings) if rings else search.standing
    choices = list(places(suspects))
    weighed = chance.sample(choices, min(len(choices), _WEIGHED))
    return min(weighed, key=lambda place: _left_after(place, suspects))


def solve(beasts: list[Place], chance: kit.Random) -> list[Place]:
    search = Search()
    while not search.won:
        search.guess(_next_guess(search, chance), beasts)
    return [clue.place for clue in search.clues]


def runs(beasts: list[Place]) -> list[list[Place]]:
    """The expert's tries at a deal, shortest first. They differ where it has a free choice."""
    return sorted((solve(beasts, kit.Random(run)) for run in range(_RUNS)), key=len)


def deal(seed: int) -> kit.Deal:
    """Hide the beasts. Par is the expert's second-shortest try, as the shortest is often luck."""
    beasts = kit.Random(seed).sample(list(places(EVERY_SQUARE & ~bit(MIDDLE))), BEASTS)
    par = len(runs(beasts)[1])
    limits = [par, par + _MARGIN]
    three, two, one = (f"Find all three in {limit} guesses" for limit in (*limits, GUESSES))
    return kit.Deal({"beasts": [list(at) for at in beasts], "limits": limits}, (one, two, three))
