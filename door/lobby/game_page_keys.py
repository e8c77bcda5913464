"""Where each key of a game's page leads. A door shows the page before it loads all these."""

from door.calls.call import Call
from door.kit import Game
from door.lobby import online, options, tables
from door.lobby.descent.variants import play_variant
from door.lobby.feedback import feedback
from door.lobby.game_page_views import Overview
from door.lobby.instructions import instructions
from door.lobby.playing import play
from door.lobby.replay import list_replays
from door.lobby.rivals import summary
from door.lobby.rivals.page import challenges_page
from door.lobby.scores import scores
from door.lobby.sysop_menu import entrance
from door.lobby.talk import wall_views
from door.lobby.talk.wall import wall


async def follow(call: Call, game: Game, key: str, seen: Overview) -> None:
    match key:
        case "p" | "enter":
            await play(call, game)
        case "d":
            await play(call, game, is_daily=True)
        case "v":
            await play_variant(call, game)
        case summary.KEY:
            await challenges_page(call, game, seen.may_leave)
        case wall_views.KEY:
            await wall(call)
        case "t":
            await tables.table_list(call, game)
        case "i":
            await instructions(call, game)
        case "s":
            await scores(call, game)
        case "r":
            await list_replays(call, game, call.player.id)
        case "f":
            await feedback(call, game)
        case "w":
            await online.who_is_online(call)
        case "o":
            await options.options(call)
        case entrance.KEY:
            await entrance.enter(call)
