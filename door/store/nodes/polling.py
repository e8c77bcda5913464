"""What passes between processes: signals, table moves, watchers and watched screens."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import asdict
from sqlalchemy import bindparam, func, select

from door.base.names import with_board
from door.store.board_tags import shown_tag
from door.store.db.schema import nodes, players, signals
from door.store.db.transaction import FOR_SWITCHBOARDS, Transaction
from door.store.plays import tables
from door.store.plays.tables import SharedTable

_SIGNALS = select(signals).where(signals.c.id > bindparam("after")).order_by(signals.c.id)
_WATCHER = nodes.alias()
_WATCHERS = (
    select(_WATCHER.c.watching, players.c.name, players.c.board)
    .join_from(_WATCHER, nodes, nodes.c.id == _WATCHER.c.watching)
    .join(players, players.c.id == _WATCHER.c.player_id)
    .where(_WATCHER.c.watching > 0, nodes.c.process_id == bindparam("process"))
)
_TELL = nodes.update().where(nodes.c.id == bindparam("node"))
_SHOW = _TELL.values(screen_version=nodes.c.screen_version + 1)


class Signal(Struct, frozen=True):
    id: int
    node: int | None
    kind: str
    text: str


class Activity(Struct, frozen=True):
    """What a node tells the others about itself."""

    doing: str = "Logging in"
    game: str = ""  # while there is one that others may watch
    watching: int | None = None


class WatchedScreen(Struct, frozen=True):
    """What a watched node shows."""

    game: str
    version: int
    screen: bytes | None


class Updates(Struct, frozen=True):
    signals: list[Signal]
    tables: list[SharedTable]
    watchers: dict[int, list[str]]  # by this process's node
    screens: dict[int, WatchedScreen]  # by watched node, less those that have hung up


def last_signal(tx: Transaction) -> int:
    return tx.value(select(func.max(signals.c.id))) or 0


def listen(
    tx: Transaction, process: int, after: int, versions: Mapping[int, int], watched: set[int]
) -> Updates:
    """Read all that a process must hear of.

    `after` is the last signal that it has had, `versions` gives the tables that its callers sit at,
    and `watched` the nodes that they are watching.
    """
    watchers: dict[int, list[str]] = {}
    for node, name, board in tx.all(_WATCHERS, process=process):
        watchers.setdefault(node, []).append(with_board(name, shown_tag(tx, board)))
    screens = {}
    if watched:
        query = select(nodes.c.id, nodes.c.game, nodes.c.screen_version, nodes.c.screen)
        screens = {
            row.id: WatchedScreen(*row[1:]) for row in tx.all(query.where(nodes.c.id.in_(watched)))
        }
    heard = [Signal(r.id, r.node_id, r.kind, r.text) for r in tx.all(_SIGNALS, after=after)]
    return Updates(heard, tables.changed(tx, versions), watchers, screens)


def tell(tx: Transaction, activities: Mapping[int, Activity]) -> None:
    """Store what these nodes are doing."""
    tx.db.execute(_TELL, [{"node": node, **asdict(now)} for node, now in activities.items()])
    if any(now.watching for now in activities.values()):
        tx.announcements.add(FOR_SWITCHBOARDS)


def store_screen(tx: Transaction, node: int, screen: bytes | None) -> None:
    """Store the screen of a node that is watched from another process."""
    tx.db.execute(_SHOW, {"node": node, "screen": screen})
    tx.announcements.add(FOR_SWITCHBOARDS)
