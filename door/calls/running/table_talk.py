"""Talk at a shared table. The game runs on meanwhile, and hears none of it."""

import asyncio
from collections.abc import Coroutine
from contextlib import suppress

from msgspec.structs import replace

from door import kit
from door.base.errors import Refused, Unavailable
from door.calls.call import Call
from door.kit import Button, Game, Page, Row, TextField, ink
from door.store.talk import hearing, saying
from door.store.talk.hearing import Remark
from door.terminal.controls import buttons_for

COMMAND = "/say"  # in plain text, where any other line may be an answer
_KEPT = 4
_KEYS = "[Enter] Say it  [Esc] Back"


class TableTalk:
    def __init__(self, call: Call, game: Game) -> None:
        self._call, self._game = call, game
        self._table: int | None = None  # while the caller sits at one with somebody else
        self._said: list[Remark] = []
        self._field: TextField | None = None  # while they type
        self._errands: set[asyncio.Task[object]] = set()

    @property
    def is_on_offer(self) -> bool:
        return self._table is not None

    @property
    def is_open(self) -> bool:
        return self._field is not None

    def follow_table(self) -> None:
        call, table = self._call, self._call.table
        seated = table and table.seat_of(call.player.id) is not None and len(table.players) > 1
        now = table.id if table and seated and call.host.settings.talk.enabled else None
        if now != self._table:
            self._table, self._field, self._said = now, None, []
            call.table_talk = self if now else None
            if now:
                self._start(self._catch_up(now))

    def leave(self) -> None:
        self._table = self._call.table_talk = None

    def takes(self, event: kit.Key | kit.Click | kit.Command | None) -> bool:
        if self._table is None or event is None:
            return False
        if isinstance(event, kit.Command):
            word, _, text = event.text.strip().partition(" ")
            if word.lower() != COMMAND:
                return False
            if narrator := self._call.console.narrator:
                narrator.unanswered = False  # or the game's last reply would be said again
            self._start(self._say(self._table, text.strip()))
        elif self._field is None:
            if not (isinstance(event, kit.Key) and event.name == self._game.talk_key):
                return False
            self._field = TextField(saying.LINE_LIMIT)
        elif isinstance(event, kit.Key):
            self._type(self._table, self._field, event.name)
        return True

    def shown_on(self, page: Page, cells: int) -> Page:
        """Put the box over the page's top rows, leaving the rest of the game in sight."""
        if self._field is None:
            return self._with_offer(page, cells)
        lines = [row for each in self._said for row in _rows_of(each, cells - 4)][-_KEPT:]
        lead = ink("Say: ", self._game.palette.highlight)
        room = cells - 4 - kit.width(lead)
        box = kit.box([*lines, lead + self._field.draw(room)], cells, kit.WHITE, "Table talk")
        cursor = (2 + kit.width(lead) + self._field.column(room), len(box) - 2)
        return Page([*box, *page.rows[len(box) :]], _KEYS, page.title, cursor)

    def _with_offer(self, page: Page, cells: int) -> Page:
        """Add Talk to the page's buttons, and to its key bar if there is room."""
        buttons = [*(page.buttons or buttons_for(page.keys)), Button("Talk", self._game.talk_key)]
        keys = f"{page.keys}  [{self._game.talk_key.capitalize()}] Talk"
        return replace(page, keys=keys if len(keys) <= cells - 2 else page.keys, buttons=buttons)

    def _type(self, table: int, field: TextField, key: str) -> None:
        if key in ("enter", "esc", self._game.talk_key):
            self._field = None
            if key == "enter" and field.text.strip():
                self._start(self._say(table, field.text))
        else:
            field.press(key)

    def read_again(self) -> None:
        """Read the talk afresh, as a line may have been removed or its writer silenced."""
        if self._table is not None:
            self._said = []
            self._start(self._read(self._table))

    def hear(self, remark: Remark) -> None:
        if remark.subject == self._table and remark not in self._said:
            self._said = [*self._said, remark][-_KEPT:]
            self._call.console.notify(f"{remark.name}: {remark.text}")
            self._call.console.nudge()

    async def _say(self, table: int, text: str) -> None:
        call = self._call
        try:
            await call.write(saying.at_table, call.player.id, table, text)
        except Refused as refusal:
            call.console.notify(str(refusal))
        except Unavailable:
            call.console.notify("That line could not be sent.")

    async def _read(self, table: int) -> list[Remark]:
        """Gives what has been said there, the newest first."""
        call, said = self._call, []
        with suppress(Unavailable):
            said = await call.read(hearing.about, call.player.id, hearing.TABLE, table, _KEPT)
        if table != self._table:
            return []
        self._said = sorted({*said, *self._said}, key=lambda each: each.id)[-_KEPT:]
        call.console.nudge()
        return said

    async def _catch_up(self, table: int) -> None:
        call, said = self._call, await self._read(table)
        if call.console.narrator and table == self._table:
            call.console.notify(f"To talk to the table, type {COMMAND} and your line.")
        if said and said[0].player != call.player.id:
            call.console.notify(f"{said[0].name}: {said[0].text}")

    def _start(self, errand: Coroutine[None, None, object]) -> None:
        """Do this in the background, so that no key waits for the database."""
        self._errands.add(task := asyncio.create_task(errand))
        task.add_done_callback(self._errands.discard)


def _rows_of(remark: Remark, cells: int) -> list[Row]:
    row = ink(f"{remark.name}: ", kit.LIGHT_CYAN) + ink(remark.text, kit.WHITE)
    return [row[at : at + 2 * cells] for at in range(0, len(row), 2 * cells)]
