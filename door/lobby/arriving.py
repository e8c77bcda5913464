"""A caller on a node becomes a player."""

from door.base.visit import Visit, WayIn
from door.calls import terminal_choices
from door.calls.call import Call
from door.lobby import browser_sign_in
from door.store.db.transaction import Transaction
from door.store.journals import ending
from door.store.players import admission, calls
from door.store.players.calls import Arrival


async def arrive(call: Call, login: WayIn | None) -> Arrival:
    """Make the caller a player. `login` is who a direct caller has proved to be."""
    console = call.console
    arrival, call.way_in = await call.write(_arrive, call.node, call.visit, login, console.line.way)
    console.keep_running_time(arrival.at - arrival.running)
    call.become(arrival.player)
    await browser_sign_in.remember(call)
    if await terminal_choices.recall(console, arrival.player):
        call.keep_terminal_choices()
    call.note_terminal()
    return arrival


def _arrive(
    tx: Transaction, node: int, visit: Visit, login: WayIn | None, way: str
) -> tuple[Arrival, WayIn]:
    player, way_in = admission.admit(tx, visit, login)
    ending.end_overdue(tx, player.id)
    return calls.arrive(tx, node, player.id, way), way_in
