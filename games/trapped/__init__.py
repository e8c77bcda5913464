"""Trapped!, after the TI-83+ game by Justin Shaler: reach the door of each level."""

from door import kit
from games.trapped import art, content, progress
from games.trapped.help import HELP
from games.trapped.play import Trapped
from games.trapped.view import PALETTE


class Options(kit.Options, frozen=True, kw_only=True):
    games_per_day: kit.GamesPerDay = 0


GAME = kit.Game(
    name="trapped",
    title="Trapped!",
    start=Trapped,
    blurb="Lift, push and blast your way to the door",
    help=HELP,
    order=4,
    palette=PALETTE,
    art=art.title,
    options=Options,
    halls=(progress.HALL,),
    content=content.load,
    commands={"levels": "games.trapped.commands:levels"},
    may_see=progress.may_see,
    merge_progress=progress.merge,
)
