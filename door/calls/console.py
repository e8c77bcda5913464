"""One caller's terminal on one line: keys come in, and framed pages go out."""

import asyncio
import textwrap
from collections import deque
from collections.abc import Callable, Hashable
from contextlib import suppress
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from door.base.clock import SECOND, Clock
from door.kit import (
    HEIGHT,
    WIDTH,
    Click,
    Command,
    Display,
    Key,
    Narration,
    Page,
    Palette,
    Row,
    TextField,
    showable,
)
from door.lines.line import Controls, Line
from door.terminal import controls, displays, frame, probe
from door.terminal.colours import Colouring
from door.terminal.keyboard import Keyboard
from door.terminal.keys import Attributes, Input, Mouse, Position
from door.terminal.painter import BELL, Painter, music
from door.terminal.top_bar import TopBar

if TYPE_CHECKING:
    from door.terminal.narrator import Narrator

TYPE_AHEAD = 4096  # keys; more are dropped
_CLOCK_JITTER = 2000
_REPLY_TIME = 10 * SECOND  # after this, what looks like a reply to the probe is Shift+F3
_FLOOD_KEYS, _FLOOD_SECONDS = 1024, 0.002
_OWN_KEYS = frozenset(("ctrl-l", "ctrl-t", "ctrl-x"))
_THROUGH_A_BOARD = ("door", "rlogin")
_UNWRAPPED = 9999
_NO_PAGE = Page((), private=True)


class Ending(Struct, frozen=True):
    reason: str  # for the log
    message: str = ""  # for the caller
    giving_back: bool = False  # it is not the caller's doing, so an open play is not spent
    redial: bool = False  # a line that can may call again by itself


HUNG_UP = Ending("hung up", redial=True)


class CallEnded(Exception):
    """The console's `ending` says why."""


class Console:
    __slots__ = (
        "_asked_at",
        "_chosen_utf8",
        "_drawn",
        "_epoch",
        "_keyboard",
        "_masked",
        "_offered",
        "_painter",
        "_stale",
        "_top",
        "_waiter",
        "_wide_only",
        "ansi",
        "cells",
        "chosen_display",
        "clock",
        "display",
        "ending",
        "events",
        "line",
        "listener",
        "narrator",
        "on_switch",
        "opened_at",
        "page",
        "pressed_at",
        "probe",
        "rows",
    )

    def __init__(self, line: Line, clock: Clock) -> None:
        self.line, self.clock = line, clock
        self.ansi = True  # unless the caller's board says that they have none
        self._epoch = clock.now() - clock.steady()
        self.opened_at = self.pressed_at = self.now()
        self.probe = probe.Probe()
        self.events: deque[Key | Click] = deque()
        self.ending: Ending | None = None
        self.listener: Callable[[], None] | None = None  # hears nudges, in place of `wait`
        self.on_switch: Callable[[str], None] | None = None  # hears Ctrl-T and Ctrl-X
        self.display: Display = "wide"
        self.cells = WIDTH  # of a page in this display
        self.chosen_display: Display | None = None
        self._wide_only = False  # a game with no narrow view is being played
        self.narrator: Narrator | None = None  # in plain text
        self.page = self._drawn = _NO_PAGE  # as others would see it, and as this caller does
        self._masked = False
        self._offered: Controls | None = None
        self._asked_at: int | None = None
        self.rows: list[Row] = []  # the page in its frame
        self._chosen_utf8: bool | None = None
        self._keyboard = Keyboard(bool(line.utf8), self._take)
        self._painter = Painter(bool(line.utf8))
        self._stale = False
        self._top = TopBar()
        self._waiter: asyncio.Future[None] | None = None
        self.settle_display()
        self._start_afresh()
        line.attach(self)

    def now(self) -> int:
        """The time, which keeps its pace through this call even if the machine's clock is set."""
        return self._epoch + self.clock.steady()

    def keep_running_time(self, clock_offset: int) -> None:
        """Go by the board's running time, as the deadlines of its tables do."""
        shift = self.clock.now() - clock_offset - self.now()
        if abs(shift) > _CLOCK_JITTER:
            self._epoch += shift
            self.opened_at += shift
            self.pressed_at += shift
            self.events.clear()

    # What the line tells us

    def received(self, data: bytes) -> None:
        self._keyboard.receive(data)

    def drained(self) -> None:
        self.flush()

    def resized(self) -> None:
        if self.line.size:
            self.probe.size = None  # it is out of date
        self.settle_display()
        self._start_afresh()
        self.nudge()
        self.flush()

    def hung_up(self) -> None:
        """What was typed before the line dropped still counts."""
        self.ending = self.ending or HUNG_UP
        self.nudge()

    def _take(self, inputs: list[Input]) -> None:
        if self.ending:
            return
        at, events = self._epoch + self.clock.steady(), self.events
        own: list[str] = []
        for item in inputs:
            if isinstance(item, Mouse):
                self.pressed_at = at
                x, y = item.x - self._painter.left, item.y - self._painter.top - 1
                if not (self.rows and 0 <= x < self.cells and 0 <= y <= HEIGHT):
                    continue
                if not (key := controls.key_clicked(self._drawn, x, y)):
                    if self._drawn.mouse and y < HEIGHT and len(events) < TYPE_AHEAD:
                        events.append(Click(at, x, y, item.right, self.shows_narrow_game))
                    continue
                item = key
            if isinstance(item, str):
                self.pressed_at = at
                if item in _OWN_KEYS:
                    own.append(item)
                elif len(events) < TYPE_AHEAD:
                    events.append(Key(at, item))
            else:
                self._learn(item, at)
        for key in set(own):
            for _ in range(2 - own.count(key) % 2):  # more would end the same, and take long
                self._press_own(key)
        self.nudge()
        if self._stale and not events:
            self.flush()

    def _learn(self, reply: Position | Attributes, at: int) -> None:
        if self._asked_at is not None:
            self._keyboard.fit_to((at - self._asked_at) / SECOND)
        self.probe.learn(reply)
        self.choose_utf8(self._chosen_utf8)
        self.settle_display()
        if not self.probe.pictures or self._margins() != (self._painter.left, self._painter.top):
            self._start_afresh()
        self._suit_terminal()

    def _press_own(self, key: str) -> None:
        if self.narrator and key != "ctrl-x":
            self.narrator.say_all()
            self.flush()
            return
        if key == "ctrl-l":
            if self.probe.size and not self._keyboard.reports_due:  # a resize may have gone untold
                self._asked_at = None
                self.ask_terminal()
            self._start_afresh()
            return
        if key == "ctrl-t":
            self.choose_utf8(not self.utf8)
        if self.on_switch:
            self.on_switch(key)

    # Waiting

    def nudge(self) -> None:
        """Something has changed: have whoever is waiting look again."""
        if self.listener is not None:
            self.listener()
        elif self._waiter is not None and not self._waiter.done():
            self._waiter.set_result(None)

    async def wait(self, seconds: float | None = None) -> None:
        """Until the next nudge, or for this long."""
        self.flush()
        loop = asyncio.get_running_loop()
        self._waiter = loop.create_future()
        timer = None if seconds is None else loop.call_later(seconds, self.nudge)
        try:
            await self._waiter
        finally:
            self._waiter = None
            if timer:
                timer.cancel()

    async def key(self, seconds: float | None = None) -> str:
        """The next key's name, or "" if the time passed or something else happened first."""
        event = await self.event(seconds)
        if isinstance(event, Command) and self.narrator:
            return self.narrator.key_for(event.text)
        return event.name if isinstance(event, Key) else ""

    async def event(self, seconds: float | None = None) -> Key | Click | Command | None:
        """In plain text it is a whole line, untrimmed."""
        while True:
            if self.events:
                # A paste takes turns with other callers, and a flood with the database's thread.
                await asyncio.sleep(_FLOOD_SECONDS if len(self.events) > _FLOOD_KEYS else 0)
            elif not self.ending:
                await self.wait(seconds)
            if not self.events:
                if self.ending:
                    raise CallEnded
                return None
            if event := self.heard(self.events.popleft()):
                return event

    def heard(self, event: Key | Click) -> Key | Click | Command | None:
        """What one of `events` comes to. In plain text, nothing until it ends a line."""
        if self.narrator is None:
            return event
        line = self.narrator.press(event.name) if isinstance(event, Key) else None
        if not self.events:
            self.flush()
        return None if line is None else Command(event.at, line)

    def end(self, ending: Ending) -> None:
        self.ending = self.ending or ending
        self.events.clear()
        self.nudge()

    # The terminal

    def ask_terminal(self) -> None:
        """Once, and never in plain text."""
        if self._asked_at is None and self.display != "plain":
            self._asked_at, self._keyboard.reports_due = self.now(), probe.POSITIONS
            self.line.write(probe.QUESTIONS)

    async def hear_terminal(self, seconds: float) -> None:
        """Wait this long at most. Later replies still count, and keys are kept."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while self._keyboard.reports_due and not self.ending:
                    await self.wait()

    @property
    def size(self) -> tuple[int, int] | None:
        return self.probe.size or self.line.size

    @property
    def utf8(self) -> bool:
        return self._keyboard.utf8

    @property
    def chosen_utf8(self) -> bool | None:
        return self._chosen_utf8

    def choose_utf8(self, choice: bool | None) -> None:
        """None leaves it to the line, or else to the probe."""
        self._chosen_utf8 = choice
        known = (choice, self.line.utf8, self.probe.utf8, False)
        utf8 = next(each for each in known if each is not None)
        utf8 |= self.line.way == "web"  # a browser has nothing else, whatever was chosen elsewhere
        if utf8 != self.utf8:
            self._keyboard.utf8 = utf8
            self._start_afresh()

    @property
    def kind(self) -> str:
        utf8 = self.probe.utf8 if self.line.utf8 is None else self.line.utf8
        return displays.kind_of_terminal(self.line.terminal_name, utf8, self.size)

    @property
    def suited_display(self) -> Display:
        named_plain = displays.has_plain_name(self.line.terminal_name) and self.probe.utf8 is None
        if named_plain or not self.ansi:
            return "plain"
        return "narrow" if displays.is_narrow(self.size) else "wide"

    def choose_display(self, choice: Display | None) -> None:
        """None leaves it to the terminal's size and name."""
        self.chosen_display = choice
        self.settle_display()
        self.ask_terminal()

    @property
    def can_widen(self) -> bool:
        return self.line.takes_controls or not displays.is_narrow(self.size)

    def need_wide(self, needed: bool) -> None:
        """Where the terminal cannot widen, the page is cut at its edge."""
        self._wide_only = needed
        self.settle_display()

    @property
    def shows_narrow_game(self) -> bool:
        return self.display == "narrow" and not self._wide_only

    def settle_display(self) -> None:
        """Change over if need be. Whoever is waiting must then show their screen again."""
        display = self.chosen_display or self.suited_display
        if display == "narrow" and self._wide_only and self.can_widen:
            display = "wide"
        if display != self.display:
            if display == "plain" and self.rows:
                self.line.write(self._painter.finish())
            self.display, self.cells = display, displays.CELLS[display]
            self.rows, self.narrator = [], None
            self._top.fit(self.cells)
            self._start_afresh()
        if display == "plain":
            from door.terminal.narrator import Narrator

            self.narrator = self.narrator or Narrator(WIDTH)
            self.narrator.columns = max(20, self.size[0] - 1) if self.size else WIDTH
            if self.line.takes_controls:  # a browser wraps for itself
                self.narrator.columns = _UNWRAPPED

    def _margins(self) -> tuple[int, int]:
        """A browser resizes its own terminal to suit the display."""
        return displays.margins(None if self.line.takes_controls else self.size, self.cells)

    def _start_afresh(self) -> None:
        self._painter.reset(self.utf8, self.probe.pictures)
        self._painter.left, self._painter.top = self._margins()
        self._suit_terminal()

    def _suit_terminal(self) -> None:
        name, keyboard = self.line.terminal_name, self._keyboard
        keyboard.deletes_with_7f = self.probe.deletes_with_7f(name)
        keyboard.may_be_utf8 = self.line.way in _THROUGH_A_BOARD and not self.probe.is_bbs_terminal
        self._painter.colour_for(Colouring.MODERN if self.utf8 else self.probe.colouring(name))
        self._stale = bool(self.rows)

    # Output

    def show(
        self, page: Page, palette: Palette, trail: tuple[str, ...], masked: bool = False
    ) -> None:
        """It is painted now, unless keys are waiting or the line is behind."""
        self._top.move(palette, trail, page.title)
        self.page = self._drawn = page
        self._masked = masked
        rows, cells = page.rows, self.cells
        if cells != WIDTH:
            rows = [row[: 2 * cells] for row in rows]
        self.rows = frame.framed(self._top.row, rows, frame.key_bar(palette, page.keys, cells))
        self._stale = True
        if not self.events:
            self.flush()

    def narrate(
        self,
        narration: Narration,
        place: Hashable,
        field: TextField | None = None,
        hub: bool = False,
    ) -> None:
        """The plain display's `show`."""
        assert self.narrator
        self.page = _NO_PAGE
        self.narrator.narrate(narration, place, field, hub)
        self.flush()

    def show_to_others(self, page: Page) -> None:
        """Watchers and replays get this wide page in place of what has just been shown."""
        self.page = replace(page, rows=list(page.rows))

    @property
    def shown(self) -> Page:
        """The page as it was handed over. A game's own rows may since have run ahead."""
        return replace(self.page, rows=self.rows[1:-1]) if self.page is self._drawn else self.page

    def flush(self) -> None:
        if self.line.backed_up:
            return
        if self.narrator:
            data = self.narrator.output()
        elif self._stale:
            self._stale = False
            page = self._drawn
            cursor = page.cursor and (page.cursor[0], page.cursor[1] + 1)
            mouse = self.probe.has_mouse(self.line.terminal_name)
            data = self._painter.paint(self.rows, cursor, mouse, getattr(page, "ice", False))
        else:
            return
        if self.line.takes_controls and (offered := self._controls()) != self._offered:
            self._offered = offered
            self.line.offer(offered)
        if data:
            self.line.write(data)

    def _controls(self) -> Controls:
        if self.narrator:
            masked = self.narrator.field is not None and self.narrator.field.masked
            return Controls("plain", (), True, masked, self.narrator.narration.prompt)
        page = self._drawn
        buttons = tuple(page.buttons) or controls.buttons_for(page.keys)
        return Controls(self.display, buttons, page.cursor is not None, self._masked)

    def sound(self, tune: str = "") -> None:
        musical = tune and self.probe.plays_music and not self.narrator
        if not self.line.backed_up:
            self.line.write(music(tune) if musical else BELL)

    def say(self, text: str) -> None:
        """Plain lines under the last screen, for when the terminal may understand no more."""
        if self.narrator:
            self.narrator.unanswered = False
            self.narrator.say([text] if text else [], prompt=False)
            self.line.write(self.narrator.output())
            return
        if self.rows:
            self.line.write(self._painter.finish())
            self.rows = []
            self._start_afresh()
        columns = min(WIDTH, max(20, self.size[0] - 1)) if self.size else WIDTH
        lines = [*textwrap.wrap(showable(text), columns), ""]
        self.line.write("\r\n".join(lines).encode("utf-8" if self.utf8 else "cp437", "replace"))

    async def close(self) -> None:
        self.listener = self.on_switch = None
        self._keyboard.close()
        self.flush()
        self.say(self.ending.message if self.ending else "")
        await self.line.close()

    # The top bar

    def set_status(self, *status: str) -> None:
        self._top.set_status(status)
        self._show_top()

    def notify(self, text: str) -> None:
        """Show this in the top bar for a few seconds, after any notice that is there now."""
        if self.narrator:
            self.narrator.say([text])
            self.flush()
        else:
            self._top.notify(text, self.now())
            self._show_top()

    def pass_time(self, now: int) -> None:
        self._top.pass_time(now)
        self._show_top()
        if self._keyboard.reports_due and now > (self._asked_at or 0) + _REPLY_TIME:
            self._keyboard.reports_due = 0

    def _show_top(self) -> None:
        if self.rows and self.rows[0] != self._top.row:
            self.rows = [self._top.row, *self.rows[1:]]
            self._stale = True
            self.flush()
