"""Who is online, for watching one of them play or paging them."""

from functools import partial

from door import kit
from door.calls.call import Call
from door.kit import ink
from door.lobby.lists import Item, Menu
from door.lobby.node_list import NodeList
from door.lobby.prompts import BACK, ago, cell, counted, tell
from door.lobby.talk.pages import page_someone
from door.lobby.trouble import despite_trouble
from door.lobby.watching import watch
from door.store.nodes import nodes
from door.store.nodes.nodes import Node


async def who_is_online(call: Call) -> None:
    online = NodeList(call, partial(_menu, call), partial(_item, call), favoured=lambda n: n.game)

    async def visit() -> bool:
        call.do("In the lobby")
        key, node = await online.pick()
        if key in ("enter", "w") and node:
            online.forget()
            await _watch(call, node)
        elif key == "p" and _has_pages(call):
            await page_someone(call, node)
        return key not in BACK

    await despite_trouble(call, visit)


def _has_pages(call: Call) -> bool:
    return call.host.settings.talk.enabled and call.host.settings.talk.pages


def _menu(call: Call, callers: int) -> Menu:
    heads = ink(f"   Node  {'Caller':<24}{'Way':<8}{'On':<5}Doing", kit.CYAN)
    head = Item(f"{counted(callers, 'caller')} online.", [heads], [])
    action = "Watch a game marked ☻" if call.console.display == "wide" else "Watch"
    keys = "[P] Page" * (callers > 1 and _has_pages(call))
    return Menu("Online", (), action, head=head, keys=keys, place=f"Who's online: {callers}")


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


async def _watch(call: Call, chosen: Node) -> None:
    found = await call.read(nodes.online, chosen.number - 1, 1)
    if found and found[0].game and found[0].id == chosen.id != call.node:
        await watch(call, found[0])
    else:
        await tell(call, "That caller is not in a game that can be watched.")
