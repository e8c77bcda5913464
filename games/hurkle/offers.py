"""The room in the Descent, challenges and badges."""

from collections.abc import Iterator
from typing import Any

from door import kit
from games.hurkle import rules
from games.hurkle.deduction import twists
from games.hurkle.deduction.puzzle import WRONG_ALLOWED, all_of, lanterns_for
from games.hurkle.halls import THREE_HALLS
from games.hurkle.three.rules import GUESSES


def _deal_room(day: kit.Day, content: object) -> kit.Deal:
    from games.hurkle.deduction import dealing

    return dealing.deal(day)


def _deal_variant(seed: int, content: object) -> kit.Deal:
    from games.hurkle.three import solver

    return solver.deal(seed)


def _bot(play: Any, chance: kit.Random, skill: int) -> Iterator[tuple[int, str]]:
    from games.hurkle.deduction import bot

    return bot.keys(play, chance, skill)


def _lanterns(setup: kit.Setup, result: kit.Result) -> int:
    """A setup with no clues is Three Hurkles, which was the room in release 0.2.0."""
    if not result.won:
        return 0
    if "clues" in setup:
        return lanterns_for(result.figures["wrong"])
    return 1 + sum(result.figures["guesses"] <= limit for limit in setup["limits"])


def _missed(setup: kit.Setup, result: kit.Result) -> str:
    figures = result.figures
    if not result.won:
        found = figures.get("found", figures.get("beasts", 0))
        return f"You found {found}. A lantern needs {all_of(len(setup['beasts']))}."
    if "clues" in setup:
        used, limits, kind = figures["wrong"], WRONG_ALLOWED, "wrong guess"
    else:
        used, limits, kind = figures["guesses"], setup["limits"], "guess"
    if passed := [limit for limit in limits if used > limit]:
        return f"{kit.counted(used - max(passed), kind)} fewer would have earned another lantern."
    return ""


def _merit(result: kit.Result) -> tuple[int, ...]:
    """The higher score wins, and then the faster time. Each game has its own names for them."""
    figures = result.figures
    score = figures.get("score", figures.get("points", 0))
    return score, -figures.get("time", figures.get("took", 0))


def _summary(result: kit.Result) -> str:
    figures = result.figures
    if "took" in figures:
        return f"three in {figures['guesses']}, {kit.stopwatch(figures['took'])}"
    if "time" in figures:
        return f"{figures['score']} in {kit.stopwatch(figures['time'])}"
    return result.outcome or "gave up"


ROOM = kit.Room(
    title="The round-up",
    blurb="Work out where the beasts hide. No luck in it.",
    rules="Each number in the meadow tells how many steps it is to the nearest beast. Light a"
    " number's ring to see where that beast can be. Reason it out: there is no clock.",
    deal_day=_deal_room,
    lanterns=_lanterns,
    missed=_missed,
    bot=_bot,
    twists=tuple(twists.TWISTS.values()),
    self_contained=True,
    untimed=True,
    deal=_deal_variant,
    halls=THREE_HALLS,
    variant_words=(
        "Three Hurkles",
        "Three beasts, and only distances to go on.",
        "Three beasts hide in the meadow. A miss tells how many steps it is to the nearest, and a"
        " step may be diagonal. A beast that you find is gone. Look for where the rings cross, and"
        " take your time: only guesses count.",
    ),
)
# It has no bot. Anyone can halve the grass, so a house challenge would be a typing race.
CHALLENGE = kit.Challenge(
    progress=lambda play: play.state.progress,
    merit=_merit,
    summary=_summary,
    setup=lambda play: play.state.setup,
)
BADGES = (
    kit.Badge(
        key="lucky",
        title="Lucky Step",
        feat="Find the Hurkle by your second guess.",
        earned=lambda result: result.figures.get("score", 0) >= rules.points(2),
    ),
    kit.Badge(
        key="pounce",
        title="Pounce",
        feat="Find the Hurkle on guess 4 within 5 seconds.",
        earned=lambda result: (
            result.figures.get("score") == rules.points(4) and result.figures["time"] <= 5000
        ),
    ),
    kit.Badge(
        key="round_up",
        title="Round-up",
        feat="Find all of the Three Hurkles.",
        earned=lambda result: "guesses" in result.figures,
    ),
    kit.Badge(
        key="tracker",
        title="Master Tracker",
        feat="Find Three Hurkles in 9 guesses or fewer.",
        earned=lambda result: result.figures.get("guesses", GUESSES) <= 9,
    ),
)
