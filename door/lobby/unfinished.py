"""Asks a caller what is to become of a game that they left unfinished."""

import math

from door import ui
from door.base.clock import MINUTE
from door.calls import recovering, resuming
from door.calls.call import Call
from door.kit import WIDTH, Game, Row, counted
from door.store.journals import waiting
from door.store.journals.waiting import Unfinished

RESUME, ABANDON, LATER = "resume", "abandon", "later"


async def unfinished_games(call: Call, game: Game | None = None) -> list[Unfinished]:
    """The games that the caller can resume, the latest first.

    Pass `game` when a new play of it is about to start. A game with nothing at stake is kept
    only for a redial of its own line, and is ended here if it is overdue or in the way.
    """
    found = []
    on_offer = {each.name for each in call.host.open_games()}
    for left in await call.read(waiting.of_player, call.node, game.name if game else None):
        if left.overdue or (game and not left.offered):
            ended = None if left.held else await recovering.score_and_end(call.host, left.journal)
            if ended:
                await ui.tell(call, ended.sentence, game)
        elif left.game in on_offer and (left.offered or was_on_this_line(call, left)):
            found.append(left)
    return found


def was_on_this_line(call: Call, left: Unfinished) -> bool:
    """Whether this call is a redial of the line that held the game, which then goes on unasked."""
    return left.node == call.visit.replaces and not left.put_down


async def ask_about(call: Call, game: Game, left: Unfinished) -> str:
    """Gives the caller's answer. A game that they abandon is ended here, and they are told how."""
    call.do(f"Coming back to {game.title}")
    ui.backdrop(call, _backdrop(game))
    choices = [
        ui.Action("r", "Resume", ui.answer(RESUME), also=("enter",)),
        ui.Action("a", "Abandon", ui.answer(ABANDON)),
        ui.Action("l", "Later", ui.answer(LATER)),
    ]
    answer: str = await ui.offer(call, _question(game, left), choices, game) or LATER
    if answer == ABANDON and (ended := await resuming.abandon(call, left)):
        await ui.tell(call, ended.sentence, game)
    return answer


def _backdrop(game: Game) -> ui.Screen:
    """The game's title picture. Its own screen would give time to study a paused game."""

    def picture(cells: int) -> list[Row]:
        art = game.art if cells == WIDTH else game.narrow_art
        return list(art()) if art else []

    return ui.Screen("Unfinished game", [ui.Art(picture)], game=game)


def _question(game: Game, left: Unfinished) -> str:
    if left.held:
        state = "is open on another line, which ends if you resume or abandon it here."
    elif left.waits_all_day:
        state = "was cut off. It waits for you until the day ends."
    else:
        minutes = math.ceil(left.time_left / MINUTE)
        state = f"was cut off. It waits {counted(minutes, 'more minute')} for you."
    cost = f"Resuming is free. If you abandon it, {left.fate.value}."
    return f"Your game of {game.title} {state} {cost}"
