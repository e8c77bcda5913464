"""A game's halls, with the caller's own rank."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from door.calls.call import Call
from door.descent.game import DESCENT
from door.kit import Game, Hall
from door.lobby import honours
from door.lobby.lists import picked
from door.lobby.prompts import BACK, stepped, tell
from door.lobby.replay import list_replays, replay
from door.lobby.scores_views import ROWS, HallView, Sheet, halls_of
from door.store.db.transaction import Transaction
from door.store.halls import halls, seasons
from door.store.halls.halls import ALL_TIME
from door.store.plays import daily

_HALL_STEPS = {"left": -1, "right": 1, " ": 1, "n": 1}
_TAB = re.compile(r"(hall|period) (\d\d?)")  # what a click on one presses


def sheet(tx: Transaction, game: Game, hall: Hall, period: int, player: int) -> Sheet:
    periods = {"All time": ALL_TIME}
    if hall is game.daily:
        periods = {"Today": halls.daily_period(tx.today)}
        periods["Yesterday"] = halls.daily_period(tx.today - 1)
    elif hall.seasonal:
        season = seasons.current(tx)
        periods = {season.name: season.id} | periods
    period %= len(periods)
    key = list(periods.values())[period]
    return Sheet(
        list(periods),
        period,
        halls.top(tx, game, hall, key),
        halls.own(tx, game, hall, key, player),
        daily.streaks(tx, game, 3) if hall is game.daily else [],
    )


async def scores(call: Call, game: Game, hall_key: str = "", games: Sequence[Game] = ()) -> None:
    """With `games`, their numbers switch between them."""
    first = 0 if games and games[0] is DESCENT else 1
    numbers = {str(n): each for n, each in enumerate(games[: 10 - first], first) if halls_of(each)}
    if not halls_of(game):
        await tell(call, f"{game.title} keeps no scores.", game)
        return
    place = next((at for at, hall in enumerate(halls_of(game)) if hall.key == hall_key), 0)
    period = 0
    while True:
        hall = halls_of(game)[place % len(halls_of(game))]
        seen = await call.read(sheet, game, hall, period, call.player.id)
        key = await _browse(HallView(call, game, hall, seen, numbers, 0))
        if key in BACK:
            return
        if key in numbers:
            game, place = numbers[key], 0
        elif key == "g" and numbers:
            order = list(numbers.values())
            game, place = order[(order.index(game) + 1) % len(order)], 0
        elif tab := _TAB.fullmatch(key):
            place, period = (int(tab[2]), period) if tab[1] == "hall" else (place, int(tab[2]))
        place += _HALL_STEPS.get(key, 0)
        period += key in ("t", "tab")


async def _browse(view: HallView) -> str:
    """Until a key that asks for another sheet."""
    call, game, seen = view.call, view.game, view.seen
    entries = (
        [*seen.entries, seen.own] if seen.own and seen.own not in seen.entries else seen.entries
    )
    while True:
        call.show(view.screen(), game)
        key = await call.key()
        chosen = stepped(view.chosen, "pgdn" if key == "m" else key, len(entries), ROWS)
        by_number = key.startswith("#") or call.console.narrator
        if by_number and (clicked := picked(key, len(entries))) is not None:
            key, chosen = "r", clicked
        view = replace(view, chosen=chosen)
        if entries and (key == "r" or (key == "enter" and not call.console.narrator)):
            if play := entries[chosen].play:
                await replay(call, play, game)
            else:
                await list_replays(call, game, entries[chosen].player)
        elif key == "c":
            await honours.champions(call)
        elif key == "b":
            await honours.league(call)
        elif key in (*BACK, *_HALL_STEPS, "t", "tab", "g", *view.games) or _TAB.fullmatch(key):
            return key
