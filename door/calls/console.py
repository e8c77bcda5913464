"""One caller's terminal on one line: keys come in, and framed pages go out."""

import asyncio
import textwrap
from collections import deque
from collections.abc import Callable
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from door.base.clock import SECOND, Clock
from door.kit import HEIGHT, WIDTH, Click, Key, Page, Palette, Row, showable
from door.lines.line import Line
from door.terminal import frame, probe
from door.terminal.keys import Decoder, Input, Mouse
from door.terminal.painter import BELL, Painter, music
from door.terminal.top_bar import TopBar

TYPE_AHEAD = 4096  # keys; more are dropped
_ESCAPE_SECONDS = 0.1  # a sequence can arrive in two packets 50 ms apart
_REPLY_TIME = 10 * SECOND  # after this, what looks like a reply to the probe is Shift+F3
_FLOOD_KEYS, _FLOOD_SECONDS = 1024, 0.002
_OWN_KEYS = frozenset(("ctrl-l", "ctrl-t", "ctrl-x"))


class Ending(Struct, frozen=True):
    reason: str  # for the log
    message: str = ""  # for the caller
    giving_back: bool = False  # it is not the caller's doing, so an open play is not spent


HUNG_UP = Ending("hung up")


class CallEnded(Exception):
    """The console's `ending` says why."""


class Console:
    __slots__ = (
        "_chosen_utf8",
        "_decoder",
        "_epoch",
        "_escape_timer",
        "_painter",
        "_stale",
        "_top",
        "_waiter",
        "clock",
        "ending",
        "events",
        "line",
        "listener",
        "on_switch",
        "opened_at",
        "page",
        "pressed_at",
        "probe",
        "rows",
    )

    def __init__(self, line: Line, clock: Clock) -> None:
        self.line, self.clock = line, clock
        self._epoch = clock.now() - clock.steady()
        self.opened_at = self.pressed_at = self.now()
        self.probe = probe.Probe()
        self.events: deque[Key | Click] = deque()
        self.ending: Ending | None = None
        self.listener: Callable[[], None] | None = None  # hears nudges, in place of `wait`
        self.on_switch: Callable[[str], None] | None = None  # hears Ctrl-T and Ctrl-X
        self.page = Page(())
        self.rows: list[Row] = []  # the page in its frame
        self._chosen_utf8: bool | None = None
        self._decoder = Decoder(bool(line.utf8))
        self._painter = Painter(bool(line.utf8))
        self._stale = False
        self._top = TopBar()
        self._waiter: asyncio.Future[None] | None = None
        self._escape_timer: asyncio.TimerHandle | None = None
        line.attach(self)

    def now(self) -> int:
        """The time, which keeps its pace through this call even if the machine's clock is set."""
        return self._epoch + self.clock.steady()

    # What the line tells us

    def received(self, data: bytes) -> None:
        if self._escape_timer is not None:
            self._escape_timer.cancel()
            self._escape_timer = None
        self._take(self._decoder.feed(data))
        if self._decoder.held:
            loop = asyncio.get_running_loop()
            self._escape_timer = loop.call_later(_ESCAPE_SECONDS, self._take_lone_escape)

    def drained(self) -> None:
        self.flush()

    def hung_up(self) -> None:
        """What was typed before the line dropped still counts."""
        self.ending = self.ending or HUNG_UP
        self.nudge()

    def _take_lone_escape(self) -> None:
        self._take(self._decoder.flush())

    def _take(self, inputs: list[Input]) -> None:
        if self.ending:
            return
        at, events = self._epoch + self.clock.steady(), self.events
        own: list[str] = []
        for item in inputs:
            if isinstance(item, str):
                self.pressed_at = at
                if item in _OWN_KEYS:
                    own.append(item)
                elif len(events) < TYPE_AHEAD:
                    events.append(Key(at, item))
            elif isinstance(item, Mouse):
                self.pressed_at = at
                if 0 <= item.x < WIDTH and 1 <= item.y <= HEIGHT and len(events) < TYPE_AHEAD:
                    events.append(Click(at, item.x, item.y - 1, item.right))
            else:
                self.probe.learn(item)
                self.choose_utf8(self._chosen_utf8)
                if not self.probe.pictures:
                    self._start_afresh()
        for key in set(own):
            for _ in range(2 - own.count(key) % 2):  # more would end the same, and take long
                self._press_own(key)
        self.nudge()
        if self._stale and not events:
            self.flush()

    def _press_own(self, key: str) -> None:
        if key == "ctrl-l":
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
        if self.events:
            # A paste takes turns with other callers, and a flood with the database's thread too.
            await asyncio.sleep(_FLOOD_SECONDS if len(self.events) > _FLOOD_KEYS else 0)
        elif not self.ending:
            await self.wait(seconds)
        if self.events:
            event = self.events.popleft()
            return event.name if isinstance(event, Key) else ""
        if self.ending:
            raise CallEnded
        return ""

    def end(self, ending: Ending) -> None:
        self.ending = self.ending or ending
        self.events.clear()
        self.nudge()

    # The terminal

    def ask_terminal(self) -> None:
        self._decoder.reports_due = probe.POSITIONS
        self.line.write(probe.QUESTIONS)

    async def hear_terminal(self, seconds: float) -> None:
        """Wait this long at most. Later replies still count, and keys are kept."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while self._decoder.reports_due and not self.ending:
                    await self.wait()

    @property
    def size(self) -> tuple[int, int] | None:
        return self.probe.size or self.line.size

    @property
    def utf8(self) -> bool:
        return self._decoder.utf8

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
            self._decoder.utf8 = utf8
            self._start_afresh()

    def _start_afresh(self) -> None:
        self._painter.reset(self.utf8, self.probe.pictures)
        self._stale = bool(self.rows)

    # Output

    def show(self, page: Page, palette: Palette, trail: tuple[str, ...]) -> None:
        """It is painted now, unless keys are waiting or the line is behind."""
        self._top.move(palette, trail, page.title)
        self.page = page
        self.rows = frame.framed(self._top.row, page.rows, frame.key_bar(palette, page.keys))
        self._stale = True
        if not self.events:
            self.flush()

    @property
    def shown(self) -> Page:
        """The page as it was handed over. A game's own rows may since have run ahead."""
        return replace(self.page, rows=self.rows[1:-1])

    def flush(self) -> None:
        if self._stale and not self.line.backed_up:
            self._stale = False
            page = self.page
            cursor = page.cursor and (page.cursor[0], page.cursor[1] + 1)
            mouse = page.mouse and self.probe.has_mouse(self.line.terminal_name)
            if data := self._painter.paint(self.rows, cursor, mouse):
                self.line.write(data)

    def sound(self, tune: str = "") -> None:
        if not self.line.backed_up:
            self.line.write(music(tune) if tune and self.probe.plays_music else BELL)

    def say(self, text: str, columns: int = WIDTH) -> None:
        """Plain lines under the last screen, for when the terminal may understand no more."""
        if self.rows:
            self.line.write(self._painter.finish())
            self.rows = []
            self._start_afresh()
        lines = [*textwrap.wrap(showable(text), columns), ""]
        self.line.write("\r\n".join(lines).encode("utf-8" if self.utf8 else "cp437", "replace"))

    async def close(self) -> None:
        self.listener = self.on_switch = None
        if self._escape_timer is not None:
            self._escape_timer.cancel()
            self._escape_timer = None
        self.flush()
        self.say(self.ending.message if self.ending else "")
        await self.line.close()

    # The top bar

    def set_status(self, *status: str) -> None:
        self._top.set_status(status)
        self._show_top()

    def notify(self, text: str) -> None:
        """Show this in the top bar for a few seconds, after any notice that is there now."""
        self._top.notify(text, self.now())
        self._show_top()

    def pass_time(self, now: int) -> None:
        self._top.pass_time(now)
        self._show_top()
        if self._decoder.reports_due and now > self.opened_at + _REPLY_TIME:
            self._decoder.reports_due = 0

    def _show_top(self) -> None:
        if self.rows and self.rows[0] != self._top.row:
            self.rows = [self._top.row, *self.rows[1:]]
            self._stale = True
            self.flush()
