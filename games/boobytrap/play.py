"""Hands each event to the sweep, and shows the sweep in each display."""

from collections.abc import Sequence

from door import kit
from games.boobytrap import narrow, plain
from games.boobytrap.grid import STEPS, step
from games.boobytrap.sweep import Sweep
from games.boobytrap.view import View


class BoobyTrap:
    def __init__(self, start: kit.Start) -> None:
        self.sweep = Sweep(start)
        self._view = View()
        self._reply: Sequence[str] = ()  # to the last command

    def handle(self, event: kit.Event) -> Sequence[kit.Request]:
        sweep = self.sweep
        if isinstance(event, kit.Key) and event.name in STEPS and not sweep.is_in_dialogue:
            sweep.cursor = step(sweep.cursor, *STEPS[event.name])
            return ()
        sweep.keep_time(event.at)
        if isinstance(event, kit.Tick) and sweep.is_running:
            if sweep.take_down_old_notice():
                self._view.forget()
            self._view.move_clock(sweep)
            return [kit.Wake(event.at + 1000 - sweep.elapsed % 1000)]
        self._view.forget()
        if isinstance(event, kit.Command):
            self._reply, requests = plain.obey(sweep, event)
            return requests
        return sweep.handle(event)

    def draw(self) -> kit.Page:
        return self._view.page(self.sweep)

    def draw_narrow(self) -> kit.Page:
        return narrow.page(self.sweep)

    def narrate(self) -> kit.Narration:
        return plain.narration(self.sweep, self._reply)
