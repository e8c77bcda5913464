"""One screen in front of one caller: showing it, and finding the action that they choose."""

import re
from contextlib import nullcontext
from functools import partial

from msgspec.structs import replace

from door.calls.call import Call
from door.kit import Click, Command, Key, Narration, Page, TextField
from door.terminal.narrator import HINT
from door.ui.actions import Action, for_key, for_word
from door.ui.page import dialog_page, full_page
from door.ui.place import Place
from door.ui.screen import Screen
from door.ui.speech import narration_of, slash_word
from door.ui.table import click_key

_ACTION_AND_NUMBER = re.compile(r"(\D+?) *(\d+)")


class Showing:
    def __init__(self, call: Call, screen: Screen) -> None:
        self._call, self.place = call, Place(screen)
        self.last_key = ""
        self._has_been_said = self._was_not_understood = False
        self._behind = call.draw_screen if screen.dialog else None
        self._last_page = call.console.output.picture.shown

    @property
    def screen(self) -> Screen:
        return self.place.screen

    def show(self) -> None:
        call, screen = self._call, self.screen
        field = self.place.field.field if self.place.field else None
        if call.console.display == "plain":
            narration = self.narration()
            place = (call.trail(screen.game), narration.prompt)
            call.console.output.narrate(narration, place, field, screen.hub)
        else:
            call.show(self.page(call.console.cells), screen.game, bool(field and field.masked))
        call.draw_screen = self.page

    def close(self) -> None:
        if self.screen.dialog:
            self._call.draw_screen = self._behind

    def page(self, cells: int) -> Page:
        if not self.screen.dialog:
            return full_page(self.place, cells)
        behind = self._behind(cells) if self._behind else self._last_page  # a game's
        return dialog_page(self.place, behind, cells)

    def narration(self) -> Narration:
        narration = narration_of(self.place)
        if not (self._has_been_said or self.screen.hub):
            # It is said whole, even if the screen before it had the same prompt and words.
            narration = replace(narration, reply=narration.status)
        elif self._was_not_understood:
            narration = replace(narration, reply=[HINT])
        self._has_been_said, self._was_not_understood = True, False
        return narration

    async def next_action(self) -> Action | None:
        """Show the screen until the caller chooses. None means that it may be out of date."""
        console, screen, table = self._call.console, self.screen, self.place.table
        # In plain text a list stays as it was read out, so that a number means the same entry.
        is_steady = console.display == "plain" and table and not table.has_keys
        view, seconds = (None, None) if is_steady else (screen.follows, screen.refresh)
        while True:
            self.show()
            with self._call.host.views.following(view, console) if view else nullcontext():
                event = await self._event(seconds)
            if isinstance(event, Command):
                field, self.last_key = self.place.field, ""
                if field:
                    return self._for_text(field.field, event.text)
                action = self._for_word(event.text.strip().lower())
                self._was_not_understood = action is None
                return action
            if isinstance(event, Key):
                self.last_key = event.name
                if action := self._for_key(event.name):
                    return action
            elif not is_steady:
                return None

    async def _event(self, seconds: float | None) -> Key | Click | Command | None:
        call = self._call
        if call.keys_ahead:
            return Key(call.console.now(), call.keys_ahead.pop(0))
        return await call.console.input.event(seconds)

    def _actions(self) -> list[Action]:
        return self.place.actions(self._call.console.display == "plain")

    def _for_key(self, key: str) -> Action | None:
        if field := self.place.field:
            return self._typed_into(field.field, key)
        return for_key(self._actions(), key.lower()) or self._for_number(key)

    def _typed_into(self, field: TextField, key: str) -> Action | None:
        """Give a key to a field. Enter waits for some text, and Tab works only before any."""
        console = self._call.console
        action = for_key(self._actions(), key) if len(key) > 1 else None
        if action is None and not field.press(key) and not console.events:
            console.sound()
        if (key == "enter" and not field.text.strip()) or (key == "tab" and field.text):
            return None
        return action

    def _for_text(self, field: TextField, line: str) -> Action | None:
        """Find the action for a line that was typed at a field in plain text."""
        word, actions = line.strip().lower(), self._actions()
        if not word:
            back = for_key(actions, "esc")
            return None if back and back.note else back  # one with a note must be typed by name
        for action in actions:
            if action.note and word == slash_word(action):
                return action
        field.text = line
        return for_key(actions, "enter")

    def _for_word(self, word: str) -> Action | None:
        """Match an action, an entry's number or name, or an action and number, as in "strike 3"."""
        place = self.place
        if action := for_word(self._actions(), word):
            return for_key(place.opened.actions if place.opened else (), action.key) or action
        entries = place.table.entries if place.table else ()
        by_name = [Action("", each.name, partial(place.open, n)) for n, each in enumerate(entries)]
        if action := self._for_number(word) or for_word(by_name, word):
            return action
        found = _ACTION_AND_NUMBER.fullmatch(word)
        if found and (number := self._entry_named(found[2])) is not None:
            return for_word(entries[number].actions, found[1])
        return None

    def _for_number(self, name: str) -> Action | None:
        entry = self._entry_named(name)
        return None if entry is None else Action(name, "", partial(self.place.open, entry))

    def _entry_named(self, name: str) -> int | None:
        """The place of the entry that a click or a number stands for."""
        if table := self.place.table:
            for entry in range(len(table.entries)):
                if name in (click_key(entry), table.number_of(entry)):
                    return entry
        return None
