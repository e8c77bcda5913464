"""What every kind of game shares: the countdown, giving up and a dropped line."""

import math
from abc import ABC, abstractmethod
from typing import Generic, TypeVar

from door import kit
from door.kit import Request
from games.heartbreaker import art, view
from games.heartbreaker.field_view import FieldView
from games.heartbreaker.rules import COUNTDOWN, Field, press

LINGER = 1500  # a finished field stays this many ms, and swallows the keys still on their way

LEAVE = {"q", "esc"}

_ENDS_THE_WAKE = kit.Tick | kit.Resumed  # after these events, no tick is pending

AnyField = TypeVar("AnyField", bound=Field)


class Run(ABC, Generic[AnyField]):
    """A game from its first countdown to its last page. The caller is charged for this part.

    Every event first brings the field up to that event's time.
    """

    # With none left the field plays on through a dropped line, or hanging up would pause it.
    pauses_left: int
    _moves_at: int  # when the countdown ends
    _has_waited: bool  # this countdown has already waited for a slow line
    fire_repeats: bool  # a touch screen's Fire button repeats while it is held

    def __init__(self, start: kit.Start, field: AnyField, sound: bool, now: int) -> None:
        self._sound, self._offer = sound, start.again_offer()
        self._enters_halls = start.mode in ("", "variant")
        self._now = now
        self._open(field, now)
        self._wake = now + 1000
        self._asking = self._recorded = self._closed = False
        self._played_on_until = 0  # until then, the banner says that play went on through a drop
        self._view: FieldView | None = None

    @property
    @abstractmethod
    def finished(self) -> bool: ...

    @property
    @abstractmethod
    def percent(self) -> int:
        """How far the player has come, for a challenge's ghost."""

    @abstractmethod
    def _result(self) -> kit.Result:
        """The result of the game as it stands, finished or not."""

    @abstractmethod
    def _status(self, cells: int) -> list[kit.Row]: ...

    @abstractmethod
    def _starting(self) -> str:
        """The words before a countdown's number, as in "LEVEL 2 STARTS"."""

    @abstractmethod
    def _news(self) -> str:
        """The banner to show when there is no countdown, or "" for none."""

    @abstractmethod
    def _closing(self) -> view.Closing: ...

    def opening(self) -> list[Request]:
        return [*self._tune(art.READY_TUNE), kit.Wake(self._wake)]

    def handle(self, event: kit.Event) -> list[Request]:
        key = event.name.lower() if isinstance(event, kit.Key) else ""
        if self._closed:
            return self._after_closing(key)
        if isinstance(event, kit.Left):  # which may come long after the line dropped
            return [] if self._recorded else [kit.Record(self._result()), kit.Exit()]
        before = self._landmarks()
        if isinstance(event, kit.Resumed):
            self._resume(event)
        self._catch_up(event.at)
        if isinstance(event, kit.Delayed):
            self._wait_for_field(event.whole_at)
        self._act(key)
        alarm = self._alarm(is_spent=isinstance(event, _ENDS_THE_WAKE))
        if self.finished:
            return self._finish(key, alarm)
        if self._gives_up(key):
            return [kit.Record(self._result()), kit.Exit()]
        return self._sounds(before) + alarm

    def draw(self, cells: int) -> kit.Page:
        if self._closed:
            return view.closing_page(
                self._closing(), self.field, self._status(cells), self._offer,
                self._enters_halls, cells,
            )  # fmt: skip
        rows = self.rows(cells, self._banner())
        if self.finished:
            return kit.Page(rows, "[Q] Back")
        if self._asking:
            page = view.giving_up_page(rows)
        else:
            page = view.playing_page(rows, self.fire_repeats, cells)
        page.plays_on = not self.pauses_left and self._is_moving
        return page

    def rows(self, cells: int, banner: str) -> list[kit.Row]:
        if not self._view or not self._view.shows(self.field, cells):
            self._view = FieldView(self.field, cells)
        return self._view.rows(self._status(cells), banner)

    def _open(self, field: AnyField, now: int) -> None:
        self.field, self._resumed = field, False
        self._count_down(now)

    def _wait_for_field(self, arrives_at: int) -> None:
        """Start the countdown again from when a slow line will have delivered the field.

        That is done only once for each countdown, so that nobody can study the field for ever.
        """
        if self._now < self._moves_at and not self._has_waited:
            self._count_down(arrives_at)
            self._has_waited = True

    def _count_down(self, now: int) -> None:
        self._has_waited = False
        self._moves_at = now + COUNTDOWN
        self._origin = self._moves_at - self.field.now  # when the field's own clock read 0

    @property
    def _is_moving(self) -> bool:
        return self._now >= self._moves_at and not self.field.over

    @property
    def _lingers_until(self) -> int:
        return self._origin + self.field.now + LINGER

    def _catch_up(self, now: int) -> None:
        self._now = now
        if now >= self._moves_at:
            self.field.advance(now - self._origin)

    def _resume(self, event: kit.Resumed) -> None:
        """Stop the field where the line dropped, if the player is owed a pause."""
        self._catch_up(max(self._now, event.dropped_at))
        self._asking = False
        if self.field.over:
            self._origin = event.at - self.field.now
        elif event.free or self._now < self._moves_at:
            # The board was stopped, or the line dropped during a countdown. Neither costs a pause.
            self._count_down(event.at)
        elif self.pauses_left:
            self.pauses_left -= 1
            self._resumed = True
            self._count_down(event.at)
        else:
            self._played_on_until = event.at + COUNTDOWN

    def _act(self, key: str) -> None:
        if key and self._is_moving:
            press(self.field, key)

    def _gives_up(self, key: str) -> bool:
        """Whether this key confirms giving up. The field does not stop for the question."""
        confirmed = self._asking and key == "y"
        if key:
            self._asking = key in LEAVE
        return confirmed

    def _banner(self) -> str:
        if self._asking and not self.finished:
            return "GIVE UP? Y OR N"
        if self._now < self._moves_at:
            seconds = math.ceil(min(self._moves_at - self._now, COUNTDOWN) / 1000)
            if not self._resumed:
                return f"{self._starting()} IN {seconds}"
            return f"PLAY ON IN {seconds}: {'ONE MORE' if self.pauses_left else 'LAST'} PAUSE"
        if self._now < self._played_on_until and not self.field.over:
            return "NO PAUSE LEFT: PLAY WENT ON"
        return self._news()

    def _next_due(self) -> int:
        if self.field.over:
            return self._lingers_until
        if self._now < self._moves_at:  # the countdown shows each whole second
            return self._now + (self._moves_at - self._now - 1) % 1000 + 1
        return self._origin + self.field.due

    def _alarm(self, is_spent: bool) -> list[Request]:
        """Ask for the next tick, unless the one that is pending will do."""
        due = self._next_due()
        if due == self._wake and not is_spent:
            return []
        self._wake = due
        return [kit.Wake(due)]

    def _landmarks(self) -> tuple[int, int, bool]:
        """The things whose change is marked by a tune."""
        return self.field.number, self.field.hits, self.field.over

    def _sounds(self, before: tuple[int, int, bool]) -> list[Request]:
        if before == self._landmarks():
            return []
        arrived = art.HIT_TUNE if self.field.number == before[0] else art.READY_TUNE
        return self._tune(art.CLEARED_TUNE if self.field.over else arrived)

    def _tune(self, tune: str) -> list[Request]:
        return [kit.Sound(tune)] if self._sound else []

    def _finish(self, key: str, alarm: list[Request]) -> list[Request]:
        requests: list[Request] = []
        if not self._recorded:
            self._recorded = True
            tune = art.ENDING_TUNES[self._closing().ending]
            requests += [kit.Record(self._result()), *self._tune(tune)]
        if key == "q":
            return [*requests, kit.Exit()]
        self._closed = self._now >= self._lingers_until
        return requests if self._closed else requests + alarm

    def _after_closing(self, key: str) -> list[Request]:
        if key in ("enter", "s") and self._enters_halls:
            return [kit.ShowHall(self._closing().hall)]
        if key in ("y", "p") and self._offer:
            return [kit.Again()]
        return [kit.Exit()] if key in (*LEAVE, "n", "enter") else []
