"""Choosing whom not to hear."""

from door import kit
from door.base.names import NAME_LIMIT
from door.calls.call import Call
from door.kit import TextField, ink
from door.lobby.lists import Item, Menu, paragraph, pick
from door.lobby.prompts import BACK, ask, cell
from door.store.db.transaction import Transaction
from door.store.players import roster
from door.store.rivals.rivalries import Rival, rival
from door.store.talk import hearing, last_callers, voices

_LATELY = 20
_ABOUT = "You get no line or challenge from a player whom you mute. They are not told."


def _people(tx: Transaction, player: int, wanted: str) -> list[Rival]:
    """Those who are muted, those who have been heard lately, and the last callers."""
    if wanted:
        found = [each.id for each in roster.search(tx, wanted, _LATELY)]
    else:
        heard = [*hearing.said_to(tx, player, _LATELY), *hearing.wall(tx, player, _LATELY)]
        found = [each.id for each in voices.muted_by(tx, player)] + [r.player for r in heard]
        found += [each.player for each in last_callers.latest(tx, _LATELY)]
    return [rival(tx, each) for each in dict.fromkeys(found) if each != player]


async def muting(call: Call) -> None:
    player, key, chosen = call.player.id, "", 0
    people = await call.read(_people, player, "")
    while key not in BACK:
        muted = {each.id for each in await call.read(voices.muted_by, player)}
        items = [_item(each.name, each.player in muted) for each in people]
        action = "Switch" if call.console.display == "narrow" else "Mute or unmute"
        head = paragraph(_ABOUT, kit.CYAN)
        menu = Menu("Mute", items, action, "There is nobody to mute.", head, "[F] Find")
        key = ""
        while key not in ("enter", "f", *BACK):
            key, chosen = await pick(call, menu, chosen)
        if key == "f":
            wanted = await ask(call, "Any part of a name.", "Find", TextField(NAME_LIMIT))
            people, chosen = await call.read(_people, player, wanted or ""), 0
        elif key == "enter" and (other := people[chosen].player):
            await call.write(voices.set_muted, player, other, other not in muted)


def _item(name: str, is_muted: bool) -> Item:
    mark = ink("Muted" * is_muted, kit.YELLOW)
    wide, narrow = (cell(name, cells, kit.WHITE) + mark for cells in (42, 31))
    return Item(f"{name}, {'muted' if is_muted else 'heard'}.", [wide], [narrow])
