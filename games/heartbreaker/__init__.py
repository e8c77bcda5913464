"""Heartbreaker: shoot every heart before Cupid's arrows wear you down."""

from door import kit
from games.heartbreaker.art import title_picture
from games.heartbreaker.help import HELP
from games.heartbreaker.play import Heartbreaker
from games.heartbreaker.view import HALL_TITLES, PALETTE


class Options(kit.Options, frozen=True, kw_only=True):
    games_per_day: kit.GamesPerDay = 5


GAME = kit.Game(
    name="heartbreaker",
    title="Heartbreaker",
    start=Heartbreaker,
    blurb="Break hearts and dodge Cupid, in real time",
    help=HELP,
    order=3,
    palette=PALETTE,
    art=title_picture,
    options=Options,
    halls=[
        kit.best(ending.value, title, ending.value, size=12, row_per_play=True)
        for ending, title in HALL_TITLES.items()
    ],
)
