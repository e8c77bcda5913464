"""The room in the Descent, challenges and badges."""

from collections.abc import Iterator
from typing import Any

from msgspec import to_builtins

from door import kit
from games.boobytrap import twists
from games.boobytrap.field import SAFE_SQUARES
from games.boobytrap.results import MOSTLY_CLEARED, rate


def _deal_room(day: kit.Day, content: object) -> kit.Deal:
    from games.boobytrap import dealing

    return dealing.deal(day)


def _bot(play: Any, chance: kit.Random, skill: int) -> Iterator[tuple[int, str]]:
    from games.boobytrap import bot

    return bot.keys(play, chance, skill)


def _lanterns(setup: kit.Setup, result: kit.Result) -> int:
    if "time" in result.figures:
        return 1 + sum(1 for limit in setup["times"] if result.figures["time"] < limit)
    return int(result.figures.get("cleared", 0) >= MOSTLY_CLEARED)


def _missed(setup: kit.Setup, result: kit.Result) -> str:
    if "time" in result.figures:
        time = result.figures["time"]
        said = rate(twists.field_of(setup), time)
        if passed := [limit for limit in setup["times"] if time >= limit]:
            sooner = kit.counted((time - max(passed)) // 1000 + 1, "second")
            return f"{said} {sooner} sooner would have earned another lantern."
        return said
    cleared = result.figures.get("cleared", 0)
    if cleared < MOSTLY_CLEARED:
        more = kit.counted(MOSTLY_CLEARED - cleared, "more square")
        return f"{more} would have earned a lantern."
    return f"You were {kit.counted(SAFE_SQUARES - cleared, 'square')} from a win."


def _progress(play: Any) -> int:
    """The ghost counts only cleared squares, since flags would tell right ones from wrong."""
    field = play.sweep.field
    return 100 if field.won else 100 * field.cleared.bit_count() // SAFE_SQUARES


def _merit(result: kit.Result) -> tuple[int, ...]:
    """Any win beats any loss. Wins go by time, and losses by squares cleared and then by score."""
    figures = result.figures
    if "time" in figures:
        return 1, -figures["time"], 0
    return 0, figures.get("cleared", 0), figures.get("score", 0)


def _summary(result: kit.Result) -> str:
    if "time" in result.figures:
        return f"won in {kit.stopwatch(result.figures['time'])}"
    return f"cleared {result.figures.get('cleared', 0)} of {SAFE_SQUARES}"


def _won_within(milliseconds: int, result: kit.Result) -> bool:
    return result.figures.get("time", milliseconds) < milliseconds


ROOM = kit.Room(
    title="The daily field",
    blurb="Flag 25 traps, with no guess needed.",
    rules="A cleared square counts the traps around it. Start on the safe square, and logic will"
    " finish the field. A trap ends your try, and so does the 25th flag.",
    deal_day=_deal_room,
    twists=tuple(twists.TWISTS.values()),
    self_contained=True,
    lanterns=_lanterns,
    missed=_missed,
    daily=True,
    bot=_bot,
)
CHALLENGE = kit.Challenge(
    progress=_progress,
    merit=_merit,
    summary=_summary,
    setup=lambda play: to_builtins(play.sweep.rules),
    bot=_bot,
)
BADGES = (
    kit.Badge(
        key="sweeper",
        title="Sweeper",
        feat="Win a game of Booby Trap.",
        earned=lambda result: "time" in result.figures,
    ),
    kit.Badge(
        key="short_fuse",
        title="Short Fuse",
        feat="Win Booby Trap in under 1:20.",
        earned=lambda result: _won_within(80_000, result),
    ),
    kit.Badge(
        key="minute",
        title="Minute Sapper",
        feat="Win Booby Trap in under a minute.",
        earned=lambda result: _won_within(60_000, result),
    ),
    kit.Badge(
        key="so_close",
        title="So Close",
        feat="Trip a trap within three squares of a win.",
        earned=lambda result: (
            result.outcome == "tripped" and result.figures.get("cleared", 0) >= SAFE_SQUARES - 3
        ),
    ),
)
