"""The halls, and a result in words.

Only a find has a time, so any other result, even an empty one, breaks a run of finds.
"""

from door import kit

RUN = 5  # finds in a row, for the hall of the fastest


def _tally_streak(so_far: kit.Tally, result: kit.Result) -> kit.Tally:
    current = so_far.get("current", 0) + 1 if "time" in result.figures else 0
    return {"current": current, "best": max(current, so_far.get("best", 0))}


def _longest(tally: kit.Tally) -> kit.Standing | None:
    return kit.Standing(tally["best"]) if tally.get("best") else None


def _tally_five(so_far: kit.Tally, result: kit.Result) -> kit.Tally:
    if "time" not in result.figures:
        return so_far | {"times": []}
    times = [*so_far.get("times", []), result.figures["time"]][-RUN:]
    if len(times) < RUN:
        return so_far | {"times": times}
    return {"times": times, "best": min(sum(times), so_far.get("best", sum(times)))}


def _fastest(tally: kit.Tally) -> kit.Standing | None:
    return kit.Standing(tally["best"]) if "best" in tally else None


HALLS = (
    kit.total("total", "Total score", "score"),
    kit.Hall(key="streak", title="Longest streak", tally=_tally_streak, standing=_longest),
    kit.Hall(
        key="five",
        title="Fastest five",
        tally=_tally_five,
        standing=_fastest,
        show=lambda standing: kit.stopwatch(standing.value),
        lowest_first=True,
        timed=True,
    ),
)
THREE_HALLS = (
    kit.total("three_total", "Three Hurkles total", "points"),
    kit.best(
        "three_fewest",
        "Three in fewest",
        "guesses",
        tie_break="took",
        timed=True,
        lowest_first=True,
        show=lambda standing: f"{standing.value} guesses",
    ),
)


def describe(result: kit.Result) -> str:
    figures = result.figures
    if "time" in figures:
        took = kit.stopwatch(figures["time"])
        return f"Found the Hurkle in {took}, for {figures['score']} points."
    if "took" in figures:
        return f"Found all three in {figures['guesses']} guesses, for {figures['points']:,} points."
    if "wrong" in figures:
        return f"{result.outcome.capitalize()}."
    if result.outcome == "missed":
        return "The Hurkle got away."
    return f"{result.outcome.capitalize()}, for {figures.get('points', 0):,} points."
