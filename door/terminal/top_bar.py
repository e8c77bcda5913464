"""What the top bar says: who and where, or for a few seconds each, the notices that are waiting."""

import re
import textwrap
from collections.abc import Callable

from door.base.clock import SECOND
from door.kit import WIDTH, Palette, Row
from door.terminal import frame

_NOTICE_TIME = 6 * SECOND
_NOTICES = 20
_MARGINS = 4  # cells
_SENTENCE_BREAK = re.compile(r"(?<=[.!?])\s+")
_GOES_ON = "..."


class TopBar:
    __slots__ = (
        "_gauge",
        "_notice_until",
        "_notices",
        "_on_change",
        "_status",
        "_where",
        "cells",
        "row",
    )

    def __init__(self, on_change: Callable[[], None]) -> None:
        """`on_change` hears of a new status, gauge or notice, which no new page brings with it."""
        self._on_change = on_change
        self.row, self.cells = b"", WIDTH
        self._where: tuple[Palette, tuple[str, ...], str] = (frame.PALETTE, (), "")
        self._status: tuple[str, ...] = ()
        self._notices: list[str] = []
        self._notice_until = 0
        self._gauge: Callable[[int], Row] | None = None

    def move(self, palette: Palette, trail: tuple[str, ...], title: str) -> None:
        if (palette, trail, title) != self._where:
            self._where = (palette, trail, title)
            self._draw()

    def fit(self, cells: int) -> None:
        self.cells = cells
        self._notices = [part for line in self._notices for part in _parts(line, cells - _MARGINS)]
        self._draw()

    def set_status(self, *status: str) -> None:
        self._status = status
        self._change()

    def show_gauge(self, gauge: Callable[[int], Row] | None) -> None:
        """A row, drawn for a width, in place of who and where. Call it again when it changes."""
        self._gauge = gauge
        self._change()

    def notify(self, text: str, now: int) -> None:
        if not self._notices:
            self._notice_until = now + self._reading_time
        lines = _parts(text, self.cells - _MARGINS)
        # No notice is queued twice, or a watcher who comes and goes would fill the bar.
        if not set(lines) <= set(self._notices):
            self._notices = (self._notices + lines)[:_NOTICES]
            self._change()

    def pass_time(self, now: int) -> None:
        if self._notices and now >= self._notice_until:
            del self._notices[0]
            self._notice_until = now + self._reading_time
            self._change()

    @property
    def _reading_time(self) -> int:
        return _NOTICE_TIME * self.cells // WIDTH

    def _change(self) -> None:
        self._draw()
        self._on_change()

    def _draw(self) -> None:
        palette, trail, title = self._where
        if self._notices:
            self.row = frame.notice_bar(self._notices[0], self.cells)
        elif self._gauge:
            self.row = frame.gauge_bar(self._gauge, self._status, self.cells)
        elif trail:
            self.row = frame.top_bar(palette, (*trail, title), self._status, self.cells)
        else:
            self.row = b""


def _parts(notice: str, width: int) -> list[str]:
    """A long notice is divided between its sentences, and a long sentence shows that it goes on."""
    parts: list[str] = []
    for sentence in _SENTENCE_BREAK.split(notice.strip()):
        if parts and len(f"{parts[-1]} {sentence}") <= width:
            parts[-1] += f" {sentence}"
        elif len(sentence) > width:
            *lines, last = textwrap.wrap(sentence, width - len(_GOES_ON))
            parts += [*(line + _GOES_ON for line in lines), last]
        elif sentence:
            parts.append(sentence)
    return parts
