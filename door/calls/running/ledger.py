"""All that a running game writes to the database."""

import asyncio
from collections.abc import Sequence

from msgspec.structs import replace

from door import kit
from door.calls.call import Call
from door.store.plays import game_requests, plays, refund_markers
from door.store.plays.game_requests import PlayContext

STORED = (kit.Begin, kit.Record, kit.Move, kit.Report, kit.Save)
_SAVE_SECONDS = 1.0


class Ledger:
    context: PlayContext

    def __init__(self, call: Call, context: PlayContext) -> None:
        self._call, self._database = call, call.host.database
        self._unsaved: kit.Save | None = None
        self._saving: asyncio.TimerHandle | None = None
        self._follow(context)

    def see_table(self) -> None:
        """The game is being shown the table's latest version, so its next move is on that."""
        self.context = replace(self.context, table=self._call.table)

    def save_soon(self, save: kit.Save) -> None:
        self._unsaved = save
        loop = asyncio.get_running_loop()
        self._saving = self._saving or loop.call_later(_SAVE_SECONDS, self._save)

    async def commit(self, requests: Sequence[kit.Request]) -> bool:
        """False means that another's move came first, and nothing was granted."""
        if not (stored := [each for each in requests if isinstance(each, STORED)]):
            return True
        self._save()
        context, granted = await self._call.write(game_requests.commit, self.context, stored)
        self._follow(context)
        return granted

    def close(self, giving_back: bool) -> None:
        self._call.table = self._call.play = None
        self._save()
        if (play := self.context.play) and self.context.table is None:
            if giving_back:
                refund_markers.make(self._call.host.settings, self.context.process, play)
                self._database.post(plays.give_back, play)
            else:
                self._database.post(plays.record, play, plays.UNFINISHED)

    def _follow(self, context: PlayContext) -> None:
        self.context = context
        heard, self._call.play = self._call.table, context.play
        if context.table and (heard is None or heard.version < context.table.version):
            self._call.table = context.table

    def _save(self) -> None:
        if self._saving:
            self._saving.cancel()
        if self._unsaved:
            context = replace(self.context, table=None)
            topic = (context.node, context.game.name)
            self._database.post_latest(topic, game_requests.commit, context, [self._unsaved])
        self._unsaved = self._saving = None
