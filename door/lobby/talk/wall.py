"""The wall of one-liners, with the last callers under it."""

from door import kit
from door.base.errors import Refused
from door.calls.call import Call
from door.kit import TextField, ink
from door.lobby.lists import Item, leaf_through
from door.lobby.prompts import BACK, ago, ask, cell
from door.lobby.talk import muting, pages, wall_views
from door.lobby.talk.wall_views import Wall
from door.lobby.trouble import despite_trouble
from door.store.db.transaction import Transaction
from door.store.retention import WALL_LENGTH
from door.store.talk import hearing, last_callers, saying
from door.store.talk.last_callers import LastCall

_REFRESH_SECONDS = 5
_ON_SHOW = 16
_CALLERS = 30


def _look(tx: Transaction, player: int) -> Wall:
    lines, callers = hearing.wall(tx, player, _ON_SHOW), last_callers.latest(tx, _CALLERS)
    return Wall(tx.now, lines, callers, tx.settings.talk.has_wall, tx.settings.talk.enabled)


async def wall(call: Call) -> None:
    async def visit() -> bool:
        call.do("At the wall")
        seen = await call.read(_look, call.player.id)
        keys = ["", *BACK, *(each[1].lower() for each in wall_views.keys_of(seen))]
        key = None
        while key not in keys:
            call.show(wall_views.screen(seen))
            key = await call.key(_REFRESH_SECONDS)
        match key:
            case "w":
                await _write(call)
            case "a":
                found = await call.read(hearing.wall, call.player.id, WALL_LENGTH)
                await leaf_through(call, "The wall", [pages.item(seen.now, each) for each in found])
            case "c":
                await leaf_through(call, "Callers", [_caller(seen.now, c) for c in seen.callers])
            case "p":
                await pages.pages(call)
            case "m":
                await muting.muting(call)
        return key not in BACK

    await despite_trouble(call, visit)


async def _write(call: Call) -> None:
    if reason := await call.read(saying.hindrance, call.player.id, hearing.WALL):
        raise Refused(reason)
    hint = "One line, which every caller will see."
    if line := await ask(call, hint, "Line", TextField(saying.LINE_LIMIT)):
        await call.write(saying.on_the_wall, call.player.id, line)


def _caller(now: int, call: LastCall) -> Item:
    when = ago(now, call.at)
    return Item(
        f"{call.name}, {'just now' if when == 'now' else f'{when} ago'}.",
        [kit.blank(3) + cell(when, 6, kit.CYAN) + cell(call.name, 44, kit.WHITE) + ink(call.way)],
        [ink(" ") + cell(when, 5, kit.CYAN) + cell(call.name, 33, kit.WHITE)],
    )
