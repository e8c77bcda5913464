"""A stored result in words, for the end of its replay."""

from door.kit import Result
from games.towers.rules import CATEGORIES, FLOORS

_OUTCOMES = {"unopposed": "Won unopposed", "abandoned": "Left the table"}


def describe(result: Result) -> str:
    words = _OUTCOMES.get(result.outcome, result.outcome.capitalize())
    if "floors" not in result.figures:
        return f"{words}."
    return f"{words}, with {result.figures['floors']} of {CATEGORIES * FLOORS} floors."
