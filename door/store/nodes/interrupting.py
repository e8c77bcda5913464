"""What the sysop does to callers who are on: lists them, kicks one, or sends all a line."""

from door.base.errors import Refused
from door.base.names import clean_text
from door.base.reasons import Reason
from door.store.db.transaction import Transaction
from door.store.nodes import nodes, signals
from door.store.nodes.nodes import Node

LINE_LIMIT = 200  # it passes through the top bar of each screen, a piece at a time


def live_nodes(tx: Transaction) -> list[Node]:
    """List the nodes. This is a write, as it first clears those of processes that have died."""
    nodes.reap(tx)
    return nodes.online(tx)


def kick(tx: Transaction, node: Node, reason: str) -> None:
    """End this very call, and never a later one that has taken its number."""
    signals.send(tx, node.id, signals.KICK, _line(reason) or Reason.KICKED)


def say(tx: Transaction, text: str) -> int:
    """Send a line to every caller. Gives how many nodes it went to."""
    if not (line := _line(text)):
        raise Refused("the line is empty; give some words to send")
    signals.send(tx, None, signals.MESSAGE, line)
    return len(live_nodes(tx))


def _line(text: str) -> str:
    if len(line := clean_text(text)) > LINE_LIMIT:
        raise Refused(f"a line holds {LINE_LIMIT} characters, and this has {len(line)}; shorten it")
    return line
