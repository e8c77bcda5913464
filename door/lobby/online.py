"""Who is online, and watching one of them play."""

from msgspec.structs import replace

from door import kit
from door.calls.call import Call
from door.kit import ink
from door.lobby.lists import Item, Menu, pick
from door.lobby.prompts import BACK, ago, cell, counted, tell
from door.lobby.watching import watch
from door.store.nodes import nodes
from door.store.nodes.nodes import Node

_REFRESH_SECONDS = 3


async def who_is_online(call: Call) -> None:
    chosen_node, key = 0, ""
    while key not in BACK:
        if not key:
            online = await _online(call)
        # The choice follows a node, as others come and go.
        ids = [node.id for node in online]
        playing = (place for place, node in enumerate(online) if node.game)
        chosen = ids.index(chosen_node) if chosen_node in ids else next(playing, 0)
        key, moved = await pick(call, _menu(call, online), chosen, seconds=_REFRESH_SECONDS)
        if key and online:
            chosen_node = ids[moved]
        if key in ("enter", "w") and online:
            await _watch(call, chosen_node)
            key = ""


async def _online(call: Call) -> list[Node]:
    """The database may not have heard yet that this caller has left a game."""
    call.do("In the lobby")
    return [
        replace(node, doing=call.activity.doing, game="") if node.id == call.node else node
        for node in await call.read(nodes.online)
    ]


def _menu(call: Call, online: list[Node]) -> Menu:
    heads = ink(f"   Node  {'Caller':<24}{'Way':<8}{'On':<5}Doing", kit.CYAN)
    head = Item(f"{counted(len(online), 'caller')} online.", [heads], [])
    action = {"wide": "Watch a game marked ☻", "narrow": "Watch ☻"}.get(
        call.console.display, "Watch"
    )
    items = [_item(call, node) for node in online]
    place = f"Who's online: {len(online)}"
    return Menu("Online", items, action, head=head, place=place)


def _item(call: Call, node: Node) -> Item:
    colour = kit.LIGHT_GREEN if node.id == call.node else kit.WHITE
    number, name = ink(f"{node.shown_number:>4}  ", kit.YELLOW), cell(node.name or "∙", 24, colour)
    since = cell(ago(call.host.clock.now(), node.since), 5)
    doing = ink(node.doing) + ink(" ☻" * bool(node.game), kit.YELLOW)
    return Item(
        f"{node.name or 'Somebody'}: {node.doing}{', on view' * bool(node.game)}.",
        [number + name + cell(node.way, 8) + since + doing],
        [number[2:] + name + ink("   ") + since, kit.blank(5) + doing],
    )


async def _watch(call: Call, node_id: int) -> None:
    node = next((each for each in await _online(call) if each.id == node_id), None)
    if node is None or not node.game:
        await tell(call, "That caller is not in a game that can be watched.")
        return
    await watch(call, node)
