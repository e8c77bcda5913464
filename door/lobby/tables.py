"""The shared tables that a caller sits at, or could join."""

from functools import partial

from door import kit, ui
from door.calls.call import Call
from door.kit import Game, ink
from door.lobby.playing import play
from door.store.plays.tables import Listing, listed_for

_COLUMNS = (ui.Column(cells=10), ui.Column(colour=kit.WHITE, wraps=True, if_tight="fold"))
_NONE_OPEN = "No table is open. Start a game to open one for others."
_REFRESH_SECONDS = 2


async def table_list(call: Call, game: Game | None) -> None:
    """List the tables of one game, or of all."""
    games = {each.name: each for each in ([game] if game else call.host.open_games())}

    async def sit(table: Listing) -> ui.Leave:
        await play(call, games[table.game], table=table.id)
        return ui.LEAVE

    def entry(table: Listing) -> ui.Entry:
        state, colour = _state(table)
        line = table.status.line
        return ui.Entry(
            [ink(state, colour), line], f"{state}: {line}", partial(sit, table), id=table.id
        )

    async def look() -> ui.Screen:
        tables = await call.read(listed_for, call.player.id)
        entries = [entry(table) for table in tables if table.game in games]
        table = ui.Table(_COLUMNS, entries, "Sit", _NONE_OPEN)
        return ui.Screen("Tables", [table], banner="Tables", game=game, refresh=_REFRESH_SECONDS)

    await ui.run(call, look)


def _state(table: Listing) -> tuple[str, int]:
    if table.due:
        return "Your turn", kit.YELLOW
    if table.status.over:
        return "Finished", kit.GREY
    return ("Seated", kit.CYAN) if table.seated else ("Join", kit.LIGHT_GREEN)
