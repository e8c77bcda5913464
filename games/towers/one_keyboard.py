"""The original game: everyone at one keyboard, and the table judges each answer."""

from collections.abc import Sequence

from door.kit import Event, Exit, Key, Page, Random, Request, Row, Sound, TextField, ink, marked
from games.towers import view
from games.towers.art import FANFARE
from games.towers.board_view import board_rows
from games.towers.cards import Card
from games.towers.content import Deck
from games.towers.rules import GameBoard, Player
from games.towers.seen import Seen


class Pile:
    """A deck, read in order from a chosen question and round again."""

    def __init__(self, deck: Deck, start: int) -> None:
        self.deck, self.start, self._drawn = deck, start, 0

    def draw(self, player: str) -> Card:
        index = (self.start + self._drawn) % len(self.deck.questions)
        self._drawn += 1
        return Card.of(self.deck, index, player)


class OneKeyboardGame:
    def __init__(self, names: Sequence[str], piles: Sequence[Pile], seen: Seen, seed: int) -> None:
        self.board = GameBoard([Player(name) for name in names])
        self.board.begin()
        self._piles, self._seen, self._seed, self._rolls = piles, seen, seed, 0
        self._decks = [pile.deck.name for pile in piles]
        self._card: Card | None = None
        self._field: TextField | None = None  # until the answer is shown
        self._quitting = self._reported = False
        self._news = "Everyone starts in their own corner."
        self._rows: list[Row] = []

    def handle(self, event: Event) -> Sequence[Request]:
        if not isinstance(event, Key):
            return []
        if self._field and not self._quitting and event.name not in ("enter", "esc"):
            self._field.press(event.name)
            return []
        self._rows = []
        return self._press(event.name.lower())

    def _press(self, key: str) -> Sequence[Request]:
        board = self.board
        if self._quitting:
            self._quitting = False
            return [Exit()] if key in ("y", "q") else []
        if key in ("q", "esc") or (board.phase, key) == ("over", "enter"):
            self._quitting = board.phase != "over" and any(each.floors for each in board.players)
            return [] if self._quitting else [Exit()]
        if self._card:
            return self._answer(self._card, key)
        if (board.phase, key) == ("roll", "enter"):
            self._roll("")
        elif board.take(key) and board.phase == "answer":
            self._card = self._piles[board.category].draw(board.mover.name)
            self._field, self._reported, self._news = TextField(view.ANSWER_LIMIT), False, ""
            return self._seen.add(self._card.deck, self._card.index)
        return []

    def _answer(self, card: Card, key: str) -> Sequence[Request]:
        if self._field:
            card.typed, self._field = self._field.text.strip(), None
            self._news = view.said(card) if card.typed else ""
        elif key == "r" and not self._reported:
            self._reported, self._news = True, view.REPORTED
            return [card.report()]
        elif key in ("y", "n"):
            mover, floors, self._card = self.board.mover, self.board.mover.floors, None
            self.board.settle(key == "y")
            if self.board.phase == "over":
                self._news = "Four towers of six floors!"
                return [Sound(FANFARE)]
            if key == "n":
                self._roll(f"The die passes to {self.board.mover.name}.")
            elif mover.floors > floors:
                self._roll(f"A floor for {mover.name}, and another roll.")
            else:
                self._roll("That tower is finished. Another roll.")
        return []

    def _roll(self, news: str) -> None:
        self._rolls += 1
        self._news = news
        self.board.roll(Random(f"{self._seed} {self._rolls}").randint(1, 6))

    def draw(self) -> Page:
        board, card, field = self.board, self._card, self._field
        if not self._rows:
            self._rows = board_rows(board, self._decks, self._news)
        doing, below = view.doing_row(board, card), view.choice_rows(board, self._decks)
        page = Page([], title="At one keyboard")
        if card and field:
            below = [*view.question_rows(card.text), view.typing_row(field)]
            page.keys = "Answer aloud or type it.  [Enter] Show the answer  [Esc] Quit"
            page.cursor = view.typing_cursor(field)
        elif card:
            doing, below = marked("- was that right? [Y] or [N]"), view.answered_rows(card)
            page.keys = "[Y] Right  [N] Wrong  [R] Report a bad question  [Q] Quit"
        elif board.phase == "over":
            doing, page.keys = ink("wins!", view.PALETTE.highlight), "[Q] Back"
        else:
            page.keys = view.CHOICE_KEYS.get(board.phase, "[Enter] Begin") + "  [Q] Quit"
        status = view.mover_row(board, doing)
        if self._quitting:
            status = view.notice_row("Quit this game? Its towers are not kept.")
            page.keys, page.cursor = "[Y] Quit  [N] Play on", None
        if card and (not field or field.text):
            page.spoiler = view.SPOILER
        page.rows = [*self._rows, status, *below]
        return page
