"""`trapdoor nodes`."""

import click

from door.base.errors import Refused
from door.base.names import clean_text
from door.store.db.transaction import Transaction
from door.store.nodes import nodes as node_records
from door.store.nodes.nodes import KICK, MESSAGE, Node
from door.sysop.installation import installation
from door.sysop.printing import json_option, listing_group, moment, print_json, print_list, when

_LINE_LIMIT = 200  # it passes through the top bar of each screen, a piece at a time


@click.command("list")
@json_option
def list_nodes(as_json: bool) -> None:
    """Show who is on, through the server and through doors."""
    online = installation().change(_live_nodes)
    if as_json:
        facts = ("player", "name", "way", "address", "doing")
        print_json(
            [
                {"node": node.number, "since": moment(node.since)}
                | {fact: getattr(node, fact) for fact in facts}
                for node in online
            ]
        )
        return
    rows = [(n.number, n.name or "-", n.way, n.address, when(n.since), n.doing) for n in online]
    print_list(("Node", "Caller", "Way", "From", "Since", "Doing"), rows, "Nobody is on.")


nodes = listing_group("nodes", list_nodes, "Show who is on; kick a node or send everyone a line.")


@nodes.command()
@click.argument("node", type=int)
@click.argument("reason", nargs=-1)
def kick(node: int, reason: tuple[str, ...]) -> None:
    """End a node's call. The caller is shown the reason."""
    line = _line(reason) or "The sysop has ended your call."
    found = next((each for each in installation().change(_live_nodes) if each.number == node), None)
    if found is None:
        raise Refused(f"nobody is on node {node}; `trapdoor nodes` shows who is on")
    installation().change(node_records.signal, found.id, KICK, line)
    click.echo(f"Kicked {found.name or 'the caller'} off node {node}.")


@nodes.command()
@click.argument("text", nargs=-1, required=True)
def say(text: tuple[str, ...]) -> None:
    """Show everyone a line."""
    if not (line := _line(text)):
        raise Refused("the line is empty; give some words to send")
    count = len(installation().change(_live_nodes))
    installation().change(node_records.signal, None, MESSAGE, line)
    click.echo(f"Sent to {count} node{'s' * (count != 1)}.")


def _live_nodes(tx: Transaction) -> list[Node]:
    node_records.reap(tx)
    return node_records.online(tx)


def _line(words: tuple[str, ...]) -> str:
    line = clean_text(" ".join(words))
    if len(line) > _LINE_LIMIT:
        raise Refused(
            f"a line holds {_LINE_LIMIT} characters, and this has {len(line)}; shorten it"
        )
    return line
