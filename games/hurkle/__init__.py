"""Hurkle: find the beast in four guesses, with a compass hint after each."""

from door import kit
from games.hurkle import art
from games.hurkle.halls import HALLS
from games.hurkle.help import HELP
from games.hurkle.play import Hurkle


class Options(kit.Options, frozen=True, kw_only=True):
    games_per_day: kit.GamesPerDay = 10


GAME = kit.Game(
    name="hurkle",
    title="Hurkle",
    blurb="Track down a shy beast in four guesses.",
    start=Hurkle,
    help=HELP,
    order=2,
    palette=kit.Palette(kit.GREEN, kit.LIGHT_GREEN, kit.YELLOW),
    art=art.title,
    options=Options,
    halls=HALLS,
)
