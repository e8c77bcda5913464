"""All that a running game writes to the database."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from door import kit
from door.base.endings import Cause
from door.base.errors import Refused, Unavailable
from door.calls import recovering
from door.calls.call import Call
from door.calls.running.journal import JournalWriter
from door.store.db.errors import Impossible
from door.store.journals import holding, journals, tails
from door.store.journals.ending import Ended, LastRequests
from door.store.journals.journals import Batch
from door.store.plays.game_requests import PlayContext

OUTAGE_SECONDS = 60.0  # then the caller is let go, and the game waits as after a stop
_RETRY_SECONDS = 0.5
_SAVE_SECONDS = 1.0
_WAITING = "The board's records cannot be reached. Your game waits, and will go on."


class Ledger:
    context: PlayContext

    def __init__(self, call: Call, context: PlayContext, journal: JournalWriter) -> None:
        self._call, self._database, self._journal = call, call.database, journal
        self.waited = False  # the last commit had to wait for the database
        self._unconfirmed: tuple[Batch, Sequence[kit.Request]] | None = None
        self._unsaved: kit.Save | None = None
        self._saving: asyncio.TimerHandle | None = None
        self._follow(context)
        if journal.stored:
            self._mark_outage(False)

    def see_table(self) -> None:
        """Note the table's latest version, which the game is being shown and will move on."""
        self.context = replace(self.context, table=self._call.table)

    def save_soon(self, save: kit.Save) -> None:
        self._unsaved = save
        loop = asyncio.get_running_loop()
        self._saving = self._saving or loop.call_later(_SAVE_SECONDS, self._save)

    async def commit(self, line: bytes, requests: Sequence[kit.Request]) -> bool:
        """Store an event's line with its requests. False means that another's move came first."""
        self._save()
        batch = self._journal.batch_ending_in(line)
        self._unconfirmed = (batch, requests)
        try:
            context, granted = await self._commit_despite_outage(batch, requests)
        except Refused:
            self._unconfirmed = None
            raise
        self._unconfirmed = None
        self._journal.committed(batch)
        if context.too_fast != self.context.too_fast:
            self._call.console.notify(_too_fast_notice(context, batch.whole))
        self._follow(context)
        if context.table:
            self._call.host.table_moved(context.table)
        return granted

    async def leave(self, cause: Cause, last: LastRequests) -> None:
        """The game has heard `Left`. The store keeps it for its player, or ends it."""
        self._save()
        with suppress(Refused):  # a newer call has it
            await self._call.write(holding.leave, self._journal.take(), cause, last)
        self._close()
        tails.remove(self._call.host.settings, self._journal.id, self._call.node)

    def finish(self, again: bool) -> None:
        """Close the journal of a game that asked to end, or to start `again`."""
        self._save()
        # Closing it scores any play that is still open. Otherwise the next game need not wait.
        can_wait = again and self.context.play is None
        database = self._database.apart() if can_wait else self._database
        if self._journal.stored:
            database.post(holding.finish, self._journal.take())
        self._close()

    def cut_off(self, cause: Cause) -> None:
        """Let go of a game that cannot be sent `Left`. It is scored from its journal."""
        self._save()
        journal, database = self._journal, self._database
        if cause is Cause.OUTAGE:
            self._mark_outage(True)
        if self._unconfirmed and (self.context.play or self.context.table):
            # The wait has told the caller that this move mattered, so they cannot take it back.
            database.post(holding.commit, self.context, *self._unconfirmed)
        elif journal.stored and not self._unconfirmed:
            database.post(journals.append, journal.take())
        database.post(holding.cut_off, journal.id, self._call.node, cause)
        self._close()

    async def end_now(self, cause: Cause) -> Ended | None:
        """Cut the game off and end it, for a cause after which no game waits."""
        self._unconfirmed = None
        self.cut_off(cause)
        with suppress(Unavailable):  # it will be ended when the database is back
            return await recovering.score_and_end(self._call.host, self._journal.id)
        return None

    async def _commit_despite_outage(
        self, batch: Batch, requests: Sequence[kit.Request]
    ) -> tuple[PlayContext, bool]:
        console, loop = self._call.console, asyncio.get_running_loop()
        self.waited, give_up_at = False, loop.time() + OUTAGE_SECONDS
        while True:
            try:
                answer = await self._call.write(holding.commit, self.context, batch, requests)
                break
            except Unavailable as outage:
                if isinstance(outage, Impossible) or loop.time() >= give_up_at or console.ending:
                    raise
            if not (self.waited and console.narrator):  # which would say it again each time
                console.notify(_WAITING)
            self.waited = True
            self._mark_outage(True)
            await asyncio.sleep(_RETRY_SECONDS)
        if self.waited:
            self._mark_outage(False)
            console.events.clear()  # they were typed at a screen that stood still
            console.notify("The records are back.")
        return answer

    def _mark_outage(self, marked: bool) -> None:
        tails.mark_outage(self._call.host.settings, self._journal.id, self._call.node, marked)

    def _close(self) -> None:
        self._call.table = None
        self._journal.close()

    def _follow(self, context: PlayContext) -> None:
        self.context = self._journal.context = context
        heard = self._call.table
        if context.table and (heard is None or heard.version < context.table.version):
            self._call.table = context.table

    def _save(self) -> None:
        if self._saving:
            self._saving.cancel()
        if self._unsaved:
            context = replace(self.context, table=None)
            topic = (context.node, context.game.name)
            journal = self._journal.id if self._journal.stored else None
            self._database.post_latest(topic, holding.save, context, journal, self._unsaved)
        self._unsaved = self._saving = None


def _too_fast_notice(context: PlayContext, was_checked: bool) -> str:
    why = "That was faster than hands can type" if was_checked else "That was too long to check"
    if context.choice.mode in ("room", "challenge"):
        return f"{why}, so it wins nothing."
    return f"{why}, so it enters no timed hall."
