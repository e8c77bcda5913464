"""A bot that reasons from the clues, and guesses when it overlooks a step."""

from collections.abc import Iterator
from typing import Any

from door import kit
from games.hurkle.deduction import twists
from games.hurkle.deduction.solver import Knowledge, next_step
from games.hurkle.rules import walk
from games.hurkle.squares import places

_KEY_MILLISECONDS = {1: 320, 2: 230, 3: 170}
_THOUGHT_MILLISECONDS = {1: 11_000, 2: 9000, 3: 7000}  # for each ring that a step holds in mind
_OVERLOOKS = {1: 0.42, 2: 0.26, 3: 0.09}  # the chance of not seeing a step, for each such ring
_AT_A_GLANCE = 0.35  # that chance is multiplied by this when the screen makes the step obvious


def keys(play: Any, chance: kit.Random, skill: int) -> Iterator[tuple[int, str]]:
    """Play the room, as `kit.Bot` describes."""
    hunt = play.state
    puzzle = hunt.puzzle
    known = Knowledge(puzzle.standing)

    def about(milliseconds: int) -> int:
        return chance.randint(milliseconds // 2, milliseconds * 3 // 2)

    while not hunt.over:
        step = next_step(puzzle, known)
        assert step, "every dealt puzzle can be finished"
        yield about(_THOUGHT_MILLISECONDS[skill] * step.depth), ""
        overlooks = 1 - (1 - _OVERLOOKS[skill]) ** step.depth
        if step.reason in ("only", "mirror") and puzzle.twist != twists.LONG_GRASS.key:
            overlooks *= _AT_A_GLANCE
        guesses = list(places(step.found))
        rings = [puzzle.rings[at] & hunt.standing for at in puzzle.open_clues(known.found)]
        if rings and chance.random() < overlooks:
            guesses = [chance.choice(list(places(chance.choice(rings))))]
        elif not guesses:
            known = step.after
        for place in guesses:
            for key in [*walk(hunt.cursor, place), "enter"]:
                yield about(_KEY_MILLISECONDS[skill]), key
        known = Knowledge(known.possible & ~(hunt.wrong | hunt.found), hunt.found)
