"""One game: feeds it keys and time, paints it, and grants what it asks for.

A key that needs no database is handled and painted as it arrives, without waking the coroutine.
"""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress

from door import kit
from door.base.endings import Cause
from door.base.errors import Refused, Unavailable
from door.calls.call import Call, Detour
from door.calls.console import CallEnded
from door.calls.resuming import Resumption
from door.calls.running import states
from door.calls.running.events import EventSource
from door.calls.running.ghost import Ghost
from door.calls.running.journal import JournalWriter, heading_of
from door.calls.running.ledger import Ledger
from door.calls.running.screen import GameScreen
from door.calls.running.states import State
from door.catalog.guarded_play import GuardedPlay
from door.kit import Again, Exit, Feedback, Game, PutDown, Request, Save, ShowHall, Sound, Wake
from door.kit.checks import GameMistake
from door.store.journals.ending import Ended, LastRequests
from door.store.journals.entries import line_of
from door.store.plays import game_requests
from door.store.plays.game_requests import STORED, Choice, PlayContext
from door.store.rivals import challenges
from door.store.rivals.challenges import Challenge

log = logging.getLogger(__name__)

_BATCH = 32  # events at one turn, so that a paste cannot hold up other callers
_AT_ONCE = (Wake, Sound, Save)
_OUTAGE = "The board's records cannot be reached, so the game had to stop. When they are back,"


async def run_game(call: Call, game: Game, detour: Detour, choice: Choice) -> bool:
    """Play until the game ends. True means that it asked to start again."""
    host = call.host
    host.refresh()
    content, digest = await host.content(game), host.content_digest(game)
    context = PlayContext(
        game=game, node=call.node, process=host.process, level=call.visit.level, choice=choice
    )
    opening = await call.read(game_requests.open_game, context)
    table, challenge = opening.context.table, await _challenge_in(call, choice)
    start = kit.Start(
        seed=opening.seed,
        options=game.options() if opening.default_rules else host.settings.options(game),
        name=call.player.name,
        guest=call.player.guest,
        progress=opening.progress,
        content=content,
        games_left=opening.games_left,
        daily=choice.daily,
        table=table.seen_by(call.player.id) if table else None,
        next_make_up=opening.next_make_up,
        mode=choice.mode,
        setup=choice.setup,
        again=choice.again,
        first_room=opening.first_room,
        secret=opening.secret,
    )
    context, at = opening.context, call.console.now()
    heading = heading_of(context, start, digest, at)
    try:
        guarded = GuardedPlay(game, start)
    except GameMistake as mistake:
        raise _apology(game, mistake, None) from None
    journal = JournalWriter(call, guarded, at, heading)
    runner = _Runner(call, context, guarded, journal, table.version if table else 0, at, detour)
    return await runner.run(kit.Opened(at), challenge=challenge)


async def run_resumed(call: Call, resumption: Resumption, detour: Detour) -> bool:
    """Play on from where a journal ends. True means that the game asked to start again."""
    context, rebuilt = resumption.context, resumption.rebuilt
    challenge = await _challenge_in(call, context.choice)
    at, guarded = max(call.console.now(), resumption.dropped_at), rebuilt.guarded
    journal = JournalWriter(
        call, guarded, rebuilt.at, id=resumption.journal, length=resumption.length
    )
    runner = _Runner(call, context, guarded, journal, rebuilt.table_version, at, detour)
    if context.game.pauses:
        resumed = kit.Resumed(at, resumption.dropped_at, resumption.free_pause)
        return await runner.run(resumed, challenge=challenge)
    if rebuilt.wake_at is not None and rebuilt.wake_at <= at:
        return await runner.run(kit.Tick(at), challenge=challenge)
    return await runner.run(None, rebuilt.wake_at, challenge)


async def _challenge_in(call: Call, choice: Choice) -> Challenge | None:
    if choice.challenge is None:
        return None
    try:
        return await call.read(challenges.get, choice.challenge, call.player.id)
    except Unavailable:  # a resumed game is already in hand, and is better with no ghost than lost
        return None


def _apology(game: Game, mistake: GameMistake, ended: Ended | None) -> Refused:
    log.error("%s made a mistake: %s", game.name, mistake, exc_info=mistake.__cause__)
    told = f"Sorry, {game.title} went wrong and had to stop. The log tells the sysop why."
    return Refused(f"{told} {ended.sentence}" if ended else told)


class _Runner:
    def __init__(
        self,
        call: Call,
        context: PlayContext,
        guarded: GuardedPlay,
        journal: JournalWriter,
        table_version: int,
        at: int,
        detour: Detour,
    ) -> None:
        self._call, self._console, self._guarded, self._detour = call, call.console, guarded, detour
        self._state = State.OPENING
        self._screen = GameScreen(call, guarded)
        self._events = EventSource(call, self._screen, table_version, at)
        self._ledger = Ledger(call, context, journal)
        self._journal = journal
        self._asked: Sequence[Request] = ()  # while GRANTING
        self._asking_line = b""  # the journal's line for the event that asked
        self._failure: Exception | None = None  # from a key handled outside the coroutine

    async def run(
        self,
        first: kit.Event | None,
        wake_at: int | None = None,
        challenge: Challenge | None = None,
    ) -> bool:
        """Play the game, and tell the ledger the cause of anything that cuts it off."""
        ledger = self._ledger
        try:
            return await self._play(first, wake_at, challenge)
        except CallEnded:
            raise
        except asyncio.CancelledError:
            ledger.cut_off(Cause.STOP)
            raise
        except Unavailable:
            ledger.cut_off(Cause.OUTAGE)
            if self._console.ending:
                raise CallEnded from None
            raise Refused(f"{_OUTAGE} you can resume it or hear how it ended.") from None
        except Refused:
            await ledger.end_now(Cause.QUIT)
            raise
        except GameMistake as mistake:
            raise _apology(self._guarded.game, mistake, await ledger.end_now(Cause.CRASH)) from None
        except Exception:
            await ledger.end_now(Cause.CRASH)
            raise

    async def _play(
        self, first: kit.Event | None, wake_at: int | None, challenge: Challenge | None
    ) -> bool:
        ghost = challenge and Ghost(self._console, self._guarded, challenge)
        again = False
        try:
            self._screen.enter(self._ledger.context)
            self._screen.follow(self._ledger.context, self._events.at)
            self._go(State.PLAYING)
            self._events.set_alarm(wake_at)
            if first:
                self._handle(first)
            again = await self._until_it_ends()
            return again
        except CallEnded:
            assert self._console.ending
            await self._leave(self._console.ending.cause)
            raise
        finally:
            if states.TRANSITIONS[self._state]:
                self._go(State.CUT_OFF)
            self._console.input.listener = self._failure = None
            self._events.set_alarm(None)
            self._screen.leave()
            if ghost:
                ghost.leave()
            if self._state is State.FINISHED:
                self._ledger.finish(again)

    def _go(self, to: State) -> None:
        self._state = states.step(self._state, to)

    async def _until_it_ends(self) -> bool:
        console = self._console
        while True:
            if self._failure:
                raise self._failure
            if self._state is State.GRANTING:
                ending = await self._grant()
                if isinstance(ending, PutDown) and self._has_a_room_open:
                    await self._leave(Cause.PUT_DOWN)
                    return False
                if ending:
                    self._go(State.FINISHED)
                    return isinstance(ending, Again)
                self._go(State.PLAYING)
                self._resume_after_outage()
            elif not self._pump():
                console.input.listener = self._on_nudge
                await console.wait()
            elif not self._asked:
                if console.ending and not console.events:
                    raise CallEnded
                await asyncio.sleep(0)

    @property
    def _has_a_room_open(self) -> bool:
        context = self._ledger.context
        return context.play is not None and context.choice.mode == "room"

    def _resume_after_outage(self) -> None:
        waited, self._ledger.waited = self._ledger.waited, False
        if waited and self._guarded.game.pauses:
            stopped_at = self._events.at
            self._events.set_alarm(None)
            self._handle(kit.Resumed(self._events.next_time(), stopped_at, free=True))

    def _on_nudge(self, key: kit.Key | None) -> None:
        try:
            if key and self._events.lets_through(key):
                self._handle(key)
                if not self._asked:
                    self._screen.draw(key.at)
                    return
            elif not self._pump():
                return
        except Exception as failure:
            self._failure = failure
        self._console.input.listener = None
        self._console.nudge()

    def _pump(self) -> bool:
        """Feed the game what is waiting, and paint it. True means that there is more to do."""
        events = self._events
        for _ in range(_BATCH):
            event = events.next()
            if event is None:
                self._screen.draw(events.at)
                return self._console.ending is not None or bool(self._console.events)
            self._handle(event)
            if self._asked:
                return True
        self._screen.draw(events.at)
        return True

    def _handle(self, event: kit.Event) -> None:
        if type(event) is kit.TableChanged:
            self._ledger.see_table()
        journal = self._journal
        line, journal.at = line_of(event, journal.at), event.at
        requests = self._guarded.handle(event)
        if not requests or all(isinstance(request, _AT_ONCE) for request in requests):
            journal.add(line)
            self._grant_at_once(requests)
        else:
            self._asked, self._asking_line = requests, line
            self._go(State.GRANTING)

    def _grant_at_once(self, requests: Sequence[Request]) -> None:
        for request in requests:
            match request:
                case Wake(at):
                    self._events.set_alarm(at)
                case Sound(tune):
                    self._console.sound(tune)
                case Save():
                    self._ledger.save_soon(request)

    async def _grant(self) -> Again | Exit | PutDown | None:
        requests, self._asked = self._asked, ()
        if not await self._commit(requests):
            return None
        self._grant_at_once([each for each in requests if not isinstance(each, STORED)])
        for request in requests:
            if isinstance(request, Again | Exit | PutDown):
                return request
            if isinstance(request, ShowHall | Feedback):
                self._screen.draw(self._events.at)
                await self._step_out(request)
        if self._ledger.context.table is None:
            # Before the next key, so that a replay has each play's last screen.
            self._screen.draw(self._events.at)
        return None

    async def _commit(self, requests: Sequence[Request]) -> bool:
        """Store what the game asked for. False means that another's move came first."""
        if not (stored := [each for each in requests if isinstance(each, STORED)]):
            self._journal.add(self._asking_line)
            return True
        granted = await self._ledger.commit(self._asking_line, stored)
        self._screen.follow(self._ledger.context, self._events.at)
        return granted

    async def _step_out(self, request: ShowHall | Feedback) -> None:
        self._go(State.AWAY)
        self._call.do(f"Playing {self._guarded.game.title}")
        self._console.choose.need_wide(False)
        with suppress(Unavailable):  # the game itself may well be over before it matters
            await self._detour(request)
        self._screen.enter(self._ledger.context)
        self._go(State.GRANTING)

    async def _leave(self, cause: Cause) -> None:
        """Send the game `Left`. That is not written to the journal, as the game may be resumed."""
        self._go(State.LEAVING)
        at, table = self._events.next_time(), self._ledger.context.table
        requests = self._guarded.handle(kit.Left(at))
        await self._ledger.leave(
            cause, LastRequests.of(at, table.version if table else 0, requests)
        )
        self._go(State.LET_GO)
