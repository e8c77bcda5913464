"""The running processes and their nodes."""

import os

from msgspec import Struct
from sqlalchemy import bindparam, exists, func, select

from door.base.endings import Cause
from door.base.errors import Refused
from door.base.names import with_board
from door.base.reasons import Reason
from door.store.board_tags import shown_tag
from door.store.db.schema import nodes, players, processes
from door.store.db.transaction import Transaction
from door.store.journals import journals
from door.store.nodes import liveness
from door.store.plays import allotments, daily, plays

_PROCESSES = select(processes)
_COUNT = select(func.count()).select_from(nodes)
_ONLINE = (
    select(*(column for column in nodes.c if column is not nodes.c.screen))
    .add_columns(players.c.name, players.c.board)
    .outerjoin_from(nodes, players)
    .where(nodes.c.number > bindparam("after"))
    .order_by(nodes.c.number)
)
_SOME_ONLINE = _ONLINE.limit(bindparam("most"))
_HIGHEST = select(func.max(nodes.c.number))
_PLAYER = select(nodes.c.player_id).where(nodes.c.id == bindparam("node"))


class Node(Struct, frozen=True):
    id: int  # never used again, unlike the number
    number: int
    player: int | None
    name: str  # as callers see it; "" while logging in
    way: str
    address: str
    since: int
    doing: str
    game: str  # "" unless it can be watched
    full_name: str  # always with the board
    board_node: int | None  # its number on the caller's own board

    @property
    def shown_number(self) -> int:
        return self.board_node or self.number


def enrol(tx: Transaction, server: bool) -> int:
    """Enter this process, and do what a start must: clear the dead, note the settings."""
    journals.forget_used_tails(tx)
    reap(tx)
    daily.make_secret(tx)
    allotments.note_rates(tx)
    machine = liveness.this_process()
    return tx.insert(processes, server=server, machine=machine, pid=os.getpid(), beat_at=tx.now)


def beat(tx: Transaction, process: int) -> bool:
    """Note that this process is alive. False means that others have already retired it."""
    reap(tx, sparing=process)
    return tx.update(processes, {"id": process}, beat_at=tx.now)


def held_by(tx: Transaction, process: int) -> list[int]:
    return list(tx.values(select(nodes.c.id).where(nodes.c.process_id == process)))


def retire(
    tx: Transaction, process: int, cause: Cause = Cause.STOP, died_at: int | None = None
) -> None:
    """Clear a process and its nodes away, and cut off any game that it still holds."""
    journals.let_go_of_all(tx, process, cause, died_at)
    plays.end_all_in(tx, process, cause)
    tx.delete(processes, id=process)


def reap(tx: Transaction, sparing: int | None = None) -> None:
    """Retire every process that has died."""
    rows = tx.all(_PROCESSES)
    if any(row.id == sparing and tx.now - row.beat_at > liveness.CUT_OFF for row in rows):
        # This process could not write for a while, and perhaps nobody could. Time all afresh.
        tx.update(processes, {}, beat_at=tx.now)
        rows = tx.all(_PROCESSES)
    for row in rows:
        if row.id != sparing and not liveness.is_alive(row.machine, row.pid, row.beat_at, tx.now):
            retire(tx, row.id, Cause.STOP if row.server else Cause.KILL, died_at=row.beat_at)


def take(
    tx: Transaction, process: int, way: str, address: str, board_node: int | None = None
) -> tuple[int, int]:
    """Take the free node with the lowest number. Gives its id and its number."""
    reap(tx, sparing=process)
    if tx.get(processes, id=process) is None:
        raise Refused(Reason.BOARD_STARTING)
    taken = count(tx)
    if taken >= tx.settings.board.max_nodes:
        raise Refused(Reason.BOARD_FULL)
    number = _lowest_free(tx, taken) if taken else 1
    values = {"process_id": process, "way": way, "address": address, "since": tx.now}
    return tx.insert(nodes, number=number, board_node=board_node, **values), number


def release(tx: Transaction, node: int) -> None:
    tx.delete(nodes, id=node)


def player_on(tx: Transaction, node: int) -> int:
    """Who is on a node now, which a merge may have changed."""
    player: int | None = tx.value(_PLAYER, node=node)
    if player is None:
        raise Refused(Reason.CALL_LOST)
    return player


def online(tx: Transaction, after: int = 0, most: int | None = None) -> list[Node]:
    """List the nodes that are in use, in order, from the first whose number is above `after`."""
    rows = tx.all(_SOME_ONLINE, after=after, most=most) if most else tx.all(_ONLINE, after=after)
    return [
        Node(
            id=row.id,
            number=row.number,
            player=row.player_id,
            name=with_board(row.name or "", shown_tag(tx, row.board)),
            way=row.way,
            address=row.address,
            since=row.since,
            doing=row.doing,
            game=row.game,
            full_name=with_board(row.name or "", row.board),
            board_node=row.board_node,
        )
        for row in rows
    ]


def count(tx: Transaction) -> int:
    taken: int = tx.value(_COUNT)
    return taken


def _lowest_free(tx: Transaction, taken: int) -> int:
    if taken == tx.value(_HIGHEST):
        return taken + 1
    if tx.get(nodes, number=1) is None:
        return 1
    following = nodes.alias()
    is_free = ~exists().where(following.c.number == nodes.c.number + 1)
    number: int = tx.value(select(func.min(nodes.c.number) + 1).where(is_free))
    return number
