"""What is sent to a caller: pages as they change, or lines of plain text."""

import textwrap
from collections.abc import Callable, Hashable, Sequence, Sized

from msgspec.structs import replace

from door.base import rates
from door.base.clock import Clock
from door.calls.console.pacing import Pacer
from door.calls.console.picture import NO_PAGE, Picture
from door.calls.console.traits import TerminalTraits
from door.kit import WIDTH, Display, Narration, Page, Palette, Row, TextField, showable
from door.lines.line import Controls, Line
from door.terminal import controls, displays
from door.terminal.dialects import ANSI, Dialect
from door.terminal.narrator import Narrator, in_ascii
from door.terminal.painter import BELL, music
from door.terminal.top_bar import TopBar

# Until a door's line has been timed. A slow one is then never more than a few seconds behind.
_CAUTIOUS_RATE = 9600
_CAUTIOUS_WORDS = 600  # bytes that go at once


class Output:
    __slots__ = (
        "_clock", "_dialect", "_keys_waiting", "_line", "_offered", "_pacer", "_traits", "display",
        "is_held", "narrator", "on_delay", "on_sent", "page", "picture", "sent", "top_bar",
    )  # fmt: skip

    def __init__(
        self, line: Line, traits: TerminalTraits, keys_waiting: Sized, clock: Clock
    ) -> None:
        self._line, self._traits, self._keys_waiting = line, traits, keys_waiting
        self.display: Display = "wide"
        self._dialect = ANSI
        self.narrator: Narrator | None = None  # in plain text
        self.top_bar = TopBar(self._show_top_bar)
        self.picture = Picture(traits, self.top_bar)
        self.page = NO_PAGE  # as others would see it
        self._offered: Controls | None = None
        self._clock = clock
        self._pacer: Pacer | None = None  # on a slow line
        self.is_held = False  # while the line is being timed
        self.sent = 0  # bytes of screens
        self.on_sent: Callable[[int], None] | None = None  # hears the size of each unpaced one
        # Hears how long a new screen's words, and all of it, will take to cross a slow line.
        self.on_delay: Callable[[int, int], None] | None = None

    def use(self, display: Display, dialect: Dialect) -> None:
        """Change to this display and dialect. Whoever is waiting must then show their screen."""
        if dialect is not self._dialect:
            self._dialect, self.narrator = dialect, None
            self._line.write(dialect.fresh_screen)
            self.picture.use_petscii(dialect.is_petscii)
        if display != self.display:
            if display == "plain" and self.picture.rows:
                self._line.write(self.picture.finish())
            self.display, self.narrator = display, None
            self.picture.fit(displays.CELLS[display])
        if display == "plain":
            self.narrator = self.narrator or Narrator(WIDTH, echoes=not dialect.shows_own_typing)
            self.narrator.columns = self._traits.narration_columns

    def pace(self) -> None:
        """Begin or stop sending screens in portions, as the line's rate now asks."""
        rate, pacer = self._traits.rate, self._pacer
        if self._traits.awaits_timing:
            rate = min(rate, _CAUTIOUS_RATE)
        if pacer and rate < rates.FAST:
            pacer.rate = rate
        elif pacer:
            pacer.stop()
            self._pacer, self.picture.stale = None, bool(self.picture.rows)
        elif rate < rates.FAST:
            self._pacer = Pacer(rate, self._clock, self.picture, self._write_paced)
            self.picture.start_afresh()
        self.picture.save_bytes(rate < rates.FAST)

    @property
    def owes_words(self) -> bool:
        """A game's clock is waiting for words that are still being held back."""
        return bool(self.on_delay and self._pacer and self._pacer.owes_words)

    @property
    def shows_narrow_game(self) -> bool:
        return self.display == "narrow" and not self._traits.wide_only

    def show(
        self, page: Page, palette: Palette, trail: tuple[str, ...], masked: bool = False
    ) -> None:
        """Show a page. It is painted now, unless keys are waiting or the line is behind."""
        self.page = page
        self.picture.show(page, palette, trail, masked)
        if not self._keys_waiting:
            self.flush()

    def show_rows(self, shown: Page | None, rows: Sequence[Row]) -> bool:
        """Put these rows into that page. False means that it is no longer the one shown."""
        if shown is not self.page or not self.picture.change_rows(rows):
            return False
        if not self._keys_waiting:
            self.flush()
        return True

    def narrate(
        self,
        narration: Narration,
        place: Hashable,
        field: TextField | None = None,
        hub: bool = False,
    ) -> None:
        """Say a screen in plain text, as `show` draws one."""
        assert self.narrator
        self.page = NO_PAGE
        self.narrator.narrate(narration, place, field, hub)
        self.flush()

    def show_to_others(self, page: Page) -> None:
        """Watchers and replays get this wide page in place of what has just been shown."""
        self.page = replace(page, rows=list(page.rows))

    @property
    def shown(self) -> Page:
        return self.picture.shown if self.page is self.picture.page else self.page

    def flush(self) -> None:
        if self._line.backed_up or self.is_held:
            return
        if self.narrator:
            data = self._spoken(self.narrator)
        elif self._pacer:
            self._offer_controls()
            self._flush_slowly(self._pacer)
            return
        elif self.picture.stale:
            data = self.picture.paint()
        else:
            return
        self._offer_controls()
        if data:
            self.sent += len(data)
            self._line.write(data)
            if self.on_sent:
                self.on_sent(len(data))

    def _flush_slowly(self, pacer: Pacer) -> None:
        if not self.picture.rows:
            return
        is_new = pacer.take_screen()
        if self._traits.awaits_timing:
            if is_new:
                pacer.send_words(most=_CAUTIOUS_WORDS)
        elif is_new and self.on_delay:
            self.on_delay(*pacer.promise_arrival(self._traits.timed_rate))
        pacer.send_portions(self.flush)

    def _write_paced(self, data: bytes) -> None:
        self.sent += len(data)
        self._line.write(data)

    def _offer_controls(self) -> None:
        if self._line.takes_controls and (offered := self._controls()) != self._offered:
            self._offered = offered
            self._line.offer(offered)

    def sound(self, tune: str = "") -> None:
        musical = tune and self._traits.probe.plays_music and not self.narrator
        if not self._line.backed_up:
            self.send(music(tune) if musical else self._dialect.from_ascii(BELL))

    def send(self, codes: bytes) -> None:
        """Send codes that are no part of a screen. On a slow line, the screen waits for them."""
        if self._pacer:
            self._pacer.send(codes)
        else:
            self._line.write(codes)

    def say(self, text: str) -> None:
        """Write plain lines under the last screen, which any terminal can understand."""
        if self.narrator:
            self.narrator.unanswered = False
            self.narrator.say([text] if text else [], prompt=False)
            self._line.write(self._spoken(self.narrator))
            return
        if self.picture.rows:
            if self._pacer:
                self._pacer.finish()
            self._line.write(self.picture.finish())
        text = showable(text) if self._dialect is ANSI else in_ascii(text)
        lines = [*textwrap.wrap(text, min(WIDTH, self._traits.text_columns)), ""]
        encoding = "utf-8" if self._traits.utf8 else "cp437"
        self._line.write(self._dialect.from_ascii("\r\n".join(lines).encode(encoding, "replace")))

    def _spoken(self, narrator: Narrator) -> bytes:
        if self._dialect.shows_own_typing:
            self._line.take_echo(narrator.is_masked)
        return self._dialect.from_ascii(narrator.output())

    def _controls(self) -> Controls:
        """What a browser's page needs for its buttons and its keyboard."""
        if self.narrator:
            prompt = self.narrator.narration.prompt
            return Controls("plain", (), True, self.narrator.is_masked, prompt)
        page = self.picture.page
        buttons = tuple(page.buttons) or controls.buttons_for(page.keys)
        copy = page.copy if isinstance(page, controls.LobbyPage) else ""
        typing = page.cursor is not None
        return Controls(self.display, buttons, typing, self.picture.masked, copy=copy)

    def _show_top_bar(self) -> None:
        if self.picture.take_new_top():
            self.flush()
