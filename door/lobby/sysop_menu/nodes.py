"""Who is on, with both of a node's numbers; kicking one, and sending all a line."""

from functools import partial

from door import kit
from door.base.errors import Refused
from door.calls.call import Call
from door.kit import TextField, ink
from door.lobby.lists import Item, Menu
from door.lobby.node_list import NodeList
from door.lobby.prompts import BACK, ago, ask, cell, counted, offer, tell
from door.lobby.sysop_menu.actions import carry_out, while_allowed
from door.store.nodes import interrupting
from door.store.nodes.nodes import Node

_HEADS = f"   {'Node':<5}{'Board':<6}{'Caller':<20}{'From':<17}{'On':<5}Doing"


async def node_list(call: Call) -> None:
    online = NodeList(call, _menu, partial(_item, call))

    async def visit() -> bool:
        key, node = await online.pick()
        if key == "enter" and node:
            await _kick(call, node)
        elif key == "s":
            await _say(call)
        return key not in BACK

    await while_allowed(call, visit)


def _menu(callers: int) -> Menu:
    head = Item(f"{counted(callers, 'caller')} online.", [ink(_HEADS, kit.CYAN)], [])
    return Menu("Nodes", (), "Kick", head=head, keys="[S] Say")


def _item(call: Call, node: Node) -> Item:
    name, source = node.full_name or "Somebody", node.address or node.way
    numbers = cell(f"{node.number:>4}", 5, kit.YELLOW)
    numbers += cell(f"{node.board_node or '':>4}", 6, kit.YELLOW)
    who = cell(name, 20, kit.LIGHT_GREEN if node.id == call.node else kit.WHITE)
    since = cell(ago(call.host.clock.now(), node.since), 5)
    board = f", the board's node {node.board_node}" * bool(node.board_node)
    return Item(
        f"{name}, node {node.number}{board}, from {source}: {node.doing}.",
        [numbers + who + cell(source, 17) + since + ink(node.doing)],
        [numbers + who + since, kit.blank(3) + cell(source, 16) + ink(node.doing)],
    )


async def _kick(call: Call, node: Node) -> None:
    if node.id == call.node:
        raise Refused("That is your own call.")
    who, reason = f"{node.full_name or 'the caller'} off node {node.number}", ""
    bar = "[Y] Yes  [R] Give a reason  [N] No"
    key = await offer(call, f"Kick {who}?", bar, ("y", "r", "n", *BACK))
    if key == "r":
        field = TextField(interrupting.LINE_LIMIT)
        reason = await ask(call, "They see this as the call ends.", "Reason", field) or ""
    if key == "y" or reason:
        await carry_out(
            call, f"kicked {who}: {reason}".rstrip(": "), interrupting.kick, node, reason
        )
        await tell(call, f"Kicked {who}.")


async def _say(call: Call) -> None:
    field = TextField(interrupting.LINE_LIMIT)
    if line := await ask(call, "Everyone who is on sees this.", "Say", field):
        count = await carry_out(call, f"said: {line}", interrupting.say, line)
        await tell(call, f"Sent to {counted(count, 'node')}.")
