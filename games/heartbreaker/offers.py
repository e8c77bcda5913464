"""The room in the Descent, challenges and badges."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from door import kit
from games.heartbreaker.waves import HALL, goals_reached

if TYPE_CHECKING:
    from games.heartbreaker.play import Heartbreaker

_LONG_COMBO = 40


def _bot(play: "Heartbreaker", chance: kit.Random, skill: int) -> Iterator[tuple[int, str]]:
    from games.heartbreaker import bot

    return bot.keys(play, chance, skill)


def _deal(seed: int, content: object) -> kit.Deal:
    from games.heartbreaker import dealing

    return dealing.deal(seed)


def _lanterns(setup: kit.Setup, result: kit.Result) -> int:
    return goals_reached(setup, result.figures.get("score", 0))


def _missed(setup: kit.Setup, result: kit.Result) -> str:
    score = result.figures.get("score", 0)
    short = next((goal - score for goal in setup["scores"] if goal > score), 0)
    lantern = "another lantern" if _lanterns(setup, result) else "a lantern"
    return f"{short:,} more points would have earned {lantern}." if short else ""


def _merit(result: kit.Result) -> tuple[int, ...]:
    """Between equals in hearts, only a win is the better for having been quick."""
    figures = result.figures
    return figures.get("score", 0), figures.get("hearts", 0), figures.get("fame", 0)


def _summary(result: kit.Result) -> str:
    figures = result.figures
    if "score" in figures:
        return f"scored {figures['score']:,}"
    if "fame" in figures:
        return f"won with {figures.get('seconds_left', 0)} s left"
    hearts = figures.get("hearts", 0)
    return f"broke {hearts} heart{'s' * (hearts != 1)}"


def _setup(play: "Heartbreaker") -> kit.Setup:
    from games.heartbreaker.levels import Levels

    if isinstance(play.run, Levels):
        return {"level": play.run.first_level}
    return {key: value for key, value in play.start.setup.items() if key != "solution"}


ROOM = kit.Room(
    title="Waves",
    blurb="One minute of hearts. Do not miss.",
    rules="Walk the bridge and shoot the hearts below, in four waves that quicken. Every four"
    " hearts in a row multiply your points, up to five times. A miss or one of Cupid's arrows"
    " ends the combo.",
    deal=_deal,
    lanterns=_lanterns,
    missed=_missed,
    halls=[kit.best(HALL, "Waves", HALL)],
    bot=_bot,
)
CHALLENGE = kit.Challenge(
    progress=lambda play: play.run.percent if play.run else 0,
    merit=_merit,
    summary=_summary,
    setup=_setup,
    bot=_bot,
)
BADGES = (
    kit.Badge(
        key="single",
        title="Still Single",
        feat="Clear Heartbreaker's level 5.",
        earned=lambda result: "fame" in result.figures,
    ),
    kit.Badge(
        key="heart_of_stone",
        title="Heart of Stone",
        feat="Clear all five Heartbreaker levels in a game.",
        earned=lambda result: "fame" in result.figures and result.figures.get("first_level") == 1,
    ),
    kit.Badge(
        key="dead_shot",
        title="Dead Shot",
        feat=f"Reach a combo of {_LONG_COMBO} in Heartbreaker's Waves.",
        earned=lambda result: result.figures.get("combo", 0) >= _LONG_COMBO,
    ),
    kit.Badge(
        key="last_one",
        title="The Last One",
        feat="Be wed in Heartbreaker with one heart to go.",
        earned=lambda result: (
            "wedding" in result.figures and result.figures.get("hearts_left") == 1
        ),
    ),
)
