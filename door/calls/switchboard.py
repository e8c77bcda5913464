"""Keeps this process in step with the others, and its calls in step with the clock."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

import msgspec

from door.base.errors import Refused, Unavailable
from door.calls.call import Call
from door.calls.console import Ending
from door.calls.host import Host
from door.calls.runner import OVERTAKEN
from door.store.db.sessions import Store
from door.store.db.transaction import Transaction
from door.store.journals import waiting
from door.store.nodes import liveness, nodes, polling
from door.store.nodes.polling import Activity, Signal, Updates
from door.store.players import players
from door.store.plays import plays
from door.terminal.recording import frame_of

log = logging.getLogger(__name__)

AfterCommit = Callable[[Store, set[str]], None]

EXCHANGE_SECONDS = 0.2  # a watched screen takes two exchanges to arrive, and a table move one
_CLOCK_SECONDS = 0.5
_AFTER_COMMIT_SECONDS = 1.0
_CALLS_AT_ONCE = 50  # told the time before keys get a turn
_DISOWNED = Ending(
    "disowned", "The board lost track of your call. Please call again.", True, redial=True
)


class Switchboard:
    def __init__(self, host: Host, server: bool, after_commit: AfterCommit) -> None:
        self.host, self._server, self._after_commit = host, server, after_commit
        self.calls: dict[int, Call] = {}  # by node id
        self.everyone: set[Call] = set()  # with those who have no node until they log in
        self._told: dict[int, Activity] = {}
        self._shown: dict[int, object] = {}  # the page last published, for each watched node
        self._last_signal = 0
        self._beat_at = 0
        self._outages = 0
        self._routines: list[asyncio.Task[None]] = []

    async def start(self) -> None:
        await self._enrol()
        self.host.refresh()
        self._routines = [
            asyncio.create_task(_repeat(routine, seconds))
            for routine, seconds in (
                (self.exchange, EXCHANGE_SECONDS),
                (self.keep_time, _CLOCK_SECONDS),
                (self.after_commit, _AFTER_COMMIT_SECONDS),
            )
        ]

    async def stop(self) -> None:
        """After the calls have ended."""
        for routine in self._routines:
            routine.cancel()
        with suppress(Unavailable):
            # Each call has closed its own play. Any left was charged without its caller knowing.
            await self.host.database.write(nodes.retire, self.host.process, giving_back=True)
            await self.host.database.write(plays.forget_used_markers)
            await self.after_commit()
        await self.host.database.close()

    def connect(self, call: Call) -> None:
        """When the call begins, and again when it has a node."""
        self.everyone.add(call)
        if call.node:
            self.calls[call.node] = call
            self._told[call.node] = call.activity

    def disconnect(self, call: Call) -> None:
        self.everyone.remove(call)
        if call.node:
            del self.calls[call.node], self._told[call.node]
            self._shown.pop(call.node, None)
            self.host.database.post(nodes.release, call.node)

    async def keep_time(self) -> None:
        self.host.refresh()
        for count, call in enumerate(list(self.everyone), 1):
            if call in self.everyone:
                call.pass_time()
            if count % _CALLS_AT_ONCE == 0:
                await asyncio.sleep(0)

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
        await self._tell()
        versions: dict[int, int] = {}
        watched = set()
        for call in self.calls.values():
            if table := call.table:
                versions[table.id] = min(table.version, versions.get(table.id, table.version))
            if call.activity.watching:
                watched.add(call.activity.watching)
        updates = await host.database.read(
            polling.listen, host.process, self._last_signal, versions, watched
        )
        self._pass_on(updates, watched)
        for signal in updates.signals:
            self._last_signal = signal.id
            await self._obey(signal)

    async def _enrol(self) -> None:
        def enrol(tx: Transaction) -> tuple[int, int]:
            process = nodes.enrol(tx, self._server)
            waiting.end_overdue(tx)
            return process, polling.last_signal(tx)

        self.host.process, self._last_signal = await self.host.database.write(enrol)
        self._beat_at = self.host.clock.steady()

    async def _beat(self) -> None:
        if await self.host.database.write(_beat, self.host.process):
            self._beat_at = self.host.clock.steady()
            return
        log.warning("this process was taken for dead while it could not reach the database")
        for call in list(self.calls.values()):
            call.console.end(_DISOWNED)
        await self._enrol()

    async def _clear_strays(self) -> None:
        """A write can be committed though the connection is lost before it says so."""
        database, outages = self.host.database, self.host.database.outages
        held_nodes, held_plays = await database.read(nodes.held_by, self.host.process)
        for play in set(held_plays) - {call.play for call in self.calls.values()}:
            database.post(plays.give_back, play)
        for node in held_nodes - self.calls.keys():
            database.post(nodes.release, node)
        self._outages = outages

    async def _tell(self) -> None:
        activities, pages = {}, {}
        screens: dict[int, bytes | None] = {}
        for node, call in self.calls.items():
            if call.activity != self._told[node]:
                activities[node] = call.activity
            page = call.console.page if call.watchers and call.activity.game else None
            if page is not self._shown.get(node):
                pages[node] = page
                screens[node] = (
                    msgspec.msgpack.encode(frame_of(call.console.shown)) if page else None
                )
        if activities or screens:
            await self.host.database.write(polling.tell, activities, screens)
            self._told |= {node: told for node, told in activities.items() if node in self.calls}
            self._shown |= {node: page for node, page in pages.items() if node in self.calls}

    def _pass_on(self, updates: Updates, watched: set[int]) -> None:
        moved = {table.id: table for table in updates.tables}
        for node, call in list(self.calls.items()):
            if call.watchers or node in updates.watchers:
                call.be_watched(updates.watchers.get(node, []) if call.activity.game else [])
            table = call.table and moved.get(call.table.id)
            if call.table and table and table.version > call.table.version:
                call.table = table
                call.console.nudge()
            if call.activity.watching in watched:
                screen = updates.screens.get(call.activity.watching)
                if screen != call.watched_screen:
                    call.watched_screen = screen
                    call.console.nudge()

    async def _obey(self, signal: Signal) -> None:
        for call in [call for node, call in self.calls.items() if signal.node in (None, node)]:
            if signal.kind == nodes.KICK:
                call.console.end(Ending("kicked", signal.text))
            elif signal.kind == nodes.TAKE_OVER:
                call.console.end(OVERTAKEN)
            elif signal.kind == nodes.MESSAGE:
                call.console.sound()
                call.console.notify(f"Sysop: {signal.text}")
            elif call.known:
                with suppress(Refused):
                    call.become(await call.read(_player_on, call.node))


def _beat(tx: Transaction, process: int) -> bool:
    alive = nodes.beat(tx, process)
    waiting.end_overdue(tx)
    return alive


def _player_on(tx: Transaction, node: int) -> players.Player:
    return players.get(tx, nodes.player_on(tx, node))


async def _repeat(routine: Callable[[], Awaitable[None]], seconds: float) -> None:
    while True:
        await asyncio.sleep(seconds)
        try:
            await routine()
        except Unavailable:
            pass  # the database has logged it, and the next round tries again
        except Exception:
            log.exception("%s failed", routine.__name__)
