"""Starts a game from the lobby, and answers for it when it sends the caller to a lobby screen."""

from door import ui
from door.base.clock import MINUTE
from door.calls import resuming
from door.calls.call import Call, Detour
from door.kit import Feedback, Game, ShowHall
from door.lobby import unfinished
from door.lobby.feedback import feedback
from door.lobby.scores import scores
from door.store.journals.waiting import Unfinished
from door.store.plays.game_requests import Choice
from door.terminal.displays import need_of

_SHORT_OF_TIME = 5 * MINUTE


async def play(call: Call, game: Game, is_daily: bool = False, table: int | None = None) -> None:
    await play_as_chosen(call, game, Choice(daily=is_daily, table=table))


async def play_as_chosen(call: Call, game: Game, choice: Choice) -> None:
    while await play_once(call, game, choice):
        choice = Choice(again=True)


async def play_once(call: Call, game: Game, choice: Choice) -> bool:
    """Play one game, and say whether it asked to start again.

    An unfinished game of the same kind is offered first.
    """
    if not choice.again:
        if not (await can_be_shown(call, game) and await _is_fast_enough(call, game)):
            return False
        for left in await unfinished.unfinished_games(call, game):
            if not left.waits_all_day:
                answer = await unfinished.ask_about(call, game, left)
            elif (left.choice.day, left.choice.play_mode) == (choice.day, choice.play_mode):
                answer = unfinished.RESUME
            else:
                continue  # a room that waits all day stands in the way of no other game
            if answer == unfinished.RESUME:
                await resume(call, game, left)
            if answer != unfinished.ABANDON:
                return False
    from door.calls.runner import run_game

    return await _has_time(call, game) and await run_game(call, game, _detour(call, game), choice)


async def resume(call: Call, game: Game, left: Unfinished) -> Choice:
    from door.calls.runner import run_resumed

    resumption = await resuming.take_up(call, game, left)
    context, again = resumption.context, await run_resumed(call, resumption, _detour(call, game))
    if again and not context.choice.mode:  # a variant is dealt by its own page
        await play_as_chosen(call, game, Choice(again=True))
    return context.choice


def _detour(call: Call, game: Game) -> Detour:
    async def detour(request: ShowHall | Feedback) -> None:
        if isinstance(request, ShowHall):
            await scores(call, game, request.key)
        else:
            await feedback(call, game)

    return detour


async def can_be_shown(call: Call, game: Game) -> bool:
    console = call.console
    if not (need := need_of(game, console.display)):
        return True
    if console.display == "plain":
        await ui.tell(call, f"{game.title} needs {need}. You can choose one under Options.", game)
        return False
    warning = f"{game.title} needs {need}. Widen your window, or only its left will show. Play?"
    return console.traits.can_widen or await ui.confirm(call, warning, game)


async def _is_fast_enough(call: Call, game: Game) -> bool:
    if (rate := call.console.traits.rate) >= game.least_rate:
        return True
    warning = (
        f"Your line is too slow for {game.title}, which needs {game.least_rate:,} bit/s. At"
        f" {rate:,} the screen will lag behind the game. If that is not your speed, set it under"
        " Options. Play anyway?"
    )
    return await ui.confirm(call, warning, game)


async def _has_time(call: Call, game: Game) -> bool:
    left = call.time_left()
    if left is None or left >= _SHORT_OF_TIME:
        return True
    warning = "You have under five minutes left, and a game cut short is spent. Play anyway?"
    return await ui.confirm(call, warning, game)
