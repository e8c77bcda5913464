"""What one process tells a call in another. Each switchboard polls for these."""

from sqlalchemy import bindparam, select

from door.base.clock import HOUR
from door.base.names import clean_text
from door.store.db.schema import nodes, signals
from door.store.db.transaction import FOR_SWITCHBOARDS, Transaction

KICK = "kick"  # its text is the reason
TAKE_OVER = "take over"  # a newer call wants this one's game
RELOAD = "reload"  # the caller's player has changed
MESSAGE = "message"  # from the sysop
RIVAL_NEWS = "rival news"  # its text is for the top bar
REMARK = "remark"  # its text is the remark's id
TALK_HIDDEN = "talk hidden"  # some lines that were heard may no longer be shown

_NODES_OF_PLAYER = select(nodes.c.id).where(nodes.c.player_id == bindparam("player"))


def send(tx: Transaction, node: int | None, kind: str, text: str = "") -> None:
    """Send a signal to one node by its id, or to all if `node` is None."""
    tx.delete(signals, signals.c.at < tx.now - HOUR)
    tx.insert(signals, node_id=node, kind=kind, text=clean_text(text), at=tx.now)
    tx.announcements.add(FOR_SWITCHBOARDS)


def send_to_player(tx: Transaction, player: int, kind: str, text: str = "") -> None:
    for node in tx.values(_NODES_OF_PLAYER, player=player):
        send(tx, node, kind, text)
