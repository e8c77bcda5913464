"""Puts a result and its figures into words."""

from door import kit
from games.boobytrap.field import Field

MOSTLY_CLEARED = 95  # squares that earn a lantern in the room, even without a win

_ENDINGS = {"tripped": "Tripped a trap", "misflagged": "Staked all on a wrong flag"}


def rate(field: Field, milliseconds: int) -> str:
    clicks = field.fewest_clicks()
    return f"{clicks} clicks (3BV), {1000 * clicks / max(milliseconds, 1000):.2f} a second."


def describe(result: kit.Result) -> str:
    figures = result.figures
    ending = _ENDINGS.get(result.outcome, "Left the field unfinished")
    if "time" in figures:
        ending = f"Swept the field in {kit.stopwatch(figures['time'])}"
    return f"{ending}, for {figures.get('score', 0):,} points."
