"""A caller takes a node and becomes a player."""

from door.base.visit import Visit, WayIn
from door.calls import terminal_choices
from door.calls.call import Call
from door.calls.switchboard import Switchboard
from door.lobby import browser_sign_in
from door.store.db.transaction import Transaction
from door.store.journals import ending
from door.store.nodes import nodes
from door.store.players import admission, calls
from door.store.players.calls import Arrival


async def arrive(switchboard: Switchboard, call: Call, login: WayIn | None) -> Arrival:
    """`login` is who a direct caller has proved to be, so strangers cannot fill the nodes."""
    line, visit = call.console.line, call.visit

    # In one write, since the caller waits for the disk at each.
    def take_node_and_admit(tx: Transaction) -> tuple[int, int, Arrival, WayIn]:
        node, number = nodes.take(tx, call.host.process, line.way, line.address, visit.node)
        return node, number, *_admit(tx, node, visit, login, line.way)

    call.node, call.number, arrival, call.way_in = await call.write(take_node_and_admit)
    switchboard.connect(call)
    await _settle_in(call, arrival)
    return arrival


async def change_player(call: Call, login: WayIn) -> None:
    """A caller who has a node goes on as another player."""
    way = call.console.line.way
    arrival, call.way_in = await call.write(_admit, call.node, call.visit, login, way)
    await _settle_in(call, arrival)


async def _settle_in(call: Call, arrival: Arrival) -> None:
    call.console.keep_running_time(arrival.at - arrival.running)
    call.become(arrival.player)
    await browser_sign_in.remember(call)
    if await terminal_choices.recall(call.console, arrival.player):
        call.keep_terminal_choices()
    call.note_terminal()


def _admit(
    tx: Transaction, node: int, visit: Visit, login: WayIn | None, way: str
) -> tuple[Arrival, WayIn]:
    player, way_in = admission.admit(tx, visit, login)
    ending.end_overdue(tx, player.id)
    return calls.arrive(tx, node, player.id, way), way_in
