"""The room in the Descent: ten typed questions, one after another, with no board."""

from collections.abc import Sequence

import msgspec

from door.kit import (
    Begin,
    Event,
    Exit,
    Key,
    Left,
    Page,
    Record,
    Request,
    Result,
    Sound,
    Start,
)
from games.towers import answering, room_view
from games.towers.answering import AnswerLine, LateKeys
from games.towers.art import FANFARE
from games.towers.cards import Card, Verdict
from games.towers.offers import NEEDED
from games.towers.plain import Spoken
from games.towers.reports import Reports
from games.towers.seen import Seen


class RoomGame:
    def __init__(self, start: Start, seen: Seen) -> None:
        self.cards = msgspec.convert(start.setup["cards"], list[Card])
        for card in self.cards:
            card.player = "You typed"
        self.seconds: int = start.options.answer_seconds
        self.practice = start.mode == "practice"
        self.asked = 0
        self.shown = 0  # the card on the screen; at the end, the caller can look back
        self.line: AnswerLine | None = None
        self.now = self.deadline = 0
        self.over = self.quitting = False
        self.notice = ""
        self._seen, self._late_keys, self._reports = seen, LateKeys(), Reports()

    @property
    def card(self) -> Card | None:
        return self.cards[self.shown] if self.asked else None

    @property
    def right(self) -> int:
        return sum(card.verdict == "right" for card in self.cards)

    def page(self, cells: int) -> Page:
        return room_view.page(self, cells)

    def spoken(self) -> Spoken:
        return room_view.spoken(self)

    def handle(self, event: Event) -> Sequence[Request]:
        now = self.now = event.at
        requests: list[Request] = []
        if self.line and now >= self.deadline:
            self._late_keys.expect(self.deadline)
            requests += self._settle("late")
        if isinstance(event, Left):
            return requests + self._finish()
        if isinstance(event, Key) and not self._late_keys.swallow(event.name, now):
            requests += self._type(self.line, event.name) if self.line else self._press(event.name)
        return requests + [answering.next_second(self.deadline, now)] * bool(self.line)

    def _press(self, key: str) -> list[Request]:
        key, self.notice = key.lower(), ""
        if self.quitting:
            self.quitting = False
            return self._finish() if key == "y" else []
        if key in ("q", "esc"):
            self.quitting = bool(self.asked) and not self.over
            return [] if self.quitting else [Exit()]
        if key in ("r", "p"):
            requests, self.notice = self._reports.press(key, self.card, mine=True)
            return requests
        if self.over:
            step = {"left": -1, "b": -1, "right": 1, "n": 1}.get(key, 0)
            self.shown = (self.shown + step) % self.asked
            return [Exit()] if key == "enter" else []
        return self._ask() if key in ("enter", " ") else []

    def _ask(self) -> list[Request]:
        self.shown, self.asked = self.asked, self.asked + 1
        self.line, self.deadline = AnswerLine(self.now), self.now + 1000 * self.seconds
        card = self.cards[self.shown]
        return [*[Begin()] * (self.asked == 1), *self._seen.add(card.deck, card.index)]

    def _type(self, line: AnswerLine, key: str) -> list[Request]:
        if (typed := line.press(key, self.now)) is None:
            return []
        if verdict := answering.give_answer(self.cards[self.shown], typed):
            return self._settle(verdict)
        self.line = AnswerLine(self.now)
        self.deadline = max(self.deadline, self.now + answering.TIME_FOR_MORE)
        return []

    def _settle(self, verdict: Verdict) -> list[Request]:
        self.cards[self.shown].verdict, self.line = verdict, None
        return self._finish() if self.asked == len(self.cards) else []

    def _finish(self) -> list[Request]:
        if self.over or not self.asked:
            return []
        self.over, self.line, right = True, None, self.right
        result = Result({"right": right}, f"{right} of {len(self.cards)} right")
        return [Record(result), *[Sound(FANFARE)] * (right >= NEEDED[-1])]
