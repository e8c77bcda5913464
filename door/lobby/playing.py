"""Starts a game from the lobby, and answers for it when it sends the caller to a lobby screen."""

from door.base.clock import MINUTE
from door.base.errors import Refused, Unavailable
from door.calls.call import Call
from door.calls.runner import run_game
from door.kit import Feedback, Game, ShowHall
from door.lobby.feedback import feedback
from door.lobby.prompts import confirm
from door.lobby.scores import scores
from door.store.plays.game_requests import Choice

_SHORT_OF_TIME = 5 * MINUTE
_DAILY_LOST = "The board's records cannot be reached just now. If your try had begun, it is spent."


async def play(call: Call, game: Game, is_daily: bool = False, table: int | None = None) -> None:
    await play_as_chosen(call, game, Choice(daily=is_daily, table=table))


async def play_as_chosen(call: Call, game: Game, choice: Choice) -> None:
    async def detour(request: ShowHall | Feedback) -> None:
        if isinstance(request, ShowHall):
            await scores(call, game, request.key)
        else:
            await feedback(call, game)

    try:
        while await _has_time(call, game) and await run_game(call, game, detour, choice):
            choice = Choice(again=True)
    except Unavailable:
        if choice.daily:  # the usual message promises that nothing was charged
            raise Refused(_DAILY_LOST) from None
        raise


async def _has_time(call: Call, game: Game) -> bool:
    left = call.time_left()
    if left is None or left >= _SHORT_OF_TIME:
        return True
    warning = "You have under five minutes left, and a game cut short is spent. Play anyway?"
    return await confirm(call, warning, game)
