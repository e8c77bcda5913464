"""A stored result in words, for the end of its replay."""

from door import kit

_ENDINGS = {"tripped": "Tripped a trap", "misflagged": "Staked all on a wrong flag"}


def describe(result: kit.Result) -> str:
    figures = result.figures
    ending = _ENDINGS.get(result.outcome, "Left the field unfinished")
    if "time" in figures:
        ending = f"Swept the field in {kit.stopwatch(figures['time'])}"
    return f"{ending}, for {figures.get('score', 0):,} points."
