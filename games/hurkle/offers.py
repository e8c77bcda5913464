"""The room in the Descent, challenges and badges."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from door import kit
from games.hurkle import rules
from games.hurkle.halls import THREE_HALLS
from games.hurkle.three.rules import BEASTS, GUESSES

if TYPE_CHECKING:
    from games.hurkle.play import Hurkle
    from games.hurkle.three.play import ThreeHurkles


def _bot(
    play: "Hurkle | ThreeHurkles", chance: kit.Random, skill: int
) -> Iterator[tuple[int, str]]:
    from games.hurkle import bot

    return bot.keys(play, chance, skill)


def _deal(seed: int, content: object) -> kit.Deal:
    from games.hurkle.three import solver

    return solver.deal(seed)


def _lanterns(setup: kit.Setup, result: kit.Result) -> int:
    guesses = result.figures.get("guesses")
    return 1 + sum(1 for limit in setup["limits"] if guesses <= limit) if guesses else 0


def _missed(setup: kit.Setup, result: kit.Result) -> str:
    if not (guesses := result.figures.get("guesses")):
        return f"You found {result.figures.get('beasts', 0)}. A lantern needs all three."
    if passed := [limit for limit in setup["limits"] if guesses > limit]:
        fewer = guesses - max(passed)
        return f"{fewer} guess{'es' * (fewer > 1)} fewer would have earned another lantern."
    return ""


def _progress(play: "Hurkle | ThreeHurkles") -> int:
    """Never how near a guess came."""
    from games.hurkle.play import Hurkle

    if not isinstance(play, Hurkle):
        return 100 * len(play.search.found) // BEASTS
    return 100 if play.hunt.found else 100 * len(play.hunt.guesses) // (rules.GUESSES + 1)


def _merit(result: kit.Result) -> tuple[int, ...]:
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


def _setup(play: "Hurkle | ThreeHurkles") -> kit.Setup:
    from games.hurkle.play import Hurkle

    return {} if isinstance(play, Hurkle) else play.setup


ROOM = kit.Room(
    title="Three Hurkles",
    blurb="Three beasts, and only distances to go on.",
    rules="Three beasts hide in the meadow. A miss tells how many steps it is to the nearest, and a"
    " step may be diagonal. A beast that you find is gone. Look for where the rings cross, and"
    " take your time: only guesses count.",
    deal=_deal,
    lanterns=_lanterns,
    missed=_missed,
    halls=THREE_HALLS,
    bot=_bot,
)
CHALLENGE = kit.Challenge(
    progress=_progress,
    merit=_merit,
    summary=_summary,
    setup=_setup,
    bot=_bot,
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
