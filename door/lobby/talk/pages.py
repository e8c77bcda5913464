"""Paging a caller who is on, and reading again what was said to oneself."""

from door import kit
from door.base.errors import Refused
from door.calls.call import Call
from door.kit import Row, TextField, ink
from door.lobby.lists import Item, Menu, leaf_through, paragraph
from door.lobby.node_list import PART, NodeList
from door.lobby.prompts import BACK, ago, ask, cell
from door.lobby.talk.wall_views import rows_of
from door.lobby.trouble import despite_trouble
from door.store.nodes import nodes
from door.store.nodes.nodes import Node
from door.store.talk import hearing, saying, voices
from door.store.talk.hearing import Remark

_KEPT_IN_SIGHT = 30


def item(now: int, remark: Remark) -> Item:
    def rows(cells: int, margin: int) -> list[Row]:
        first, *rest = rows_of(remark, cells - 2 * margin - 4)
        when = kit.blank(margin) + cell(ago(now, remark.at), 4, kit.CYAN)
        return [when + first, *(kit.blank(margin + 4) + row for row in rest)]

    return Item(f"{remark.name}: {remark.text}", rows(kit.WIDTH, 3), rows(kit.NARROW, 1))


async def pages(call: Call) -> None:
    async def visit() -> bool:
        player, now = call.player.id, call.host.clock.now()
        refusing = await call.read(voices.refuses_pages, player)
        said = await call.read(hearing.said_to, player, _KEPT_IN_SIGHT)
        state = "You are not taking pages." if refusing else "A page shows in your top bar."
        items = [paragraph(state, kit.CYAN), paragraph("")]
        items += [item(now, each) for each in said] or [paragraph("Nobody has paged you.")]
        switch = "On" if refusing else "Off"
        keys = f"[P] Page someone  [O] Turn pages {switch.lower()}"
        narrow = call.console.display == "narrow"
        key = await leaf_through(call, "Pages", items, keys=f"[P] [O] {switch}" if narrow else keys)
        if key == "p":
            await page_someone(call)
        elif key == "o":
            await call.write(voices.set_refusing_pages, player, not refusing)
        return bool(key)

    await despite_trouble(call, visit)


async def page_someone(call: Call, node: Node | None = None) -> None:
    """If the node is the caller's own, or none is given, they choose."""
    player = call.player.id
    if node is None or node.player in (None, player):
        node = await _whom(call)
    if node and node.player:
        await call.read(saying.check_may_page, player, node.player)
        hint = f"One line, for the top of {node.name}'s screen."
        if line := await ask(call, hint, "Page", TextField(saying.LINE_LIMIT)):
            await call.write(saying.page, player, node.player, line)
            call.console.notify(f"Your page has gone to {node.name}.")


async def _whom(call: Call) -> Node | None:
    def is_another(node: Node) -> bool:
        return node.player not in (None, call.player.id)

    first = await call.read(nodes.online, most=PART)
    others = {node.player: node for node in first if is_another(node)}
    if not others and len(first) < PART:
        raise Refused("Nobody else is on. A line on the wall will wait for them.")
    if len(others) == 1 and len(first) < PART:
        return others.popitem()[1]
    online = NodeList(call, lambda _: Menu("Page", (), "Page"), _caller, is_another)
    while True:
        key, node = await online.pick()
        if key in ("enter", *BACK):
            return node if key == "enter" else None


def _caller(node: Node) -> Item:
    wide = cell(node.name, 42, kit.WHITE) + ink(node.doing)
    return Item(f"{node.name}.", [wide], [ink(node.name, kit.WHITE)])
