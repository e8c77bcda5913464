"""One caller's terminal on one line: keys come in, and framed pages go out.

The console hears the line and keeps the call's time. It leaves the rest to its parts: `input`,
`output`, `probing`, `choose` and `top_bar`.
"""

from collections import deque
from collections.abc import Callable

from door.base.clock import Clock
from door.calls.console.choosing import Choosing
from door.calls.console.input import CRASHED, HUNG_UP, CallEnded, Ending, Input
from door.calls.console.output import Output
from door.calls.console.probing import Probing
from door.calls.console.traits import TerminalTraits
from door.kit import Click, Display, Key
from door.lines.line import Line
from door.terminal import keys
from door.terminal.keyboard import Keyboard
from door.terminal.narrator import Narrator

__all__ = ["CRASHED", "HUNG_UP", "CallEnded", "Console", "Ending"]

_CLOCK_JITTER = 2000
_OWN_KEYS = ("ctrl-l", "ctrl-t", "ctrl-x")


class Console:
    __slots__ = (
        "_epoch", "_keyboard", "choose", "clock", "events", "input", "line", "on_switch",
        "opened_at", "output", "pressed_at", "probing", "top_bar", "traits",
    )  # fmt: skip

    def __init__(self, line: Line, clock: Clock) -> None:
        self.line, self.clock = line, clock
        self._epoch = clock.now() - clock.steady()
        self.opened_at = self.pressed_at = self.now()
        self.on_switch: Callable[[str], None] | None = None  # hears Ctrl-T and Ctrl-X
        self.events: deque[Key | Click] = deque()  # pressed, and not yet taken
        self.traits = TerminalTraits(line)
        self._keyboard = Keyboard(self.traits.utf8, self._take)
        self.output = Output(line, self.traits, self.events, clock)
        self.top_bar = self.output.top_bar
        self.input = Input(self.events, self.output)
        self.probing = Probing(line, self._keyboard, self.input, self.output, self.traits, self.now)
        self.choose = Choosing(self.traits, self._keyboard, self.output, self.probing)
        self.choose.settle()
        self.output.picture.start_afresh()
        line.attach(self)

    # The call's time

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

    def pass_time(self, now: int) -> None:
        self.top_bar.pass_time(now)
        self.probing.pass_time(now)

    # What the line tells us

    def received(self, data: bytes) -> None:
        keyboard, listener = self._keyboard, self.input.listener
        busy = self.events or self.input.ending or keyboard.flushed_at
        if listener and not busy and (key := keyboard.whole_key(data)):
            self.pressed_at = self.now()
            listener(Key(self.pressed_at, key))
        elif self.choose.hear_dialect(data):
            self.pressed_at = self.now()
            self._show_afresh()
            if self.on_switch:
                self.on_switch("ctrl-t")
        else:
            keyboard.receive(data)

    def drained(self) -> None:
        self.output.flush()

    def resized(self) -> None:
        if self.line.size:
            self.traits.probe.size = None  # it is out of date
        self.choose.settle()
        self._show_afresh()

    def named(self) -> None:
        self.choose.settle()
        self.nudge()

    def _show_afresh(self) -> None:
        self.output.picture.start_afresh()
        self.nudge()
        self.output.flush()

    def hung_up(self) -> None:
        """What was typed before the line dropped still counts."""
        self.input.ending = self.ending or HUNG_UP
        self.nudge()

    def _take(self, inputs: list[keys.Input]) -> None:
        if self.ending:
            return
        at, own_keys = self.now(), []
        for item in inputs:
            if isinstance(item, keys.Position | keys.Attributes):
                self.choose.learn(item)
                continue
            self.pressed_at = at
            if isinstance(item, keys.Mouse):
                pressed = self.output.picture.clicked(item, at, self.output.shows_narrow_game)
            else:
                pressed = item
            if isinstance(pressed, Click):
                self.input.add(pressed)
            elif pressed in _OWN_KEYS:
                own_keys.append(pressed)
            elif pressed:
                self.input.add(Key(at, pressed))
        for key in set(own_keys):
            # A flood of one switch ends where one or two presses of it would.
            for _ in range(1 if own_keys.count(key) % 2 else 2):
                self._press_own(key)
        self.nudge()
        if self.output.picture.stale and not self.events:
            self.output.flush()

    def _press_own(self, key: str) -> None:
        if self.narrator and key != "ctrl-x":
            self.narrator.say_all()
            self.output.flush()
        elif key == "ctrl-l":
            if self.traits.probe.size:  # it may have changed
                self.probing.ask_again()
            self.output.picture.start_afresh()
        else:
            if key == "ctrl-t":
                self.choose.utf8(not self.traits.utf8)
            if self.on_switch:
                self.on_switch(key)

    # What nearly every user of a console needs

    @property
    def display(self) -> Display:
        return self.output.display

    @property
    def cells(self) -> int:
        return self.output.picture.cells

    @property
    def narrator(self) -> Narrator | None:
        return self.output.narrator

    @property
    def ending(self) -> Ending | None:
        return self.input.ending

    def nudge(self) -> None:
        """Something has changed: have whoever is waiting look again."""
        self.input.nudge()

    async def wait(self, seconds: float | None = None) -> None:
        """Until the next nudge, or for this long."""
        await self.input.wait(seconds)

    def notify(self, text: str) -> None:
        """Show this in the top bar for a few seconds, after any notice that is there now."""
        if self.narrator:
            self.narrator.say([text])
            self.output.flush()
        else:
            self.top_bar.notify(text, self.now())

    def say(self, text: str) -> None:
        self.output.say(text)

    def sound(self, tune: str = "") -> None:
        self.output.sound(tune)

    def end(self, ending: Ending) -> None:
        self.input.ending = self.ending or ending
        self.events.clear()
        self.nudge()

    async def close(self) -> None:
        self.input.listener = self.on_switch = None
        self._keyboard.close()
        self.probing.stop_timing()
        self.output.flush()
        self.say(self.ending.message if self.ending else "")
        await self.line.close()
