"""The Descent's own page: today's rooms, and the way to everything else."""

from functools import partial

from msgspec.structs import replace

from door import ui
from door.calls.call import Call
from door.descent.game import DESCENT
from door.descent.rules import ROOMS_COUNTED
from door.kit import Game
from door.lobby.descent import page_views, past_days
from door.lobby.descent.card import player_card
from door.lobby.descent.days_end import days_end
from door.lobby.descent.finds import log_screen
from door.lobby.descent.page_views import Overview
from door.lobby.descent.paper import read_paper
from door.lobby.descent.result_card import result_card
from door.lobby.descent.shaft import shaft_screen
from door.lobby.descent.taking import DEALING_SECONDS, is_day_over, take_room
from door.lobby.feedback import feedback
from door.lobby.instructions import instructions
from door.lobby.one_game_door import OneGameDoor
from door.lobby.scores import scores
from door.store.db.transaction import Transaction
from door.store.descent import awards, climbs, rooms, tries
from door.store.players.calls import Arrival

_REFRESH_SECONDS = 30
_ABOUT_PRACTICE = "Past rooms, with their solutions."


def overview(tx: Transaction, player: int) -> Overview:
    return Overview(
        tries.day_of(tx, player),
        rooms.twists(tx, tx.today),
        climbs.climb_of(tx, player),
        awards.look_of(tx, player),
        sum(1 for wanted in tries.days_to_make_up(tx, player).values() if wanted),
    )


async def descent_page(call: Call, arrival: Arrival | None = None) -> None:
    """With an `arrival`, this page is the whole door, so it also offers the lobby's screens."""
    whole_door = OneGameDoor(call, arrival) if arrival else None
    has_played = False

    async def take(game: Game) -> None:
        nonlocal has_played
        if await take_room(call, game):
            has_played = True

    async def look() -> ui.Screen:
        call.do(f"In {DESCENT.title}")
        call.host.refresh()
        seen = await call.read(overview, call.player.id)
        is_dealing = any(room.state == "undealt" for room in seen.day.rooms)
        if is_dealing:
            await call.write(rooms.ask_for_dealing)
        actions = _actions(call)
        if whole_door:
            # L is the log here, so the wall has another key.
            others = await whole_door.actions()
            actions += [replace(each, key="a") if each.key == "l" else each for each in others]
        return ui.Screen(
            "",
            [page_views.whole_page(seen, take, partial(past_days.make_up, call))],
            actions,
            game=DESCENT,
            is_last=whole_door is not None,
            refresh=DEALING_SECONDS if is_dealing else _REFRESH_SECONDS,
            hub=True,
        )

    await ui.run(call, look)
    if has_played:
        await ui.attempt(call, partial(_close_a_short_day, call))


async def _close_a_short_day(call: Call) -> None:
    """A player who leaves the last room out still hears what tomorrow brings."""
    day = await call.read(tries.day_of, call.player.id)
    if day.taken >= ROOMS_COUNTED and not is_day_over(call, day):
        await days_end(call)


def _actions(call: Call) -> list[ui.Action]:
    return [
        ui.Action("s", "Shaft", partial(shaft_screen, call), "Who is near you."),
        ui.Action("l", "Log", partial(log_screen, call), "What you have found."),
        ui.Action("t", "Paper", partial(read_paper, call), "Today's news."),
        ui.Action("c", "Card", partial(player_card, call), "Your days, titles and badges."),
        ui.Action("i", "Instructions", partial(instructions, call, DESCENT), short="Help"),
        ui.Action("p", "Practice", partial(past_days.practise, call), _ABOUT_PRACTICE),
        ui.Action("r", "Result", partial(result_card, call), "Your day in a few lines, to copy."),
        ui.Action("h", "Halls", partial(scores, call, DESCENT)),
        ui.Action("f", "Feedback", partial(feedback, call, DESCENT), listed=False),
    ]
