"""One room, from its briefing to its lanterns."""

from functools import partial

from door import ui
from door.base.errors import Refused
from door.calls.call import Call
from door.descent.rules import FEET_PER_LANTERN, PERFECT_DAY
from door.kit import Game
from door.lobby.descent import finds, wording
from door.lobby.descent.blocks import one_moment
from door.lobby.descent.briefing import agrees
from door.lobby.descent.days_end import days_end
from door.lobby.descent.outcome import outcome_of, show_again, show_earning
from door.lobby.playing import can_be_shown, play, play_as_chosen
from door.store.db.transaction import Transaction
from door.store.descent import climbs, rivals, rooms, tries
from door.store.descent.rooms import DealtRoom, RoomKey
from door.store.descent.tries import Day
from door.store.plays.game_requests import Choice

DEALING_SECONDS = 0.5  # between looks at a room that is being dealt

_OUT_OF_ORDER = "That room is out of order. The log tells the sysop why."
_DIGGING = "This room is still being dug. It will open in a few seconds."


async def play_daily(call: Call, game: Game) -> None:
    """While the Descent is open, a game's daily is its room."""
    if game.room and call.host.descent_is_open():
        await take_room(call, game)
    else:
        await play(call, game, is_daily=True)


async def take_room(call: Call, game: Game, missed_day: int | None = None) -> bool:
    """Take today's room, or a missed day's make-up. Says whether it has just been finished.

    A room that was taken before shows how it went.
    """
    day = await _once_dealt(call, game, missed_day)
    if day is None or (room := day.room_of(game)) is None:
        return False
    if room.state == "taken":
        await show_again(call, await call.read(outcome_of, call.player.id, game, day.day))
        return False
    if call.console.narrator and not await can_be_shown(call, game):
        return False
    key = RoomKey(day.day, missed_day is not None, game.name)
    deal, seed = await call.read(tries.dealt, key)
    if room.state != "playing":  # one that has been begun is taken up as it starts
        terms = await call.read(_terms, call.player.id, key, deal)
        if not await agrees(call, deal.as_played(game), deal, terms, deal.twist_in(game)):
            return False
    await play_as_chosen(call, game, Choice.of_room(game, key, deal, seed))
    return await _after_room(call, game, key.day)


async def after_resuming(call: Call, resumed: list[tuple[Game, Choice]]) -> None:
    for game, choice in resumed:
        if choice.mode == "room" and choice.day:
            await ui.attempt(call, partial(_after_room, call, game, choice.day))


def is_day_over(call: Call, day: Day) -> bool:
    """Whether no room is left that this caller can play and that could add to the day."""
    left = [room for room in day.rooms if room.is_left]
    if call.console.narrator:
        left = [room for room in left if "plain" in room.game.displays]
    return not left or day.feet == PERFECT_DAY


async def _after_room(call: Call, game: Game, day: int) -> bool:
    """Show what a try earned, if the caller went through with it."""
    outcome = await call.read(outcome_of, call.player.id, game, day)
    if outcome.room.state != "taken":
        return False
    await show_earning(call, outcome)
    await finds.show_new(call, outcome.earned)
    if not outcome.day.make_up and is_day_over(call, outcome.day):
        await days_end(call)
    return True


async def _once_dealt(call: Call, game: Game, missed_day: int | None) -> Day | None:
    """The player's day, or None if they will not wait for this room of it."""
    dealt: Day | None = None

    async def look() -> ui.Screen | None:
        nonlocal dealt
        day = await call.read(tries.day_of, call.player.id, missed_day)
        room = day.room_of(game)
        if room is None or room.state == "failed":
            raise Refused(_OUT_OF_ORDER)
        if room.state != "undealt":
            dealt = day
            return None
        await call.write(rooms.ask_for_dealing)
        return one_moment(_DIGGING, DEALING_SECONDS)

    await ui.run(call, look)
    return dealt


def _terms(tx: Transaction, player: int, key: RoomKey, deal: DealtRoom) -> list[str]:
    if key.make_up:
        half = FEET_PER_LANTERN // 2
        return [f"One try, for {wording.day_name(key.day)}. A lantern is worth {half} ft."]
    terms = ["One try, the same for everyone."]
    climb = climbs.climb_of(tx, player)
    if climb.is_new:
        terms.append(f"A lantern takes you {FEET_PER_LANTERN} ft down.")
    elif theirs := dict(rivals.in_room(deal)):
        opponent = climb.week.opponent
        terms.append(f"The {opponent.full_name} won {theirs[opponent]} here.")
    return terms
