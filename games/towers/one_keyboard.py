"""The original game: everyone at one keyboard, and the table judges each answer."""

from collections.abc import Sequence

from door.kit import WIDTH, Event, Exit, Key, Page, Random, Request, Sound, TextField, ink, marked
from games.towers import plain, reports, view
from games.towers.answering import AnswerLine
from games.towers.art import FANFARE, PALETTE
from games.towers.cards import Card
from games.towers.content import Deck
from games.towers.panel import BACK, BLANK_QUESTION, QUIT, Action, Panel
from games.towers.plain import Spoken
from games.towers.rules import GameBoard, Player
from games.towers.seen import Seen

_QUITTING = "Quit this game? Its towers are not kept."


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
        self._line: AnswerLine | None = None  # until the answer is shown
        self._quitting, self._reports = False, reports.Reports()
        self._news = "Everyone starts in their own corner."

    @property
    def _field(self) -> TextField | None:
        return self._line.field if self._line else None

    def handle(self, event: Event) -> Sequence[Request]:
        if not isinstance(event, Key):
            return []
        if self._card and self._line and not self._quitting and event.name != "esc":
            if (typed := self._line.press(event.name, event.at)) is not None:
                self._card.typed, self._line = typed, None
            return []
        return self._press(event.name.lower(), event.at)

    def _press(self, key: str, now: int) -> Sequence[Request]:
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
            self._line, self._news = AnswerLine(now), ""
            return self._seen.add(self._card.deck, self._card.index)
        return []

    def _answer(self, card: Card, key: str) -> Sequence[Request]:
        if key == "r":
            requests, self._news = self._reports.press(key, card, mine=False)
            return requests
        if key in ("y", "n"):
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

    def page(self, cells: int) -> Page:
        board, card = self.board, self._card
        shown = Panel(title="At one keyboard", actions=self._actions(), news=self._news, card=card)
        shown.field = None if self._quitting else self._field
        shown.revealed = not self._field
        shown.lines = view.choice_rows(board, self._decks, cells)
        doing = view.doing_row(board, card, cells)
        if card and not self._field:
            doing = marked("- was that right? [Y] or [N]" if cells == WIDTH else "- right?")
        elif card:
            shown.aside = ink("Answer aloud, or type. ")
        elif board.phase == "over":
            doing = ink("wins!", PALETTE.highlight)
        shown.status = view.player_row(board, board.mover, doing, cells)
        shown.notice = _QUITTING if self._quitting else ""
        return view.page(board, self._decks, shown, cells)

    def spoken(self) -> Spoken:
        board, card, name = self.board, self._card, self.board.mover.name
        told = Spoken(actions=self._actions(), readings=plain.readings(board, self._decks))
        told.status = [self._news] if self._news else []
        if self._quitting:
            told.prompt = f"{_QUITTING} Yes or no"
        elif card and self._field:
            told.status += [f"{name} is asked {card.topic}.", card.text or BLANK_QUESTION]
            told.field, told.prompt = self._field, "Answer aloud or type it, then press Enter"
        elif card:
            told.status += [plain.verdict(card)]
            told.prompt = f"Was {name} right? Yes or no"
        elif board.phase == "over":
            told.status, told.prompt = [*told.status, f"{name} wins!"], "Type quit"
        elif board.phase == "roll":
            told.prompt = "Press Enter to begin"
        else:
            told.offer_choice(board, self._decks)
        return told

    def _actions(self) -> list[Action]:
        if self._quitting:
            return [Action("y", "Quit", "yes"), Action("n", "Play on", "no")]
        if self._field:
            return [Action("enter", "Show the answer", ""), Action("esc", "Quit", "quit")]
        if self._card:
            verdicts = [Action("y", "Right", "yes"), Action("n", "Wrong", "no")]
            return [*verdicts, *reports.actions(self._card, mine=False), QUIT]
        if self.board.phase == "over":
            return [BACK]
        begin = [Action("enter", "Begin", "begin")]
        return [*(view.choices(self.board, self._decks) or begin), QUIT]
