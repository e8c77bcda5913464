"""Deals the room: a field that suits the day and its twist, and the times for its lanterns."""

import math

from door import kit
from games.boobytrap import bot, twists
from games.boobytrap.field import SAFE_SQUARES, Field
from games.boobytrap.grid import EVERY_SQUARE, squares
from games.boobytrap.logic import pair_steps
from games.boobytrap.results import MOSTLY_CLEARED
from games.boobytrap.rules import START, scatter

_CANDIDATES = 9  # fields to choose from: the quickest for a Monday, the slowest for a Saturday
_FEWEST_PAIR_STEPS = 4  # for the twist that needs two numbers read together
_SMUDGES = 22  # the most numbers that the rain washes away
_ALLOWANCES = (0.96, 2.15)  # multiples of an expert's time, for three lanterns and for two
_ROUNDING = 5000  # those times are rounded up to this many milliseconds


def deal(day: kit.Day) -> kit.Deal:
    chance = kit.Random(day.seed)
    fields = [_field(day, chance) for _ in range(_CANDIDATES)]
    timed = sorted((bot.expert_time(field, day.twist), at) for at, field in enumerate(fields))
    usual, chosen = timed[2 * (day.difficulty - 1)]
    field = fields[chosen]
    three, two = (math.ceil(usual * share / _ROUNDING) * _ROUNDING for share in _ALLOWANCES)
    setup = {
        "traps": f"{field.traps:x}",
        "smudged": f"{field.smudged:x}",
        "twist": day.twist,
        "times": [three, two],
    }
    goals = (
        f"Win, or clear {MOSTLY_CLEARED} of the {SAFE_SQUARES} squares",
        f"Win in under {kit.clock(two)}",
        f"Win in under {kit.clock(three)}",
    )
    return kit.Deal(setup, goals)


def _field(day: kit.Day, chance: kit.Random) -> Field:
    """Scatter traps until logic can finish the field under the day's twist."""
    reach = twists.reach_of(day.twist)
    fewest = _FEWEST_PAIR_STEPS if day.twist == twists.PAIRS.key else 0
    while True:
        field = Field(scatter(chance, reach.widened(1 << START)), reach=reach)
        steps = pair_steps(field, START)
        if steps is not None and steps >= fewest:
            break
    if day.twist == twists.SMUDGED.key:
        _smudge(field, chance)
    return field


def _smudge(field: Field, chance: kit.Random) -> None:
    """Hide numbers one at a time, passing over any that logic needs to finish the field."""
    numbers = list(squares(EVERY_SQUARE & ~(field.traps | field.blanks)))
    chance.shuffle(numbers)
    for square in numbers:
        field.smudged |= 1 << square
        if pair_steps(field, START) is None:
            field.smudged ^= 1 << square
        if field.smudged.bit_count() == _SMUDGES:
            return
