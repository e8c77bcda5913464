"""A stored result in words, for the end of its replay."""

from door import kit
from games.heartbreaker.rules import HALL_TITLES, Ending

_ENDINGS = {Ending.FAME: "Cleared", Ending.MAIDS: "Out of time on", Ending.WEDDING: "Wed on"}


def describe(result: kit.Result) -> str:
    figures, words = result.figures, result.outcome[:1].upper() + result.outcome[1:]
    for ending, verb in _ENDINGS.items():
        if (points := figures.get(ending.value)) is not None:
            return f"{verb} level {figures['level']}. {HALL_TITLES[ending]} score {points}."
    return f"{words}."
