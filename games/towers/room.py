"""The room in the Descent: a caller's keys and the clock become moves in its quiz."""

from collections.abc import Sequence

from door.kit import (
    Begin,
    Delayed,
    Event,
    Exit,
    Key,
    Left,
    Page,
    Record,
    Request,
    Sound,
    Start,
    Walkthrough,
)
from games.towers import room_view
from games.towers.answering import AnswerLine, LateKeys, next_second
from games.towers.art import FANFARE
from games.towers.offers import NEEDED
from games.towers.plain import Spoken
from games.towers.quiz import Quiz
from games.towers.reports import Reports
from games.towers.room_view import RoomView
from games.towers.seen import Seen

_LOOKING = {"left": -1, "b": -1, "right": 1, "n": 1}


class RoomGame:
    def __init__(self, start: Start, seen: Seen) -> None:
        self.quiz = Quiz(start.setup, start.options.answer_seconds)
        self._view = RoomView(self.quiz, practice=start.mode == "practice")
        self._seen, self._late_keys, self._reports = seen, LateKeys(), Reports()

    def page(self, cells: int) -> Page:
        return room_view.page(self._view, cells)

    def spoken(self) -> Spoken:
        return room_view.spoken(self._view)

    def handle(self, event: Event) -> Sequence[Request]:
        quiz, view, now = self.quiz, self._view, event.at
        was_begun, was_over = quiz.asked > 0, quiz.over
        view.now = now
        if quiz.line and now >= quiz.deadline:
            self._late_keys.expect(quiz.deadline)
            quiz.run_out_of_time()
            view.quitting = False
        requests: list[Request] = []
        if isinstance(event, Left) and was_begun:
            quiz.end("left")
        elif isinstance(event, Delayed) and quiz.line:
            quiz.deadline = quiz.line.delayed_deadline(quiz.deadline, quiz.seconds, event)
        elif isinstance(event, Key) and not self._late_keys.swallow(event.name, now):
            requests += self._press(event.name, now)
        if quiz.asked and not was_begun:
            requests.append(Begin())
        if card := view.card:
            requests += self._seen.add(card.deck, card.index)
        if quiz.over and not was_over:
            requests.append(Record(quiz.result()))
            if quiz.score >= NEEDED[-1]:
                requests.append(Sound(FANFARE))
        if quiz.line:
            requests.append(next_second(quiz.deadline, now))
        return requests

    def _press(self, key: str, now: int) -> list[Request]:
        quiz, view = self.quiz, self._view
        view.notice = ""
        if view.solution:
            view.solution = view.solution.after(key)
        elif view.quitting:
            view.quitting = False
            if key.lower() == "y":
                quiz.end("passed")
        elif quiz.line:
            self._type(quiz.line, key, now)
        else:
            return self._command(key.lower(), now)
        return []

    def _type(self, line: AnswerLine, key: str, now: int) -> None:
        if key == "tab" and self.quiz.one_clock:
            self._view.quitting = True
        elif key == "tab":
            self.quiz.take_hint()
        elif (typed := line.press(key, now)) is not None:
            self.quiz.answer(typed, now)

    def _command(self, key: str, now: int) -> list[Request]:
        quiz, view = self.quiz, self._view
        if key in ("r", "p"):
            requests, view.notice = self._reports.press(key, quiz.card, mine=True)
            return requests
        if key == "s" and view.practice:
            view.solution = Walkthrough(room_view.STEPS_PER_CARD * len(quiz.cards))
        elif key in ("q", "esc"):
            if quiz.over or not quiz.asked:
                return [Exit()]
            view.quitting = True
        elif quiz.over:
            if key == "enter":
                return [Exit()]
            quiz.shown = (quiz.shown + _LOOKING.get(key, 0)) % quiz.asked
        elif key in ("enter", " "):
            quiz.ask(now)
        return []
