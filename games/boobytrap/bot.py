"""A player who reasons from the numbers alone, and how long a field takes at its pace."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from msgspec import Struct

from door import kit
from games.boobytrap.grid import EVERY_SQUARE, distance, squares, walk
from games.boobytrap.logic import clues_with_count, from_pairs, from_single_clues
from games.boobytrap.rules import START, Field

if TYPE_CHECKING:
    from games.boobytrap.play import BoobyTrap


class Pace(Struct, frozen=True):
    key: int  # milliseconds for each key
    glance: int  # to see what one number proves
    puzzle: int  # to see what two prove together, or that nothing does
    slips: float  # how often a trap is cleared in place of being flagged


PACES = {
    1: Pace(300, 1300, 9000, 0.03),
    2: Pace(210, 750, 5000, 0.011),
    3: Pace(160, 420, 2500, 0.005),
}
_FORM = (0.8, 1.3)  # the best and the worst of a player's days, as a share of their usual time


class Step(Struct, frozen=True):
    square: int
    flag: bool
    hard: bool


def next_step(field: Field, cursor: int, chance: kit.Random) -> Step:
    """The nearest square that the numbers decide, or else a guess. Its own flags are trusted."""
    if not field.cleared:
        return Step(cursor, False, False)
    undecided = EVERY_SQUARE & ~(field.cleared | field.flags)
    clues = clues_with_count(field.traps, field.cleared, undecided)
    for hard, deduce in ((False, from_single_clues), (True, from_pairs)):
        safe, trapped = deduce(clues)
        if safe | trapped:
            square = min(squares(safe | trapped), key=lambda square: distance(cursor, square))
            return Step(square, bool(trapped >> square & 1), hard)
    return Step(chance.choice(list(squares(undecided))), False, True)


def expert_time(traps: int) -> int:
    """A field's difficulty: the milliseconds that an expert takes on a usual day, with no slip."""
    field, cursor, pace, chance = Field(traps), START, PACES[3], kit.Random(0)
    field.clear(START)
    time = 0
    while not (field.won or field.tripped):
        step = next_step(field, cursor, chance)
        time += pace.puzzle if step.hard else pace.glance
        time += pace.key * (distance(cursor, step.square) + 1)
        cursor = step.square
        (field.flag if step.flag else field.clear)(cursor)
    return time


def keys(play: "BoobyTrap", chance: kit.Random, skill: int) -> Iterator[tuple[int, str]]:
    pace = PACES[skill]
    form = _FORM[0] + (_FORM[1] - _FORM[0]) * chance.random()

    def about(milliseconds: int) -> int:
        return round(milliseconds * form * (0.5 + chance.random()))

    while not play.outcome:
        if play.question:
            yield about(pace.key), "y"
            continue
        step = next_step(play.field, play.cursor, chance)
        yield about(pace.puzzle if step.hard else pace.glance), ""
        flag = step.flag and chance.random() >= pace.slips
        for key in walk(play.cursor, step.square) + ("m" if flag else "c"):
            yield about(pace.key), key
