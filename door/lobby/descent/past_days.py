"""Making up a missed day, and practising an old room."""

from door import kit
from door.calls.call import Call
from door.descent.game import DESCENT
from door.descent.rules import in_feet
from door.kit import Game, Row, ink
from door.lobby.descent import taking_views, wording
from door.lobby.descent.taking import agrees, take_room
from door.lobby.lists import Item, Menu, paragraph, pick
from door.lobby.playing import play_as_chosen
from door.lobby.prompts import BACK, cell
from door.store.db.transaction import Transaction
from door.store.descent import tries
from door.store.descent.rooms import RoomKey
from door.store.descent.tries import Day
from door.store.plays.game_requests import Choice


def _item(day: int, game: Game, note: Row, said: str) -> Item:
    when, title = wording.day_name(day), wording.room_title(game)
    about = cell(when, 12, kit.WHITE) + cell(game.title, 16, game.palette.accent)
    return Item(
        f"{when}, {game.title}{said}.",
        [kit.spread(about + ink(title), note, kit.WIDTH - 5)],
        [kit.spread(about, note, kit.NARROW - 2)],
    )


def _open_days(tx: Transaction, player: int) -> list[Day]:
    return [tries.day_of(tx, player, day) for day in tries.days_to_make_up(tx, player)]


async def make_up(call: Call) -> None:
    chosen, key = 0, ""
    head = paragraph("Fresh rooms for days that you missed. A lantern is worth 5 ft, not 10.")
    while key not in BACK:
        days = await call.read(_open_days, call.player.id)
        offered = [(day, room) for day in days for room in day.rooms if not room.is_spent]
        items = [
            _item(day.day, room.game, ink(in_feet(day.feet)), f"; that day has {day.feet} feet")
            for day, room in offered
        ]
        menu = Menu("Make up", items, "Go in", "You have no day to make up.", head)
        key, chosen = await _until_picked(call, menu, chosen)
        if key == "enter":
            day, room = offered[chosen]
            await take_room(call, room.game, day.day, make_up=True)


async def practise(call: Call) -> None:
    chosen, key = 0, ""
    head = paragraph("Past rooms, with their solutions. They count for nothing.")
    while key not in BACK:
        days = await call.read(tries.practice_days)
        offered = [(day, game) for day, games in days.items() for game in games]
        items = [_item(day, game, b"", "") for day, game in offered]
        menu = Menu("Practice", items, "Go in", "Today's rooms open here tomorrow.", head)
        key, chosen = await _until_picked(call, menu, chosen)
        if key == "enter":
            day, game = offered[chosen]
            deal, seed = await call.read(tries.dealt, RoomKey(day, False, game.name))
            if await agrees(call, game, deal, taking_views.PRACTICE_TERMS):
                choice = Choice(mode="practice", setup=deal.setup, seed=seed, day=day)
                await play_as_chosen(call, game, choice)


async def _until_picked(call: Call, menu: Menu, chosen: int) -> tuple[str, int]:
    key = ""
    while key not in ("enter", *BACK):
        key, chosen = await pick(call, menu, chosen, DESCENT)
    return key, chosen
