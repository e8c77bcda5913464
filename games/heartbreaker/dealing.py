"""Deals a run of the waves, with goals set by letting the expert bot play it."""

from door import kit
from games.heartbreaker.bot import GLANCE, field_keys
from games.heartbreaker.run import press
from games.heartbreaker.waves import Waves

_TRIES = 7
_SHARES = (30, 78)  # of the top goal, in hundredths, for one lantern and for two
_ROUNDING = 50


def deal(seed: int) -> kit.Deal:
    """The top goal is the second-best try, and the best is kept as the solution."""
    tries = sorted(_try(seed, number) for number in range(_TRIES))
    top = tries[-2][0]
    scores = [top * share // 100 // _ROUNDING * _ROUNDING for share in (*_SHARES, 100)]
    one, two, three = (f"Score {score:,}" for score in scores)
    return kit.Deal({"seed": seed, "scores": scores, "solution": tries[-1][1]}, (one, two, three))


def _try(seed: int, number: int) -> tuple[int, list[tuple[int, str]]]:
    waves, pressed = Waves(seed), []
    for key in field_keys(waves, kit.Random(f"{seed} try {number}"), kit.SKILLS[-1]):
        waves.advance(waves.now + GLANCE)
        if key and not waves.over:
            pressed.append((waves.now, key))
            press(waves, key)
    return waves.score, pressed
