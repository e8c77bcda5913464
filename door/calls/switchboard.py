"""Keeps this process in step with the others, and its calls in step with the clock."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

import msgspec

from door.base.errors import Refused, Unavailable
from door.calls.call import Call
from door.calls.console import Ending
from door.calls.host import Board
from door.store.db.sessions import Store
from door.store.db.transaction import Transaction
from door.store.nodes import liveness, nodes, polling
from door.store.nodes.polling import Activity, Signal, Tidings
from door.store.players import players
from door.store.plays import plays
from door.terminal.recording import frame_of

log = logging.getLogger(__name__)

Chores = Callable[[Store, set[str]], None]

EXCHANGE_SECONDS = 0.2  # a watched screen takes two exchanges to arrive, and a table move one
_CLOCK_SECONDS = 0.5
_CHORES_SECONDS = 1.0
_CALLS_AT_ONCE = 50  # told the time before keys get a turn
_DISOWNED = Ending("disowned", "The board lost track of your call. Please call again.", True)


class Switchboard:
    def __init__(self, board: Board, server: bool, chores: Chores) -> None:
        self.board, self._server, self._chores = board, server, chores
        self.calls: dict[int, Call] = {}  # by node id
        self._told: dict[int, Activity] = {}
        self._shown: dict[int, object] = {}  # the page last published, for each watched node
        self._last_signal = 0
        self._beat_at = 0
        self._outages = 0
        self._routines: list[asyncio.Task[None]] = []

    async def start(self) -> None:
        await self._enrol()
        self.board.refresh()
        self._routines = [
            asyncio.create_task(_repeat(routine, seconds))
            for routine, seconds in (
                (self.exchange, EXCHANGE_SECONDS),
                (self.keep_time, _CLOCK_SECONDS),
                (self.do_chores, _CHORES_SECONDS),
            )
        ]

    async def stop(self) -> None:
        """After the calls have ended."""
        for routine in self._routines:
            routine.cancel()
        with suppress(Unavailable):
            # Each call has closed its own play. Any left was charged without its caller knowing.
            await self.board.database.write(nodes.retire, self.board.process, giving_back=True)
            await self.board.database.write(plays.forget_kept_promises)
            await self.do_chores()
        await self.board.database.close()

    def connect(self, call: Call) -> None:
        self.calls[call.node] = call
        self._told[call.node] = call.activity

    def disconnect(self, call: Call) -> None:
        del self.calls[call.node], self._told[call.node]
        self._shown.pop(call.node, None)
        self.board.database.post(nodes.release, call.node)

    async def keep_time(self) -> None:
        self.board.refresh()
        for count, call in enumerate(list(self.calls.values()), 1):
            if call.node in self.calls:
                call.pass_time()
            if count % _CALLS_AT_ONCE == 0:
                await asyncio.sleep(0)

    async def do_chores(self) -> None:
        store = self.board.database.store
        if taken := {store.announcements.pop() for _ in range(len(store.announcements))}:
            await asyncio.to_thread(self._chores, store, taken)

    async def exchange(self) -> None:
        board = self.board
        if board.clock.steady() >= self._beat_at + liveness.BEAT:
            await self._beat()
        if self._outages != board.database.outages:
            await self._clear_strays()
        await self._tell()
        versions: dict[int, int] = {}
        watched = set()
        for call in self.calls.values():
            if table := call.table:
                versions[table.id] = min(table.version, versions.get(table.id, table.version))
            if call.activity.watching:
                watched.add(call.activity.watching)
        tidings = await board.database.read(
            polling.listen, board.process, self._last_signal, versions, watched
        )
        self._pass_on(tidings, watched)
        for signal in tidings.signals:
            self._last_signal = signal.id
            await self._obey(signal)

    async def _enrol(self) -> None:
        def enrol(tx: Transaction) -> tuple[int, int]:
            return nodes.enrol(tx, self._server), polling.last_signal(tx)

        self.board.process, self._last_signal = await self.board.database.write(enrol)
        self._beat_at = self.board.clock.steady()

    async def _beat(self) -> None:
        if await self.board.database.write(nodes.beat, self.board.process):
            self._beat_at = self.board.clock.steady()
            return
        log.warning("this process was taken for dead while it could not reach the database")
        for call in list(self.calls.values()):
            call.console.end(_DISOWNED)
        await self._enrol()

    async def _clear_strays(self) -> None:
        """A write can be committed though the connection is lost before it says so."""
        database, outages = self.board.database, self.board.database.outages
        held_nodes, held_plays = await database.read(nodes.held_by, self.board.process)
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
            await self.board.database.write(polling.tell, activities, screens)
            self._told |= {node: told for node, told in activities.items() if node in self.calls}
            self._shown |= {node: page for node, page in pages.items() if node in self.calls}

    def _pass_on(self, tidings: Tidings, watched: set[int]) -> None:
        moved = {table.id: table for table in tidings.tables}
        for node, call in list(self.calls.items()):
            if call.watchers or node in tidings.watchers:
                call.be_watched(tidings.watchers.get(node, []) if call.activity.game else [])
            table = call.table and moved.get(call.table.id)
            if call.table and table and table.version > call.table.version:
                call.table = table
                call.console.nudge()
            if call.activity.watching in watched:
                sight = tidings.sights.get(call.activity.watching)
                if sight != call.sight:
                    call.sight = sight
                    call.console.nudge()

    async def _obey(self, signal: Signal) -> None:
        for call in [call for node, call in self.calls.items() if signal.node in (None, node)]:
            if signal.kind == nodes.KICK:
                call.console.end(Ending("kicked", signal.text))
            elif signal.kind == nodes.MESSAGE:
                call.console.sound()
                call.console.notify(f"Sysop: {signal.text}")
            elif call.known:
                with suppress(Refused):
                    call.become(await call.read(_player_on, call.node))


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
