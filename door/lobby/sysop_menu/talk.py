"""Callers' lines: removing one, and silencing its writer."""

from door import kit
from door.calls.call import Call
from door.kit import ink
from door.lobby.lists import Item, Menu, paragraph, pick
from door.lobby.prompts import BACK, ago, cell, offer, wrapped
from door.lobby.sysop_menu.actions import carry_out, while_allowed
from door.store.talk import hearing, saying, voices
from door.store.talk.hearing import Remark

_LISTED, _READ_OUT = 200, 10


async def line_list(call: Call) -> None:
    chosen = 0

    async def visit() -> bool:
        nonlocal chosen
        found = await call.read(
            hearing.for_the_sysop, _READ_OUT if call.console.narrator else _LISTED
        )
        silenced = {each.id for each in await call.read(voices.everyone_silenced)}
        items = [_item(call, each, each.player in silenced) for each in found]
        head = paragraph("[talk] in sysop.toml switches it all off.", kit.CYAN)
        menu, key = Menu("Talk", items, "Remove or silence", "Nobody has said a word.", head), ""
        while key not in ("enter", *BACK):
            key, chosen = await pick(call, menu, chosen)
        if key == "enter":
            await _deal_with(call, found[chosen], found[chosen].player in silenced)
        return key not in BACK

    await while_allowed(call, visit)


async def set_silenced(call: Call, player: int, name: str, silenced: bool) -> None:
    deed = f"{'silenced' if silenced else 'unsilenced'} {name}"
    await carry_out(call, deed, voices.set_silenced, player, silenced)


def _item(call: Call, remark: Remark, is_silenced: bool) -> Item:
    who = remark.name + " (silenced)" * is_silenced + f" to {remark.to}" * bool(remark.to)
    when = cell(ago(call.host.clock.now(), remark.at), 4, kit.CYAN)
    head = when + cell(remark.kind, 10, kit.YELLOW) + ink(who, kit.WHITE)
    narrow = [head, *(ink(" ") + row for row in wrapped(remark.text, 35, kit.GREY)[:2])]
    return Item(f"{who}, {remark.kind}: {remark.text}", [head, ink(f"    {remark.text}")], narrow)


async def _deal_with(call: Call, remark: Remark, is_silenced: bool) -> None:
    bar = f"[R] Remove it  [S] {'Unsilence' if is_silenced else 'Silence'} them  [N] Neither"
    key = await offer(call, f"{remark.name}: {remark.text}", bar, ("r", "s", "n", *BACK))
    if key == "r":
        deed = f"removed {remark.name}'s line: {remark.text}"
        await carry_out(call, deed, saying.remove, remark.id)
    elif key == "s":
        await set_silenced(call, remark.player, remark.name, not is_silenced)
