"""The calls that thin doors hand over. A call that is declined is carried by its own door."""

import asyncio
import logging
import os
import time
from contextlib import suppress
from functools import partial

from door import node
from door.base.endings import Cause
from door.base.errors import Refused, TrapdoorError, Unavailable
from door.base.names import clean_text, is_tag
from door.base.visit import Visit
from door.calls.console import HUNG_UP, Console, Ending
from door.calls.last_words import let_them_read
from door.calls.switchboard import Switchboard
from door.catalog import find_game, with_descent
from door.dropfiles import ENCODINGS, Caller, parse_dropfile, socket_claim, with_terminal
from door.lines import handover
from door.lines.handed import HandedLine
from door.serve.door_socket import DoorSocket
from door.serve.stopping import HANG_UP_SECONDS, see_out
from door.store.nodes import nodes
from door.upkeep.notices import notices_for

log = logging.getLogger(__name__)

_KEEPING_SECONDS = 1.0
_RECORDING_SECONDS = 1.0
_GIVEN_BACK = Ending("given back to its door", cause=Cause.STOP, redial=True)


class Doors:
    def __init__(self, switchboard: Switchboard) -> None:
        self._switchboard, self._host = switchboard, switchboard.host
        settings = self._host.settings
        self._database = settings.board.database
        name = settings.path.name if settings.path else ""
        self._identity = handover.identity(str(settings.folder), name)
        self.socket = DoorSocket(settings, self._new_line)
        self._calls: dict[asyncio.Task[None], Console | None] = {}
        self._keeping: asyncio.Task[None] | None = None

    async def start(self) -> None:
        await self.socket.keep_open()
        self._keeping = asyncio.create_task(self._keep_open())

    async def stop(self) -> None:
        """Give every call back to its door, which resumes any game from its journal."""
        if self._keeping:
            self._keeping.cancel()
            self._keeping = None
        self.socket.close()
        for task, console in self._calls.items():
            if console:
                console.end(_GIVEN_BACK)
            else:
                task.cancel()
        await see_out(self._calls, HANG_UP_SECONDS)

    async def _keep_open(self) -> None:
        while True:
            await asyncio.sleep(_KEEPING_SECONDS)
            await self.socket.keep_open()

    def _new_line(self) -> HandedLine:
        return HandedLine(partial(self._answer, self.socket.group))

    def _answer(self, group: int | None, line: HandedLine, kind: int, request: bytes) -> None:
        """Answer a door's request, unless its `group` has lost the right since it connected."""
        if self._keeping is None or not self.socket.admits(group):
            line.abort()
            return
        respond = self._give_notices if kind == handover.NOTICES else self._consider
        task = asyncio.create_task(respond(line, request))
        self._calls[task] = None
        task.add_done_callback(self._calls.pop)
        task.add_done_callback(lambda _: line.abort())

    async def _consider(self, line: HandedLine, request: bytes) -> None:
        try:
            caller, visit = self._admit(request)
            await self._host.newcomers_database.read(nodes.count)  # is it there?
        except (TrapdoorError, ValueError) as reason:
            log.warning("a door runs by itself: %s", clean_text(str(reason))[:500])
            return
        if await line.accept(self._host.settings.limits.input_rate, *socket_claim(caller) or ()):
            line.utf8, line.size = caller.utf8, caller.size or line.size
            line.terminal_name, line.claimed_rate = caller.terminal, caller.rate
            await self._carry(line, visit)

    async def _give_notices(self, line: HandedLine, request: bytes) -> None:
        columns, _, about_caller = request.partition(b"\0")
        try:
            caller, visit = self._admit(about_caller)
            lines = await self._host.database.read(notices_for, caller, visit, int(columns))
        except (TrapdoorError, ValueError) as reason:
            log.warning("`trapdoor notices` runs by itself: %s", clean_text(str(reason))[:500])
            return
        line.give_notices(lines, *socket_claim(caller) or ())

    def _admit(self, request: bytes) -> tuple[Caller, Visit]:
        identity, _, rest = request.partition(b"\0")
        if identity != self._identity:
            theirs, ours = os.fsdecode(identity), os.fsdecode(self._identity)
            raise Refused(f"it is {theirs}, and this server is {ours}")
        self._host.refresh()
        settings = self._host.settings
        if settings.board.database != self._database:
            raise Refused("`database` has changed since this server started")
        *words, terminal_ini, content = rest.split(b"\0", 6)
        game, tag, encoding, charset, path = map(os.fsdecode, words)
        encoding = encoding.lower() or ENCODINGS[0]
        if encoding not in ENCODINGS or (tag and not is_tag(tag)):
            raise Refused("its --encoding or --board will not do")
        if game:
            find_game(with_descent(self._host.games), game)
        caller = parse_dropfile(path, content, time.time(), encoding)
        caller = with_terminal(caller, terminal_ini, charset)
        return caller, caller.visit(tag, game, settings.board.prefer_name)

    async def _carry(self, line: HandedLine, visit: Visit) -> None:
        console, task = Console(line, self._host.clock), asyncio.current_task()
        assert task
        self._calls[task] = console
        line.on_signal = lambda: console.end(HUNG_UP)
        if line.signalled:
            console.end(HUNG_UP)
        elif visit.ansi:
            console.choose.ask_terminal()
        try:
            await node.answer(self._switchboard, console, visit, line.tell_node)
        finally:
            if console.ending is not _GIVEN_BACK:
                line.say_it_is_over()
        if console.ending is not _GIVEN_BACK:
            await self._part(line, console)

    async def _part(self, line: HandedLine, console: Console) -> None:
        try:
            # A board may show who is on, or a bulletin, as soon as the door exits.
            with suppress(Unavailable, TimeoutError):
                async with asyncio.timeout(_RECORDING_SECONDS):
                    await self._host.database.read(nodes.count)  # after all that was posted
                    await self._switchboard.after_commit()
            if not line.signalled:
                await let_them_read(console)
        finally:
            await console.close()
