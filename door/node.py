"""One caller, from connect to hang-up."""

import logging
from collections.abc import Callable

from door import ui
from door.base.clock import SECOND
from door.base.errors import Refused, Unavailable
from door.base.reasons import Reason
from door.base.visit import Visit
from door.calls import terminal_choices
from door.calls.call import Call
from door.calls.console import CRASHED, CallEnded, Console, Ending
from door.calls.switchboard import Switchboard
from door.descent.game import DESCENT
from door.lobby import browser_sign_in, travelling
from door.lobby.arriving import arrive
from door.lobby.coming_back import go_back_to_games
from door.lobby.descent import paper
from door.lobby.descent.page import descent_page
from door.lobby.game_page import game_page
from door.lobby.login import log_in
from door.lobby.menu import menu
from door.lobby.welcome import say_goodbye, welcome
from door.store.players.calls import Arrival

log = logging.getLogger(__name__)

OnNode = Callable[[int], None]  # hears the id of the node that a board's caller is given

_GOODBYE_SECONDS = 1.2  # a board draws over the screen as soon as the door exits


async def answer(
    switchboard: Switchboard, console: Console, visit: Visit, on_node: OnNode | None = None
) -> None:
    """Carry the call until the console has an ending. Closing it is left to the owner."""
    call = Call(switchboard.host, console, visit)
    switchboard.connect(call)
    try:
        await _converse(switchboard, call, on_node)
        console.end(Ending("left"))
    except CallEnded:
        pass
    except Refused as refusal:
        console.end(Ending(f"refused: {refusal}", str(refusal)))
    except Unavailable:
        console.end(
            Ending("no database", f"{ui.DATABASE_AWAY} Please call again soon.", redial=True)
        )
    except Exception:
        log.exception("a call crashed")
        console.end(CRASHED)
    finally:
        call.note_terminal()
        switchboard.disconnect(call)
        _log_call(console, call)


async def _converse(switchboard: Switchboard, call: Call, on_node: OnNode | None) -> None:
    console, visit = call.console, call.visit
    direct = not (visit.vouched or visit.handle)
    if not direct:
        console.line.logged_in()
    if not await _fit_to_go_on(console, visit):
        return
    login = remembered = await browser_sign_in.by_token(call)
    if direct:
        if (login := remembered or await log_in(call)) is None:
            return
        console.line.logged_in()
    arrival = await arrive(switchboard, call, login)
    if on_node:
        on_node(call.node)
    if arrival.has_unfinished_games:
        await go_back_to_games(call)
    if arrival.new_league:
        await travelling.ask(call, arrival.new_league)
    if visit.game == DESCENT.name:
        if not call.host.descent_is_open():
            raise Refused(Reason.DESCENT_OFF)
        if call.player.guest:
            raise Refused(Reason.NOT_FOR_GUESTS)
        await paper.deliver(call)
        await descent_page(call, arrival)
    elif game := call.host.games.get(visit.game or ""):
        if game not in call.host.open_games():
            raise Refused(Reason.GAME_OFF, title=game.title)
        await game_page(call, game, arrival)
    else:
        await _in_the_lobby(call, arrival, saw_title=visit.redialled or (direct and not remembered))


async def _in_the_lobby(call: Call, arrival: Arrival, saw_title: bool) -> None:
    saw_paper = await paper.deliver(call)
    key = await welcome(call, arrival) if arrival.has_news or not (saw_title or saw_paper) else ""
    browser_sign_in.retrace(call)
    if key and not call.keys_ahead:
        call.keys_ahead.append(key)
    await menu(call)
    browser_sign_in.log_off(call)
    say_goodbye(call)
    if call.visit.vouched:
        await call.console.input.key(_GOODBYE_SECONDS)


async def _fit_to_go_on(console: Console, visit: Visit) -> bool:
    """Find out about the terminal. Gives False if the caller leaves because it is too small."""
    if not console.output.picture.rows:  # a door has asked already, and painted the title
        console.traits.ansi = visit.ansi
        console.choose.display(None)
        await console.probing.before_first_screen()
    return await terminal_choices.goes_on_at_this_size(console)


def _log_call(console: Console, call: Call) -> None:
    log.info(
        "call: node %s, %s, %s, %d s, %s (%s)",
        call.number or "none",
        call.known.full_name if call.known else "nobody",
        f"{console.line.way} {console.line.address}".strip(),
        (console.now() - console.opened_at) // SECOND,
        console.ending.reason if console.ending else "cut short",
        console.traits.describe(),
    )
