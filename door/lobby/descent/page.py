"""The Descent's own page: today's rooms, and the way to everything else."""

from door.calls.call import Call
from door.descent.game import DESCENT
from door.lobby import online, options
from door.lobby.descent import page_views, past_days
from door.lobby.descent.card import player_card
from door.lobby.descent.page_views import Overview
from door.lobby.descent.result_card import result_card
from door.lobby.descent.shaft import shaft_screen
from door.lobby.descent.taking import DEALING_SECONDS, take_room
from door.lobby.feedback import feedback
from door.lobby.instructions import instructions
from door.lobby.lists import picked
from door.lobby.prompts import BACK, confirm, stepped
from door.lobby.scores import scores
from door.lobby.trouble import despite_trouble
from door.lobby.welcome import welcome
from door.store.db.transaction import Transaction
from door.store.descent import awards, rooms, shaft, tries
from door.store.descent.tries import Day
from door.store.players.calls import Arrival

_REFRESH_SECONDS = 30
_SCREENS = {
    "s": shaft_screen,
    "c": player_card,
    "r": result_card,
    "m": past_days.make_up,
    "p": past_days.practise,
    "h": lambda call: scores(call, DESCENT),
    "i": lambda call: instructions(call, DESCENT),
    "f": lambda call: feedback(call, DESCENT),
}
_LOBBY_SCREENS = {"w": online.who_is_online, "o": options.options}


def _overview(tx: Transaction, player: int) -> Overview:
    return Overview(
        tries.day_of(tx, player),
        shaft.position(tx, player),
        awards.look_of(tx, player),
        sum(map(bool, tries.days_to_make_up(tx, player).values())),
    )


def _next_room(day: Day, chosen: int) -> int:
    """The chosen one, unless it is spent and another is not."""
    places = [*range(chosen, len(day.rooms)), *range(min(chosen, len(day.rooms)))]
    return next((at for at in places if day.rooms[at].state in ("open", "undealt")), 0)


async def descent_page(call: Call, arrival: Arrival | None = None) -> None:
    """With an `arrival`, this page is the whole door, so it also offers the lobby's screens."""
    unread = arrival if arrival and arrival.has_news else None
    screens = _SCREENS | (_LOBBY_SCREENS if arrival else {})
    chosen, moved = 0, False

    async def visit() -> bool:
        nonlocal chosen, moved, unread
        call.do(f"In {DESCENT.title}")
        call.host.refresh()
        seen = await call.read(_overview, call.player.id)
        today = seen.day.rooms
        if dealing := any(room.state == "undealt" for room in today):
            await call.write(rooms.ask_for_dealing)
        chosen = min(chosen, max(0, len(today) - 1)) if moved else _next_room(seen.day, chosen)
        extras = ["[N] News!"] * bool(unread) + ["[W] Who's on", "[O] Options"] * bool(arrival)
        while True:
            call.show(page_views.screen(seen, chosen, extras), DESCENT)
            key = await call.key(DEALING_SECONDS if dealing else _REFRESH_SECONDS)
            is_enter = key == "enter" and not call.console.narrator
            place = chosen if is_enter and today else picked(key, len(today))
            if place is not None:
                chosen, moved = place, False
                await take_room(call, today[place].game, seen.day.day)
            elif key in screens:
                await screens[key](call)
            elif key == "n" and unread:
                await welcome(call, unread)
                unread = None
            elif key == "esc" and arrival:  # it may be half of an arrow key
                return not await confirm(call, "Leave now?", DESCENT)
            elif key and key not in BACK:
                chosen, moved = stepped(chosen, key, len(today), page_views.ROOM_ROWS), True
                continue
            return key not in BACK

    if unread:
        call.console.notify("There is news since your last call: press N.")
    await despite_trouble(call, visit, DESCENT)
