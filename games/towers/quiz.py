"""One try at the room's ten questions, under the day's twist."""

import msgspec

from door.kit import Result, Setup
from games.towers import twists
from games.towers.answering import TIME_FOR_MORE, AnswerLine, give_answer
from games.towers.cards import Card, Verdict

_ONE_CLOCK_ANSWERS = 5  # the one clock is as long as this many questions' own


class Quiz:
    def __init__(self, setup: Setup, answer_seconds: int) -> None:
        self.cards = msgspec.convert(setup["cards"], list[Card])
        for card in self.cards:
            card.player = "You typed"
        self.twist = next((each for each in twists.ALL if each.key == setup.get("twist")), None)
        self.subject: str = setup.get("subject", "")
        self.one_clock = self.twist is twists.ONE_CLOCK
        self.seconds = answer_seconds * _ONE_CLOCK_ANSWERS if self.one_clock else answer_seconds
        self.asked = 0  # how many cards have been shown
        self.shown = 0  # the card on the screen
        self.line: AnswerLine | None = None  # while the clock runs
        self.deadline = 0
        self.hinted: list[int] = []  # the cards whose anagram has been asked for
        self.last_judged: Card | None = None
        self.over = False

    @property
    def card(self) -> Card | None:
        return self.cards[self.shown] if self.asked else None

    @property
    def right(self) -> int:
        return sum(card.verdict == "right" for card in self.cards)

    @property
    def taken_back(self) -> int:
        if self.twist is not twists.BE_SURE:
            return 0
        return min(self.right, sum(card.verdict == "wrong" for card in self.cards))

    @property
    def score(self) -> int:
        return self.right - self.taken_back

    @property
    def hints_left(self) -> int:
        return twists.HINTS - len(self.hinted) if self.twist is twists.ANAGRAMS else 0

    def result(self) -> Result:
        figures, outcome = {"right": self.right}, f"{self.right} of {len(self.cards)} right"
        if self.taken_back:
            figures["taken_back"] = self.taken_back
            outcome += f", less {self.taken_back}"
        return Result(figures, outcome)

    def ask(self, now: int) -> None:
        """Start the clock on the next question."""
        self.deadline = now + 1000 * self.seconds
        self._show(self.asked, now)

    def take_hint(self) -> None:
        if self.hints_left and self.shown not in self.hinted:
            self.hinted.append(self.shown)

    def answer(self, typed: str, now: int) -> None:
        """An empty answer is a pass."""
        if not typed and self.one_clock:
            self._go_round(now)
        elif not typed and self.twist is twists.BE_SURE:
            self._settle("passed", now)  # even after half an answer, which is otherwise wrong
        elif verdict := give_answer(self.cards[self.shown], typed):
            self._settle(verdict, now)
        else:
            self.line = AnswerLine(now)
            if not self.one_clock:
                self.deadline = max(self.deadline, now + TIME_FOR_MORE)

    def run_out_of_time(self) -> None:
        if self.one_clock:
            self.end("late")
        else:
            self._settle("late", self.deadline)

    def end(self, verdict: Verdict) -> None:
        """The verdict is for the questions that were shown and are still open."""
        for card in self.cards[: self.asked]:
            card.verdict = card.verdict or verdict
        self.over, self.line = True, None

    def _settle(self, verdict: Verdict, now: int) -> None:
        self.last_judged = self.cards[self.shown]
        self.last_judged.verdict, self.line = verdict, None
        self.over = all(card.verdict for card in self.cards)
        if self.one_clock and not self.over:
            self._go_round(now)

    def _go_round(self, now: int) -> None:
        """Show the next question that is still open, starting again after the last."""
        count = len(self.cards)
        following = ((self.shown + step) % count for step in range(1, count + 1))
        self._show(next(at for at in following if not self.cards[at].verdict), now)

    def _show(self, at: int, now: int) -> None:
        self.shown, self.asked, self.line = at, max(self.asked, at + 1), AnswerLine(now)
