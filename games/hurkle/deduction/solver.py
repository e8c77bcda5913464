"""Finds the beasts by steps that a person can follow, from the clues alone.

Each step is certain, so a puzzle that it finishes has only one answer.
"""

from collections.abc import Iterator
from functools import reduce
from operator import and_, or_
from typing import Literal

from msgspec import Struct

from games.hurkle.deduction import twists
from games.hurkle.deduction.puzzle import Puzzle, kept_clear_by, twin_of, with_twins
from games.hurkle.squares import bit, places

# `wording.reason` has a sentence that explains each of these.
Reason = Literal["only", "mirror", "beside", "last", "crowded", "apart"]


class Knowledge(Struct, frozen=True):
    possible: int  # where a beast that is not yet found may be
    found: int = 0


class Step(Struct, frozen=True):
    before: Knowledge
    reason: Reason
    clues: tuple[int, ...] = ()  # the indexes of the clues whose rings prove it
    found: int = 0  # the squares where it finds a beast
    cut: int = 0  # the squares that it rules out

    @property
    def after(self) -> Knowledge:
        possible = self.before.possible & ~(self.cut | self.found)
        return Knowledge(possible, self.before.found | self.found)

    @property
    def depth(self) -> int:
        """How many rings must be held in mind at once."""
        return {"apart": len(self.clues), "crowded": 2}.get(self.reason, 1)


def solve(puzzle: Puzzle, deepest: int = 9) -> list[Step] | None:
    """The steps that find every beast, or None if steps of this depth cannot."""
    known, steps = Knowledge(puzzle.standing), []
    while known.found.bit_count() < puzzle.beasts:
        step = next_step(puzzle, known)
        if step is None or step.depth > deepest:
            return None
        steps.append(step)
        known = step.after
    return steps


def next_step(puzzle: Puzzle, known: Knowledge) -> Step | None:
    """The simplest step that gains anything, or None if there is none."""
    has_twins = puzzle.twist == twists.TWINS.key
    if has_twins and (step := _twin_step(known)):
        return step
    if cut := known.possible & _kept_clear(known.found, puzzle.twist):
        return Step(known, "beside", cut=cut)
    rings = {at: puzzle.rings[at] & known.possible for at in puzzle.open_clues(known.found)}
    for clue, squares in rings.items():
        if squares.bit_count() == 1:
            return Step(known, "only", (clue,), found=squares)
    left = puzzle.beasts - known.found.bit_count()
    if has_twins:  # a pair is then one thing to find, on a ring or on its reflection
        left, rings = left // 2, {at: with_twins(squares) for at, squares in rings.items()}
    if left == 1 and rings:
        crossing = reduce(and_, rings.values())
        if crossing.bit_count() == (2 if has_twins else 1):
            return Step(known, "last", tuple(rings), found=crossing)
    return _crowded_step(puzzle, known, rings) or _apart_step(known, rings, left)


def _twin_step(known: Knowledge) -> Step | None:
    """Find the twins of beasts that are found, or cut the squares that can have no twin."""
    if twins := with_twins(known.found) & ~known.found:
        return Step(known, "mirror", found=twins)
    cut = sum(
        bit(place)
        for place in places(known.possible)
        if twin_of(place) == place or not bit(twin_of(place)) & known.possible
    )
    return Step(known, "mirror", cut=cut) if cut else None


def _kept_clear(found: int, twist: str) -> int:
    return reduce(or_, (kept_clear_by(beast, twist) for beast in places(found)), 0)


def _crowded_step(puzzle: Puzzle, known: Knowledge, rings: dict[int, int]) -> Step | None:
    """Cut the squares that would be too close to a ring's beast, wherever on the ring it is."""
    if puzzle.twist not in (twists.LINES.key, twists.SHY.key):
        return None
    for clue, squares in rings.items():
        always = reduce(and_, (kept_clear_by(at, puzzle.twist) for at in places(squares)))
        cut = always & known.possible & ~squares
        if any(cut & other for other in rings.values()):
            return Step(known, "crowded", (clue,), cut=cut)
    return None


def _apart_step(known: Knowledge, rings: dict[int, int], left: int) -> Step | None:
    """Look for as many separate rings as there are beasts left, and cut all that is off them."""
    on_a_ring = reduce(or_, rings.values(), 0)
    best, most = None, 0
    for clues, covered in _rings_apart(list(rings.items()), left, 0):
        if (gain := (on_a_ring & ~covered).bit_count()) > most:
            best, most = Step(known, "apart", clues, cut=known.possible & ~covered), gain
    return best


def _rings_apart(
    rings: list[tuple[int, int]], count: int, taken: int
) -> Iterator[tuple[tuple[int, ...], int]]:
    """Yield each choice of `count` rings that share no square, and the squares that they cover."""
    if not count:
        yield (), taken
        return
    for at, (clue, squares) in enumerate(rings):
        if not squares & taken:
            for clues, covered in _rings_apart(rings[at + 1 :], count - 1, taken | squares):
                yield (clue, *clues), covered
