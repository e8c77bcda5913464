"""Choosing whom not to hear."""

from functools import partial

from door import kit, ui
from door.base.names import NAME_LIMIT
from door.calls.call import Call
from door.kit import TextField
from door.store.board_tags import shown_name
from door.store.db.transaction import Transaction
from door.store.players import roster
from door.store.talk import hearing, last_callers, voices

_LATELY = 20
_ABOUT = "You get no line or challenge from a player whom you mute. They are not told."
_COLUMNS = (ui.Column(colour=kit.WHITE, cells=30), ui.Column(colour=kit.YELLOW))


def _people(tx: Transaction, player: int, wanted: str) -> dict[int, str]:
    """The names that match `wanted`, or else those of the muted and of all who are about."""
    if wanted:
        found = roster.search(tx, wanted, _LATELY, afar_too=True)
    else:
        found = voices.muted_by(tx, player)
    names = {each.id: shown_name(tx, each.name, each.board) for each in found}
    if not wanted:
        heard = [*hearing.said_to(tx, player, _LATELY), *hearing.wall(tx, player, _LATELY)]
        names |= {remark.player: remark.name for remark in heard}
        names |= {caller.player: caller.name for caller in last_callers.latest(tx, _LATELY)}
    names.pop(player, None)
    return names


async def muting(call: Call) -> None:
    player = call.player.id
    people = await call.read(_people, player, "")

    async def find() -> None:
        nonlocal people
        wanted = await ui.ask(call, "Any part of a name.", "Find", TextField(NAME_LIMIT))
        people = await call.read(_people, player, wanted or "")

    def entry(other: int, is_muted: bool) -> ui.Entry:
        return ui.Entry(
            [people[other], "Muted" if is_muted else ""],
            f"{people[other]}, {'muted' if is_muted else 'heard'}.",
            partial(call.write, voices.set_muted, player, other, not is_muted),
            id=other,
        )

    async def look() -> ui.Screen:
        muted = {each.id for each in await call.read(voices.muted_by, player)}
        entries = [entry(other, other in muted) for other in people]
        blocks = [
            ui.Text(_ABOUT, kit.CYAN),
            ui.Table(_COLUMNS, entries, "Mute or unmute", "There is nobody to mute."),
        ]
        return ui.Screen("Mute", blocks, [ui.Action("f", "Find", find)], banner="Mute")

    await ui.run(call, look)
