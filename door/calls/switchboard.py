"""Keeps this process in step with the others, and its calls in step with the clock."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from threading import Event

from door.base.endings import Cause
from door.base.errors import Refused, Unavailable
from door.calls import messages, recovering
from door.calls.audience import Audiences, show_to
from door.calls.call import OVERTAKEN, Call
from door.calls.console import Ending
from door.calls.host import Host
from door.store import all_boards
from door.store.db import notifying
from door.store.db.sessions import Store
from door.store.db.transaction import Transaction
from door.store.journals import ending
from door.store.nodes import liveness, nodes, polling, signals
from door.store.nodes.polling import Activity, Signal
from door.store.players import players
from door.store.plays.tables import SharedTable

log = logging.getLogger(__name__)

AfterCommit = Callable[[Store, set[str]], None]

EXCHANGE_SECONDS = 0.2  # or sooner, when something is known to be waiting
_REST_SECONDS = 0.01  # between exchanges, however much is
_VIEWS_SECONDS = 0.5
_CLOCK_SECONDS = 0.5
_AFTER_COMMIT_SECONDS = 1.0
_CALLS_AT_ONCE = 50  # told the time before keys get a turn
_CALLS_A_SECOND = 1000  # so a larger crowd is told it less often
_DISOWNED = Ending(
    "disowned", "The board lost track of your call. Please call again.", Cause.OUTAGE, redial=True
)


class Switchboard:
    def __init__(self, host: Host, server: bool, after_commit: AfterCommit) -> None:
        self.host, self._server, self._after_commit = host, server, after_commit
        self.calls: dict[int, Call] = {}  # by node id
        self.everyone: set[Call] = set()  # with those who have no node until they log in
        self._told: dict[int, Activity] = {}
        self._audiences = Audiences(host, self.calls)
        self._last_signal = 0
        self._beat_at = 0
        self._outages = 0
        self._routines: list[asyncio.Task[None]] = []
        self._stop_listening = Event()
        self._games_to_score = asyncio.Event()

    async def start(self) -> None:
        await self._enrol()
        if self._games_to_score.is_set():  # before a door's caller is told their news
            await _attempt(self._score_cut_off_games)
        self.host.refresh()
        self.host.table_moved = self._move_tables
        store = self.host.database.store
        store.wake_switchboard = partial(
            asyncio.get_running_loop().call_soon_threadsafe, self.host.hurry.set
        )
        if self._server:  # a door would need a second connection for its one caller
            self._stop_listening = notifying.listen(store.engine, store.wake_switchboard)
        self._routines = [
            asyncio.create_task(_repeat(routine, pause))
            for routine, pause in (
                (self.exchange, self._until_exchange),
                (self._score_cut_off_games, self._until_games_to_score),
                (self.keep_time, partial(asyncio.sleep, _CLOCK_SECONDS)),
                (self.after_commit, partial(asyncio.sleep, _AFTER_COMMIT_SECONDS)),
                (self.host.views.push, partial(asyncio.sleep, _VIEWS_SECONDS)),
            )
        ]

    async def stop(self) -> None:
        """Retire this process and close the database. The calls must have ended first."""
        self._stop_listening.set()
        self.host.database.store.wake_switchboard = lambda: None
        for routine in self._routines:
            routine.cancel()
        with suppress(Unavailable):
            await self.host.database.write(self._retire)
            await self.after_commit()
        await self.host.database.close()

    def _retire(self, tx: Transaction) -> None:
        nodes.retire(tx, self.host.process, Cause.STOP)
        if not self._server:  # a board with only doors sends its results after each call
            all_boards.ask_for_sync(tx, at_once=True)

    def connect(self, call: Call) -> None:
        """Take charge of a call. Call this when it begins, and again when it has a node."""
        self.everyone.add(call)
        if call.node:
            self.calls[call.node] = call
            self._told[call.node] = call.activity

    def disconnect(self, call: Call) -> None:
        self.everyone.remove(call)
        if call.node:
            del self.calls[call.node], self._told[call.node]
            self._audiences.forget(call)
            self.host.database.post(nodes.release, call.node)

    async def keep_time(self) -> None:
        self.host.refresh()
        for count, call in enumerate(list(self.everyone), 1):
            if call in self.everyone:
                call.pass_time()
            if count % _CALLS_AT_ONCE == 0:
                await asyncio.sleep(_CALLS_AT_ONCE / _CALLS_A_SECOND)

    async def after_commit(self) -> None:
        store = self.host.database.store
        if taken := {store.announcements.pop() for _ in range(len(store.announcements))}:
            await asyncio.to_thread(self._after_commit, store, taken)

    async def exchange(self) -> None:
        host = self.host
        if host.clock.steady() >= self._beat_at + liveness.BEAT:
            await self._beat()
        if self._outages != host.database.outages:
            await self._clear_strays()
        self._tell()
        versions: dict[int, int] = {}
        watched = set()
        for call in self._unsettled():
            if table := call.table:
                versions[table.id] = min(table.version, versions.get(table.id, table.version))
            if call.activity.watching and call.activity.watching not in self.calls:
                watched.add(call.activity.watching)
        updates = await host.database.read(
            polling.listen, host.process, self._last_signal, versions, watched
        )
        self._move_tables(*updates.tables)
        self._audiences.seat(updates.watchers, self._unsettled())
        await self._audiences.reveal_plays()
        self._audiences.show()
        for call in self._unsettled():
            if (node := call.activity.watching) and node in watched:
                show_to(call, updates.screens.get(node))
        self._forget_the_settled()
        for signal in updates.signals:
            self._last_signal = signal.id
            await self._obey(signal)

    async def _until_exchange(self) -> None:
        await asyncio.sleep(_REST_SECONDS)
        with suppress(TimeoutError):
            async with asyncio.timeout(EXCHANGE_SECONDS - _REST_SECONDS):
                await self.host.hurry.wait()
        self.host.hurry.clear()

    async def _until_games_to_score(self) -> None:
        await self._games_to_score.wait()

    async def _score_cut_off_games(self) -> None:
        self._games_to_score.clear()
        if await recovering.score_some(self.host):
            self._games_to_score.set()

    async def _enrol(self) -> None:
        def enrol(tx: Transaction) -> tuple[int, int, bool]:
            all_boards.ask_for_sync(tx)
            return nodes.enrol(tx, self._server), polling.last_signal(tx), _end_overdue(tx)

        self.host.process, self._last_signal, unscored = await self.host.database.write(enrol)
        self._beat_at = self.host.clock.steady()
        if unscored:
            self._games_to_score.set()

    async def _beat(self) -> None:
        def beat(tx: Transaction) -> tuple[bool, bool]:
            all_boards.ask_for_sync(tx)
            return nodes.beat(tx, self.host.process), _end_overdue(tx)

        alive, unscored = await self.host.database.write(beat)
        if unscored:
            self._games_to_score.set()
        if alive:
            self._beat_at = self.host.clock.steady()
            return
        log.warning("this process was taken for dead while it could not reach the database")
        for call in list(self.calls.values()):
            call.console.end(_DISOWNED)
        await self._enrol()

    async def _clear_strays(self) -> None:
        """Release any node that the database gave out just as its connection was lost."""
        database, outages = self.host.database, self.host.database.outages
        held = await database.read(nodes.held_by, self.host.process)
        for node in held - self.calls.keys():
            database.post(nodes.release, node)
        self._outages = outages

    def _unsettled(self) -> list[Call]:
        """The calls whose activity has changed. An exchange looks only at these."""
        return [self.calls[node] for node in self.host.unsettled if node in self.calls]

    def _forget_the_settled(self) -> None:
        self.host.unsettled = {
            call.node
            for call in self._unsettled()
            if call.activity != self._told[call.node]
            or any((call.table, call.activity.watching, call.watchers))
            or self._audiences.has_stored_screen(call)
        }

    def _tell(self) -> None:
        """Store what each caller is doing, and their screen if another process is watching it."""
        calls = self._unsettled()
        changed = {
            each.node: each.activity for each in calls if each.activity != self._told[each.node]
        }
        if changed:
            self._told |= changed
            self.host.database.post(polling.tell, changed)
        for call in calls:
            self._audiences.store_screen(call)

    def _move_tables(self, *tables: SharedTable) -> None:
        moved = {table.id: table for table in tables}
        for call in self._unsettled():
            table = call.table and moved.get(call.table.id)
            if call.table and table and table.version > call.table.version:
                call.table = table
                call.console.nudge()

    async def _obey(self, signal: Signal) -> None:
        nodes_meant = list(self.calls) if signal.node is None else [signal.node]
        for call in filter(None, map(self.calls.get, nodes_meant)):
            if signal.kind == signals.KICK:
                call.console.end(Ending("kicked", signal.text, Cause.KICK))
            elif signal.kind == signals.TAKE_OVER:
                call.console.end(OVERTAKEN)
            elif signal.kind in messages.KINDS:
                await messages.deliver(call, signal)
            elif call.known:
                with suppress(Refused):
                    call.become(await call.read(_player_on, call.node))


def _end_overdue(tx: Transaction) -> bool:
    """End the games that have waited too long. Says whether any has still to be scored."""
    ending.end_overdue(tx)
    return bool(ending.unscored(tx))


def _player_on(tx: Transaction, node: int) -> players.Player:
    return players.get(tx, nodes.player_on(tx, node))


async def _repeat(
    routine: Callable[[], Awaitable[None]], pause: Callable[[], Awaitable[None]]
) -> None:
    while True:
        await pause()
        await _attempt(routine)


async def _attempt(routine: Callable[[], Awaitable[None]]) -> None:
    try:
        await routine()
    except Unavailable:
        pass  # the database has logged it, and the next round tries again
    except Exception:
        log.exception("%s failed", routine.__name__)
