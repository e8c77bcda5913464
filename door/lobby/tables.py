"""The shared tables that a caller sits at, or could join."""

from door import kit
from door.calls.call import Call
from door.kit import Game, ink
from door.lobby.lists import Item, Menu, pick
from door.lobby.playing import play
from door.lobby.prompts import BACK, cell, wrapped
from door.store.plays.tables import Listing, listed_for

_NONE_OPEN = "No table is open. Start a game to open one for others."
_REFRESH_SECONDS = 2


async def table_list(call: Call, game: Game | None) -> None:
    """Those of one game, or of all."""
    games = {each.name: each for each in ([game] if game else call.host.open_games())}
    chosen_table, key = 0, ""
    while key not in BACK:
        if not key:
            tables = [
                each for each in await call.read(listed_for, call.player.id) if each.game in games
            ]
        ids = [table.id for table in tables]
        menu = Menu("Tables", list(map(_item, tables)), "Sit", _NONE_OPEN)
        chosen = ids.index(chosen_table) if chosen_table in ids else 0
        key, chosen = await pick(call, menu, chosen, game, _REFRESH_SECONDS)
        chosen_table = ids[chosen] if ids else 0
        if key == "enter":
            await play(call, games[tables[chosen].game], table=chosen_table)
            return


def _item(table: Listing) -> Item:
    if table.due:
        state, colour = "Your turn", kit.YELLOW
    elif table.status.over:
        state, colour = "Finished", kit.GREY
    else:
        state, colour = ("Seated", kit.CYAN) if table.seated else ("Join", kit.LIGHT_GREEN)
    line = table.status.line
    narrow = [ink(state, colour), *(ink(" ") + row for row in wrapped(line, 35)[:3])]
    return Item(f"{state}: {line}", [cell(state, 11, colour) + ink(line, kit.WHITE)], narrow)
