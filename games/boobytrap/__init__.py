"""Booby Trap: flag the 25 traps in a field of 152 squares, against the clock."""

from typing import Annotated

from msgspec import Meta

from door import kit
from games.boobytrap import art, offers, progress
from games.boobytrap.help import HELP, KEY_HELP
from games.boobytrap.results import describe


class Options(kit.Options, frozen=True, kw_only=True):
    safe_square: Annotated[
        bool, Meta(description="The cursor starts on a square without a trap.")
    ] = True
    no_guess: Annotated[
        bool, Meta(description="Deal only fields that logic can finish. Implies safe_square.")
    ] = False
    strict_flags: Annotated[
        bool,
        Meta(description="Each wrong flag cancels a right one, and the 25th flag ends the game."),
    ] = False


def _fastest(key: str, title: str) -> kit.Hall:
    return kit.best(
        key, title, "time", lowest_first=True, timed=True, show=lambda at: kit.stopwatch(at.value)
    )


def _start(start: kit.Start) -> kit.Play:
    from games.boobytrap.play import BoobyTrap  # a door loads only the game that is played

    return BoobyTrap(start)


GAME = kit.Game(
    name="boobytrap",
    title="Booby Trap",
    blurb="Flag 25 buried traps. Mind your step.",
    start=_start,
    help=HELP,
    order=1,
    palette=kit.Palette(kit.RED, kit.LIGHT_RED, kit.YELLOW),
    art=art.title,
    options=Options,
    halls=(
        kit.total("total", "Total score", "score"),
        kit.best("best", "Best game", "score", tie_break="time", timed=True),
        _fastest("time", "Best time"),
    ),
    daily=_fastest("daily", "Daily field"),
    merge_progress=progress.merge,
    describe=describe,
    displays=("wide", "narrow", "plain"),
    narrow_art=art.narrow_title,
    key_help=KEY_HELP,
    room=offers.ROOM,
    challenge=offers.CHALLENGE,
    badges=offers.BADGES,
)
