"""A caller who tries every action of every screen, and so needs no list of them.

It stands in for the wait at each screen. There it checks every page, and that each action answers
to its key, to a click and to a typed word. Then it takes an action that may still lead somewhere
new, or else goes back.
"""

import asyncio
import re
from collections import defaultdict
from functools import partial

from door import kit, ui
from door.calls.console import CallEnded
from door.terminal.controls import ARROWS
from door.ui.drawing import every_block
from door.ui.showing import Showing
from door.ui.speech import slash_word
from door.ui.table import click_key
from tests.calls.callers import PATIENCE
from tests.calls.displays.windows import SIZES
from tests.ui.faults import checked_page
from tests.wires import Wire

TYPED = "Walker the 3rd"  # it will do for a handle, a password and a line
_MOST_IDLE_STEPS = 100  # with nothing new. Going back from the Handle prompt never ends a call.
_BYTES = {
    "enter": "\r", "esc": "\x1b\0", "tab": "\t", "end": "\x1b[F", "home": "\x1b[H",
    "up": "\x1b[A", "down": "\x1b[B", "right": "\x1b[C", "left": "\x1b[D",
    "pgup": "\x1b[5~", "pgdn": "\x1b[6~",
}  # fmt: skip

_next_action = Showing.next_action


class Terminal(Wire):
    """A line in one display. It takes a touch screen's buttons, as a browser's does."""

    utf8 = takes_controls = True

    def __init__(self, display):
        super().__init__(replies=b"\x1b[24;%dR\x1b[1;3R" % SIZES[display][0])
        self.size, self.is_closed = SIZES[display], asyncio.Event()
        self.terminal_name = "dumb" if display == "plain" else "xterm"

    async def close(self):
        self.is_closed.set()

    def offer(self, controls):
        self.controls = controls

    def write(self, data):
        super().write(data)
        self.sent = self.sent[-4096:]


class Walker:
    def __init__(self, display):
        self.display, self.line = display, None
        self.faults, self.titles = set(), set()
        self.taken = set()  # every screen and action, as a pair
        self._done = defaultdict(set)  # for each screen, the actions that lead nowhere new
        self._last = {}  # for each screen, the action last taken and how many had been by then
        self._checked, self._idle_steps = set(), 0

    async def call(self, server, visit):
        """Call again and again, until a call finds nothing new."""
        taken = None
        self._done.clear()  # an action may lead this caller somewhere new
        while taken != len(self.taken):
            taken, self.line, self._idle_steps = len(self.taken), Terminal(self.display), 0
            server.answer(self.line, visit)
            async with asyncio.timeout(3 * PATIENCE):
                await self.line.is_closed.wait()

    async def next_action(self, showing):
        console = showing._call.console
        if console.line is not self.line:  # somebody else's call
            return await _next_action(showing)
        self._idle_steps += 1
        if console.ending or self._idle_steps > _MOST_IDLE_STEPS:
            console.hung_up()
            raise CallEnded
        if console.display != self.display:
            console.choose.display(self.display)
            return None
        name = name_of(showing.screen)
        self.titles.add(showing.screen.title)
        showing.show()
        choices = self.choices(showing)
        if (name, *choices) not in self._checked:
            self._checked.add((name, *choices))
            await self.check(showing)
        if name in self._last:
            key, taken = self._last.pop(name)
            if taken == len(self.taken):
                self._done[name].add(key)
        for key in choices:
            if key not in self._done[name]:
                if (name, key) not in self.taken:
                    self.taken.add((name, key))
                    self._idle_steps = 0
                self._last[name] = key, len(self.taken)
                return await self._take(showing, key)
        return await self._take(showing, "esc" if showing.place.field else "q")

    @property
    def _is_plain(self):
        return self.display == "plain"

    def _listed(self, showing):
        actions = showing.place.actions(self._is_plain)
        return [each for each in actions if each.listed and not each.key.startswith("ctrl-")]

    def choices(self, showing):
        """Its actions and, of a table, the entries that have keys and the first and last."""
        keys = [action.key for action in self._listed(showing)]
        if table := showing.place.table:
            last = len(table.entries) - 1
            keys += [
                click_key(n) for n, each in enumerate(table.entries) if each.key or n in (0, last)
            ]
        return [key for key in keys if key not in ("q", "esc")]

    async def _take(self, showing, key):
        if field := showing.place.field:
            field.field.text = TYPED if key == "enter" else ""
        if key.startswith("#"):
            return ui.Action(key, "", partial(showing.place.open, int(key[1:]) - 1))
        return next(each for each in showing.place.actions(self._is_plain) if each.key == key)

    # Checking one screen

    async def check(self, showing):
        """Each of its pages, and then back to where it was."""
        place = showing.place
        was = place.page, place.chosen
        while True:
            if self._is_plain:
                await self._check_words(showing)
            else:
                await self._check_keys_and_clicks(showing)
            if place.page + 1 < place.pages:
                place.page += 1
            elif (
                place.table
                and not self._is_plain
                and place.in_sight.stop < len(place.table.entries)
            ):
                place.chosen = place.in_sight.stop
            else:
                break
            showing.show()
        place.page, place.chosen = was
        showing.show()

    async def _check_keys_and_clicks(self, showing):
        page, faults = checked_page(showing, self.line.receiver.cells)
        self.faults.update(faults)
        rows = [*map(kit.plain, ui.padded(page.rows, kit.HEIGHT)), f" {page.keys}"]
        buttons = {button.key: button.label for button in self.line.controls.buttons}
        table = showing.place.table
        entry_keys = [entry.key for entry in table.entries] if table else []
        for action in self._listed(showing):
            await self._expect(showing, action, "its key", _BYTES.get(action.key, action.key))
            if buttons.get(action.key) != ARROWS.get(action.key, action.label):
                self._fault(showing, action, "a button")
            keys = [action.key]
            if action.key in entry_keys:
                if (entry := entry_keys.index(action.key)) not in showing.place.in_sight:
                    continue  # it is checked on its own page
                keys.append(click_key(entry))
            links = [
                link
                for link in page.links
                if link.key in keys and rows[link.y][link.x : link.x + link.cells].strip()
            ]
            if links:
                click = f"\x1b[<0;{links[0].x + 1};{links[0].y + 2}M"
                await self._expect(showing, action, "a click", click, keys)
            elif action.key not in ("up", "down"):  # a click on an entry does their work
                self._fault(showing, action, "a click")

    async def _check_words(self, showing):
        said = " ".join(showing.narration().status)
        for action in self._listed(showing):
            if showing.place.field:
                if action.note:
                    await self._expect(showing, action, "its word", f"{slash_word(action)}\r")
                continue
            if action.label not in said:
                self._fault(showing, action, "ear, as it is never said")
            await self._expect(showing, action, "its label", f"{action.label}\r")
            if key := action.typed_key:
                await self._expect(
                    showing, action, "its key", "\r" if key == "enter" else f"{key}\r"
                )

    async def _expect(self, showing, action, way, typed, keys=()):
        """What is typed must choose the action, which is not then run."""
        console, field = self.line.receiver, showing.place.field
        if field:
            field.field.text = TYPED if action.key == "enter" else ""
        console.received(typed.encode())
        # If nothing was chosen, these end the wait.
        console.events.append(kit.Click(0, 0, 0))
        console.received(b"xyzzy\r" if self._is_plain else b"")
        chosen = await _next_action(showing)
        console.events.clear()
        if chosen is None or chosen.key not in (action.key, *keys):
            self._fault(showing, action, way)

    def _fault(self, showing, action, way):
        self.faults.add(f"{name_of(showing.screen)}: {action.label} cannot be reached by {way}")


def name_of(screen):
    """What stays the same each time that a screen is shown."""
    blocks = list(every_block(screen.blocks))
    said = [line for block in blocks for line in block.say()]
    field = next((block.label for block in blocks if isinstance(block, ui.Field)), "")
    opening = " ".join(said[-1].split()[:2]) if screen.dialog or field else ""
    game = screen.game.name if screen.game else ""
    return re.sub(r"[\d:]", "", " ".join([game, screen.title.split(":")[0], opening, field]))
