"""A player's latest plays, to watch or to strike from the halls."""

from functools import partial

from door import kit, ui
from door.calls.call import Call
from door.kit import ink
from door.lobby.long_lists import Part, run_in_parts
from door.lobby.replay import replay
from door.lobby.sysop_rights import run_as_sysop, strike
from door.lobby.wording import day_and_time
from door.store.players import roster
from door.store.players.players import Player

_AT_ONCE = 30
_COLUMNS = (
    ui.Column(colour=kit.CYAN, cells=13),
    ui.Column(colour=kit.WHITE, cells=15),
    ui.Column(wraps=True, if_tight="fold"),
)


async def play_list(call: Call, player: Player) -> None:
    async def look(part: Part) -> ui.Screen:
        latest = await call.read(roster.latest_plays, player.id, part.to_read, part.skipped)
        entries = [_entry(call, play, player) for play in part.shown(latest)]
        table = ui.Table(_COLUMNS, entries, "Watch", "No plays yet.")
        blocks = [ui.Text(player.full_name, kit.CYAN), table]
        return ui.Screen("Plays", blocks, part.actions(latest), banner="Plays")

    await run_in_parts(call, _AT_ONCE, look, run_as_sysop)


def _entry(call: Call, play: roster.Played, player: Player) -> ui.Entry:
    game = call.host.games.get(play.game)
    title = game.title if game else play.game
    began = day_and_time(call.host.settings.local_time(play.began_at))
    return ui.Entry(
        [began, title, ink(play.described, kit.YELLOW if play.struck else kit.GREY)],
        f"{title}, {began}: {play.described}.",
        partial(replay, call, play.id, game) if game else None,
        id=play.id,
        actions=[ui.Action("x", "Strike", partial(strike, call, play.id, player.full_name))],
    )
