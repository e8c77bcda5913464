"""The shared tables that a caller sits at, or could join."""

from door import kit
from door.calls.call import Call
from door.kit import Game, Page, Row, ink
from door.lobby.art import banner
from door.lobby.ornaments import over_the_cellar
from door.lobby.playing import play
from door.lobby.prompts import BACK, cell, listed, palette_of, stepped, window
from door.store.plays.tables import Listing, listed_for

_ROWS = kit.HEIGHT - 6
_REFRESH_SECONDS = 2


def summary(tables: list[Listing]) -> Row:
    lead = kit.marked("[T] Tables: ", kit.WHITE)
    if any(table.due for table in tables):
        return lead + ink("your turn!", kit.YELLOW)
    if joinable := sum(not table.seated for table in tables):
        return lead + ink(f"{joinable} to join", kit.LIGHT_GREEN)
    return lead + ink(f"{len(tables)} of yours" if tables else "none open")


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
        chosen = stepped(
            ids.index(chosen_table) if chosen_table in ids else 0, key, len(ids), _ROWS
        )
        chosen_table = ids[chosen] if ids else 0
        call.show(_page(tables, chosen, game), game)
        key = await call.key(_REFRESH_SECONDS)
        if key == "enter" and tables:
            await play(call, games[tables[chosen].game], table=chosen_table)
            return


def _page(tables: list[Listing], chosen: int, game: Game | None) -> Page:
    rows = [*banner("TABLES"), b""]
    for place in window(chosen, len(tables), _ROWS):
        rows.append(listed(_row(tables[place]), place == chosen, palette_of(game)))
    if not tables:
        rows += [b"", kit.centre(ink("No table is open. Start a game to open one for others."))]
    keys = "[Up] [Down] Choose  [Enter] Go to the table  " * bool(tables) + "[Q] Back"
    return Page(over_the_cellar(rows), keys, "Tables")


def _row(table: Listing) -> Row:
    if table.due:
        state = cell("Your turn", 11, kit.YELLOW)
    elif table.status.over:
        state = cell("Finished", 11)
    else:
        state = cell("Seated", 11, kit.CYAN) if table.seated else cell("Join", 11, kit.LIGHT_GREEN)
    return state + ink(table.status.line, kit.WHITE)
