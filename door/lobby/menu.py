"""The lobby's main menu, and where its keys lead."""

from functools import partial

from door import ui
from door.calls.call import Call
from door.descent.game import DESCENT
from door.kit import Game
from door.lobby import menu_views, sysop_rights
from door.lobby.browser_sign_in import note_place, retraceable
from door.lobby.descent.page import descent_page
from door.lobby.feedback import feedback
from door.lobby.game_page import game_page
from door.lobby.login import sign_up_from_the_lobby
from door.lobby.menu_reading import Lobby, Offered, read_common, read_lobby
from door.lobby.online import who_is_online
from door.lobby.options import options
from door.lobby.playing import play
from door.lobby.rivals.page import challenges_page
from door.lobby.scores import scores
from door.lobby.summaries import tables_note
from door.lobby.sysop_menu import sysop_action
from door.lobby.tables import table_list
from door.lobby.talk.wall import wall_action


async def menu(call: Call) -> None:
    screen: ui.Screen | None = None
    writes = call.writes

    async def look() -> ui.Screen:
        nonlocal screen, writes
        call.do("In the lobby")
        note_place(call, 0)
        # In a crowd, one who has only looked around waits their turn with those who stayed.
        can_wait = screen and screen.follows and call.host.views.can_wait(screen.follows)
        if screen is None or call.writes != writes or not can_wait:
            screen, writes = await _screen(call), call.writes
        return screen

    await ui.run(call, look)


async def _screen(call: Call) -> ui.Screen:
    common = await call.host.views.open(read_common)
    games = call.host.open_games()
    lobby = await call.read(read_lobby, common.value, call.player.id, games, call.visit.level)
    actions = _actions(call, lobby, await sysop_rights.is_sysop(call))
    game_entries = [_game_entry(call, lobby, each) for each in lobby.offered]
    return ui.Screen(
        "Lobby",
        menu_views.blocks(lobby, game_entries, {action.key: action for action in actions}),
        actions,
        back="Quit",
        is_last=True,
        follows=common,
        hint="Type a number or a letter, then Enter. A question mark gives help.",
        hub=True,
    )


def _game_entry(call: Call, lobby: Lobby, offered: Offered) -> ui.Entry:
    """The menu's entry for a game, with what choosing it does. The view adds its cells."""
    game, key = offered.game, str(offered.number)
    page = partial(descent_page, call) if game is DESCENT else partial(game_page, call, game)
    opening = retraceable(call, 0, ui.Action(key, game.title, page))
    halls = _scores_action(call, lobby, game)
    return ui.Entry((), run=opening.run, key=key, name=game.title, actions=[halls], help=game.blurb)


def _scores_action(call: Call, lobby: Lobby, game: Game) -> ui.Action:
    games = [each.game for each in lobby.offered]
    return retraceable(call, 0, ui.Action("s", "Scores", partial(scores, call, game, games=games)))


def _actions(call: Call, lobby: Lobby, is_sysop: bool) -> list[ui.Action]:
    actions = []
    if lobby.descent:
        actions.append(retraceable(call, 0, ui.Action("d", "Descent", partial(descent_page, call))))
    elif lobby.daily:
        game, status = lobby.daily
        take = partial(play, call, game, is_daily=True)
        actions.append(ui.Action("d", "Daily", take, listed=not status.tried))
    if any(each.game.tables for each in lobby.offered) and not lobby.is_guest:
        has_news = bool(tables_note(lobby.tables))
        listing = ui.Action("t", "Tables", partial(table_list, call, None), listed=has_news)
        actions.append(retraceable(call, 0, listing))
    if lobby.offered:
        actions.append(_scores_action(call, lobby, lobby.offered[0].game))
    actions += [
        retraceable(call, 0, ui.Action("w", "Who's on", partial(who_is_online, call))),
        ui.Action("f", "Feedback", partial(feedback, call)),
        retraceable(call, 0, ui.Action("o", "Options", partial(options, call))),
    ]
    if lobby.challenges is not None:
        counted = f"Challenges ({lobby.challenges})" if lobby.challenges else ""
        actions.append(ui.Action("c", "Challenges", partial(challenges_page, call), short=counted))
    if not lobby.is_guest:
        actions.append(wall_action(call))
    elif not call.player.board:  # a board's guest signs up at the board
        actions.append(ui.Action("u", "Sign up", partial(sign_up_from_the_lobby, call)))
    if is_sysop:
        actions.append(sysop_action(call))
    return actions
