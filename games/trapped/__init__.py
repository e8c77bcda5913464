"""Trapped!, after the TI-83+ game by Justin Shaler: reach the door of each level."""

from door import kit
from games.trapped import art, content, progress
from games.trapped.help import HELP, KEY_HELP
from games.trapped.results import BADGES, describe
from games.trapped.room.offer import ROOM


class Options(kit.Options, frozen=True, kw_only=True):
    games_per_day: kit.GamesPerDay = 0


def _start(start: kit.Start) -> kit.Play:
    from games.trapped import play  # a door loads only the game that is played

    return play.RoomPlay(start) if start.mode else play.ClassicPlay(start)


GAME = kit.Game(
    name="trapped",
    title="Trapped!",
    start=_start,
    blurb="Lift, push and blast your way to the door",
    help=HELP,
    order=4,
    palette=art.PALETTE,
    art=art.title,
    options=Options,
    halls=(progress.HALL,),
    content=content.load,
    commands={"levels": "games.trapped.commands:levels"},
    may_see=progress.may_see,
    merge_progress=progress.merge,
    describe=describe,
    displays=("wide", "narrow", "plain"),
    narrow_art=art.narrow_title,
    key_help=KEY_HELP,
    room=ROOM,
    badges=BADGES,
)
