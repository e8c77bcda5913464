"""One game: feeds it keys and time, paints it, and grants what it asks for.

A key that needs no database is handled and painted as it arrives, without waking the coroutine.
"""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress

from msgspec.structs import replace

from door import kit
from door.base.errors import Refused, Unavailable
from door.calls.call import Call
from door.calls.console import CallEnded
from door.kit import Again, Exit, Feedback, Game, Request, Save, ShowHall, Sound, Wake
from door.replays.recorder import PlayRecorder
from door.store.plays import game_requests, plays, refund_markers
from door.store.plays.game_requests import PlayContext

Detour = Callable[[ShowHall | Feedback], Awaitable[None]]

_BATCH = 32  # events at one turn, so that a paste cannot hold up other callers
_SAVE_SECONDS = 1.0
_LEAD_IN = 700  # milliseconds of a replay for the screen before its first move
_AT_ONCE = (Wake, Sound, Save)
_STORED = (kit.Begin, kit.Record, kit.Move, kit.Report, Save)


async def run_game(
    call: Call, game: Game, detour: Detour, daily: bool = False, table: int | None = None
) -> bool:
    """Play until the game ends. True means that it asked to start again."""
    host = call.host
    host.refresh()
    content = await host.content(game)
    context = PlayContext(game=game, node=call.node, process=host.process, level=call.visit.level)
    opening = await call.read(game_requests.open_game, context, daily, table)
    start = kit.Start(
        seed=opening.seed,
        options=host.settings.options(game),
        name=call.player.name,
        progress=opening.progress,
        content=content,
        games_left=opening.games_left,
        daily=daily,
        table=opening.context.table.seen_by(call.player.id) if opening.context.table else None,
    )
    return await _Runner(call, opening.context, game.start(start), detour).run()


class _Runner:
    def __init__(self, call: Call, context: PlayContext, play: kit.Play, detour: Detour) -> None:
        self._call, self._console, self._database = call, call.console, call.host.database
        self._context, self._play, self._detour = context, play, detour
        self._at = call.console.now()
        self._pending: Sequence[Request] = ()  # asked for, and in need of the coroutine
        self._crash: Exception | None = None
        self._version = context.table.version if context.table else 0  # as the game last saw it
        self._wake_at: int | None = None
        self._alarm: asyncio.TimerHandle | None = None  # None once it has rung
        self._unsaved: Save | None = None
        self._saving: asyncio.TimerHandle | None = None
        self._drawn = False  # the console shows this game, and not a lobby screen
        self._tape: PlayRecorder | None = None
        self._taped: int | None = None  # the play

    async def run(self) -> bool:
        giving_back = True
        try:
            self._take_the_stage()
            self._follow(self._context)
            try:
                again = await self._until_it_ends()
            except CallEnded:
                assert self._console.ending
                await self._leave(self._console.ending.giving_back)
                giving_back = self._console.ending.giving_back
                raise
            giving_back = False
            return again
        finally:
            self._clear_up(giving_back)

    async def _until_it_ends(self) -> bool:
        console = self._console
        self._handle(kit.Opened(self._at))
        while True:
            if self._crash:
                raise self._crash
            if self._pending:
                if ending := await self._grant():
                    return isinstance(ending, Again)
            elif not self._pump():
                console.listener = self._on_nudge
                await console.wait()
            elif console.ending and not console.events and not self._pending:
                raise CallEnded
            elif not self._pending:
                await asyncio.sleep(0)

    def _on_nudge(self) -> None:
        try:
            if not self._pump():
                return
        except Exception as crash:
            self._crash = crash
        self._console.listener = None
        self._console.nudge()

    def _pump(self) -> bool:
        """Feed the game what is waiting, and paint it. True means that there is more to do."""
        for _ in range(_BATCH):
            event = self._next_event()
            if event is None:
                self._draw()
                return self._console.ending is not None
            self._handle(event)
            if self._pending:
                return True
        self._draw()
        return True

    def _next_event(self) -> kit.Event | None:
        events, table = self._console.events, self._call.table
        if table is not None and table.version != self._version:
            self._version = table.version
            self._context = replace(self._context, table=table)
            return kit.TableChanged(self._next_time(), table.seen_by(self._call.player.id))
        rung = self._alarm is None and self._wake_at
        if rung and not (events and events[0].at < rung):
            self._wake_at, self._at = None, max(self._at, rung)
            return kit.Tick(self._next_time())
        if not events:
            return None
        event = events.popleft()
        if event.at < self._at:
            return replace(event, at=self._at)
        self._at = event.at
        return event

    def _next_time(self) -> int:
        """Now, unless that would make a waiting key later than it was."""
        events = self._console.events
        self._at = max(self._at, events[0].at if events else self._console.now())
        return self._at

    def _handle(self, event: kit.Event) -> None:
        if requests := self._play.handle(event):
            if all(isinstance(request, _AT_ONCE) for request in requests):
                self._grant_at_once(requests)
            else:
                self._pending = requests

    def _grant_at_once(self, requests: Sequence[Request]) -> None:
        for request in requests:
            match request:
                case Wake(at):
                    self._set_alarm(at)
                case Sound(tune):
                    self._console.sound(tune)
                case Save():
                    self._unsaved = request
                    loop = asyncio.get_running_loop()
                    self._saving = self._saving or loop.call_later(_SAVE_SECONDS, self._save)

    async def _grant(self) -> Again | Exit | None:
        requests, self._pending = self._pending, ()
        if not await self._commit(requests):
            return None
        self._grant_at_once([each for each in requests if not isinstance(each, _STORED)])
        for request in requests:
            if isinstance(request, Again | Exit):
                return request
            if isinstance(request, ShowHall | Feedback):
                self._draw()
                await self._step_out(request)
        if self._context.table is None:
            self._draw()  # before the next key, so that a replay has each play's last screen
        return None

    async def _commit(self, requests: Sequence[Request]) -> bool:
        if not (stored := [each for each in requests if isinstance(each, _STORED)]):
            return True
        self._save()
        context, granted = await self._call.write(game_requests.commit, self._context, stored)
        self._follow(context)
        return granted

    def _follow(self, context: PlayContext) -> None:
        self._context, heard = context, self._call.table
        self._call.play = context.play
        if context.table and (heard is None or heard.version < context.table.version):
            self._call.table = context.table
        if context.latest and context.latest != self._taped:
            self._end_tape()
            self._taped, self._tape = context.latest, PlayRecorder(self._database, context.latest)
            if self._drawn:
                self._tape.add(self._at - _LEAD_IN, self._console.shown)

    def _draw(self) -> None:
        page, self._drawn = self._play.draw(), True
        self._call.show(page, self._context.game)
        if self._tape:
            self._tape.add(self._at, page)
            if self._context.play is None:
                self._end_tape()

    def _end_tape(self) -> None:
        if self._tape:
            self._tape.store()
        self._tape = None

    def _set_alarm(self, at: int | None) -> None:
        if self._alarm:
            self._alarm.cancel()
        self._wake_at, self._alarm = at, None
        if at is not None:
            seconds = (at - self._console.now()) / 1000
            self._alarm = asyncio.get_running_loop().call_later(seconds, self._ring)

    def _ring(self) -> None:
        self._alarm = None
        if self._console.listener:
            self._console.nudge()

    def _save(self) -> None:
        if self._saving:
            self._saving.cancel()
        if self._unsaved:
            context = replace(self._context, table=None)
            topic = (context.node, context.game.name)
            self._database.post_latest(topic, game_requests.commit, context, [self._unsaved])
        self._unsaved = self._saving = None

    def _take_the_stage(self) -> None:
        game, daily = self._context.game, self._context.daily_of is not None
        # The lobby's last page stays on the console until the first draw, and is for nobody else.
        self._console.page = replace(self._console.page, private=True)
        self._call.do(f"Playing {game.title}{' (daily)' * daily}", "" if daily else game.name)

    async def _step_out(self, request: ShowHall | Feedback) -> None:
        self._call.do(f"Playing {self._context.game.title}")
        with suppress(Unavailable):  # the game itself may well be over before it matters
            await self._detour(request)
        self._take_the_stage()
        self._drawn = False

    async def _leave(self, giving_back: bool) -> None:
        requests = self._play.handle(kit.Left(self._next_time()))
        if giving_back:
            requests = [each for each in requests if isinstance(each, Save)]
        with suppress(Refused):
            await self._commit(requests)

    def _clear_up(self, giving_back: bool) -> None:
        self._console.listener = self._call.table = self._call.play = self._crash = None
        self._call.do("In the lobby")
        self._set_alarm(None)
        self._save()
        self._end_tape()
        if (play := self._context.play) and self._context.table is None:
            if giving_back:
                refund_markers.make(self._call.host.settings, self._context.process, play)
                self._database.post(plays.give_back, play)
            else:
                self._database.post(plays.record, play, plays.UNFINISHED)
