"""`trapdoor nodes`."""

import click

from door.base.errors import Refused
from door.kit import counted
from door.store.nodes import interrupting
from door.store.nodes.nodes import Node
from door.sysop.installation import installation
from door.sysop.printing import json_option, listing_group, moment, print_json, print_list, when


@click.command("list")
@json_option
def list_nodes(as_json: bool) -> None:
    """Show who is on, through the server and through doors."""
    online = installation().change(interrupting.live_nodes)
    if as_json:
        facts = ("player", "way", "address", "doing", "board_node")
        print_json(
            [
                {"node": node.number, "since": moment(node.since), "name": node.full_name}
                | {fact: getattr(node, fact) for fact in facts}
                for node in online
            ]
        )
        return
    rows = [
        (_numbers(n), n.full_name or "-", n.way, n.address, when(n.since), n.doing) for n in online
    ]
    print_list(("Node", "Caller", "Way", "From", "Since", "Doing"), rows, "Nobody is on.")


nodes = listing_group("nodes", list_nodes, "Show who is on; kick a node or send everyone a line.")


@nodes.command()
@click.argument("node", type=int)
@click.argument("reason", nargs=-1)
def kick(node: int, reason: tuple[str, ...]) -> None:
    """End a node's call. The caller is shown the reason."""
    online = installation().change(interrupting.live_nodes)
    found = next((each for each in online if each.number == node), None)
    if found is None:
        raise Refused(f"nobody is on node {node}; `trapdoor nodes` shows who is on")
    installation().change(interrupting.kick, found, " ".join(reason))
    click.echo(f"Kicked {found.full_name or 'the caller'} off node {node}.")


@nodes.command()
@click.argument("text", nargs=-1, required=True)
def say(text: tuple[str, ...]) -> None:
    """Show everyone a line."""
    count = installation().change(interrupting.say, " ".join(text))
    click.echo(f"Sent to {counted(count, 'node')}.")


def _numbers(node: Node) -> str:
    return f"{node.number} (board's {node.board_node})" if node.board_node else str(node.number)
