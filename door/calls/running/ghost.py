"""The challenger's pace beside the taker's own. It stands in the top bar, and covers nothing."""

import asyncio
import math
from bisect import bisect_right
from operator import itemgetter

from door import kit
from door.calls.console import Console
from door.catalog.guarded_play import GuardedPlay
from door.kit import Row, ink
from door.store.rivals.challenges import Challenge

_SPOKEN_STEP = 25  # in plain text it speaks each time it has come this much further
_SHORTEST_BAR = 6
_STEP_SECONDS = 0.25


class Ghost:
    def __init__(self, console: Console, guarded: GuardedPlay, challenge: Challenge) -> None:
        self._console, self._guarded, self._challenge = console, guarded, challenge
        self._name = challenge.challenger.name
        self._ours = self._theirs = 0
        self._has_finished = False
        console.top_bar.show_gauge(self._row)
        self._timer = asyncio.get_running_loop().call_later(0, self._step)

    def _step(self) -> None:
        """Move the ghost. It has its own timer, so it moves between keys and slows none."""
        self._timer = asyncio.get_running_loop().call_later(_STEP_SECONDS, self._step)
        self._follow(self._console.now())

    def _follow(self, now: int) -> None:
        guarded, run = self._guarded, self._challenge.run
        if guarded.began_at is None or guarded.game.challenge is None:
            return
        time = guarded.play_time(now)
        passed = bisect_right(run.pace, time, key=itemgetter(0))
        theirs = run.pace[passed - 1][1] if passed else 0
        state = (guarded.game.challenge.progress(guarded.play), theirs, time >= run.took)
        before = (self._ours, self._theirs, self._has_finished)
        if state == before:
            return
        self._ours, self._theirs, self._has_finished = state
        if not self._console.narrator:
            self._console.top_bar.show_gauge(self._row)
        elif self._has_finished and not before[2]:
            self._console.notify(f"By now {self._name} had finished: {self._challenge.summary}.")
        elif theirs // _SPOKEN_STEP > before[1] // _SPOKEN_STEP:
            self._console.notify(f"By now {self._name} was at {theirs}%. You are at {self._ours}%.")

    def leave(self) -> None:
        self._timer.cancel()
        self._console.top_bar.show_gauge(None)

    def _row(self, cells: int) -> Row:
        wide = cells > kit.NARROW
        name = kit.showable(self._name if wide else self._name.partition(" (")[0])
        name = name[: 18 if wide else 7]
        bar = max(_SHORTEST_BAR, (cells - len(name) - (22 if wide else 19)) // 2)
        ours = _progress_bar("You", self._ours, bar, "█", kit.LIGHT_GREEN, f"{self._ours}%")
        figure = "done" if self._has_finished else f"{self._theirs}%"
        theirs = _progress_bar(name, self._theirs, bar, "▒", kit.LIGHT_CYAN, figure)
        return ours + ink(" ") + theirs if wide else ours + theirs


def _progress_bar(name: str, percent: int, cells: int, glyph: str, colour: int, figure: str) -> Row:
    run = cells if percent == 100 else math.ceil(percent * (cells - 1) / 100)
    bar = ink(glyph * run, colour) + ink("·" * (cells - run), kit.DARK_GREY)
    return ink(f" {name} ", kit.WHITE) + bar + ink(f" {figure:<4}"[:5], colour)
