"""Deals the room and Waves, each with goals that are set by letting the expert bot play it."""

from itertools import product

from door import kit
from games.heartbreaker.bot import GLANCE, field_keys
from games.heartbreaker.gold import GoldField
from games.heartbreaker.rules import KEY_REPEAT, press
from games.heartbreaker.waves import Waves

Presses = list[tuple[int, str]]  # each key, with its time on the field's clock

# The expert plays each field this often. Its best try is the solution. Its second best sets the
# goals, since the best is often luck.
_TRIES = 5
_ROUNDING = 50  # goals are rounded down to this many points
_WAVES_SHARES = (0.3, 0.78, 1.0)  # of the expert's score, for one, two and three lanterns
_TOP_SHARES = {1: 0.86, 2: 0.9, 3: 0.93, 4: 0.96, 5: 0.98}  # of the expert's score, by difficulty
_LOWER_SHARES = (0.3, 0.72)  # of the top goal, for one lantern and for two
_HIGHEST_SECOND_GOAL = 0.85  # as a share of the top goal
_WALKING_GAPS = (100, 130, 170, 240, 330)  # milliseconds between the keys of one who only walks


def deal_waves(seed: int) -> kit.Deal:
    tries = sorted(_try(Waves(seed), seed, number) for number in range(_TRIES))
    scores = [_rounded(tries[-2][0] * share) for share in _WAVES_SHARES]
    return _deal({"seed": seed}, scores, tries[-1][1])


def deal_room(day: kit.Day) -> kit.Deal:
    """Deal a field whose second goal is more than walking one way can score.

    If that would put the second goal too near the third, another field is tried.
    """
    chance = kit.Random(day.seed)
    while True:
        seed = chance.getrandbits(48)
        setup = {"seed": seed, "difficulty": day.difficulty, "twist": day.twist}
        tries = sorted(_try(GoldField(setup), seed, number) for number in range(_TRIES))
        top = _rounded(tries[-2][0] * _TOP_SHARES[day.difficulty])
        one, two = (_rounded(top * share) for share in _LOWER_SHARES)
        two = max(two, _rounded(best_one_way_score(setup)) + _ROUNDING)
        if two <= top * _HIGHEST_SECOND_GOAL:
            return _deal(setup, [one, two, top], tries[-1][1])


def best_one_way_score(setup: kit.Setup) -> int:
    """The most scored by walking one way and firing, blindly or at each heart, at any pace."""
    styles = [*product(_WALKING_GAPS, (False, True)), (KEY_REPEAT, False)]
    return max(_one_way_score(setup, way, *style) for way in (-1, 1) for style in styles)


def _one_way_score(setup: kit.Setup, direction: int, gap: int, aims: bool) -> int:
    field, has_fired = GoldField(setup), False
    while not field.over:
        has_fired = not has_fired and (not aims or field.target is not None)
        if has_fired:
            field.shoot()
        else:
            field.walk(direction)
        field.advance(field.now + gap)
    return field.score


def _try(field: Waves | GoldField, seed: int, number: int) -> tuple[int, Presses]:
    """Let the expert play a field once, and return its score and its keys."""
    pressed = []
    for key in field_keys(field, kit.Random(f"{seed} try {number}"), kit.SKILLS[-1]):
        field.advance(field.now + GLANCE)
        if key and not field.over:
            pressed.append((field.now, key))
            press(field, key)
    return field.score, pressed


def _rounded(score: float) -> int:
    return int(score) // _ROUNDING * _ROUNDING


def _deal(setup: kit.Setup, scores: list[int], solution: Presses) -> kit.Deal:
    one, two, three = (f"Score {score:,}" for score in scores)
    return kit.Deal(setup | {"scores": scores, "solution": solution}, (one, two, three))
