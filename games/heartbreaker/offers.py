"""What the door asks of the game: its room, challenges and badges, and a result in words."""

from collections.abc import Iterator
from typing import Any

from door import kit
from games.heartbreaker import twists
from games.heartbreaker.rules import HALL_TITLES, Ending
from games.heartbreaker.waves import HALL, goals_reached

_LONG_COMBO = 40


def _deal_room(day: kit.Day, content: object) -> kit.Deal:
    from games.heartbreaker import dealing

    return dealing.deal_room(day)


def _deal_variant(seed: int, content: object) -> kit.Deal:
    from games.heartbreaker import dealing

    return dealing.deal_waves(seed)


def _bot(play: Any, chance: kit.Random, skill: int) -> Iterator[tuple[int, str]]:
    from games.heartbreaker import bot

    return bot.keys(play, chance, skill)


def _lanterns(setup: kit.Setup, result: kit.Result) -> int:
    return goals_reached(setup, result.figures.get("score", 0))


def _missed(setup: kit.Setup, result: kit.Result) -> str:
    score = result.figures.get("score", 0)
    short = next((goal - score for goal in setup["scores"] if goal > score), 0)
    lantern = "another lantern" if _lanterns(setup, result) else "a lantern"
    return f"{short:,} more points would have earned {lantern}." if short else ""


def _merit(result: kit.Result) -> tuple[int, ...]:
    """The higher score wins, and then more hearts. Speed breaks a tie only between wins."""
    figures = result.figures
    return figures.get("score", 0), figures.get("hearts", 0), figures.get("fame", 0)


def _summary(result: kit.Result) -> str:
    figures = result.figures
    if "score" in figures:
        return f"scored {figures['score']:,}"
    if "fame" in figures:
        return f"won with {figures.get('seconds_left', 0)} s left"
    return f"broke {kit.counted(figures.get('hearts', 0), 'heart')}"


def _setup(play: Any) -> kit.Setup:
    """What binds a challenge's taker: the starting level, or the same deal without its solution."""
    if "scores" not in play.start.setup:
        return {"level": play.run.first_level}
    return {key: value for key, value in play.start.setup.items() if key != "solution"}


ROOM = kit.Room(
    title="Hearts of gold",
    blurb="One minute. Chase the gold hearts.",
    rules="Walk the bridge for a minute, and shoot the hearts below. Gold ones are worth far more,"
    " but soon fade, so turn back and forth after them. A miss costs nothing.",
    deal_day=_deal_room,
    lanterns=_lanterns,
    missed=_missed,
    bot=_bot,
    twists=tuple(twists.TWISTS.values()),
    self_contained=True,
    deal=_deal_variant,
    halls=[kit.best(HALL, "Waves", HALL)],
    variant_words=(
        "Waves",
        "One minute of hearts. Do not miss.",
        "Walk the bridge and shoot the hearts below, in four waves that quicken. Every four"
        " hearts in a row multiply your points, up to five times. A miss or one of Cupid's arrows"
        " ends the combo.",
    ),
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


_ENDINGS = {Ending.FAME: "Cleared", Ending.MAIDS: "Out of time on", Ending.WEDDING: "Wed on"}


def describe(result: kit.Result) -> str:
    figures = result.figures
    for ending, verb in _ENDINGS.items():
        if (points := figures.get(ending.value)) is not None:
            return f"{verb} level {figures['level']}. {HALL_TITLES[ending]} score {points}."
    return f"{kit.capitalised(result.outcome)}."
