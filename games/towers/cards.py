"""A question in play, and how a ranked game deals its categories and draws from them."""

from itertools import islice
from typing import Literal

from msgspec import Struct

from door.kit import Random
from games.towers.content import DIFFICULTY_NAMES, EASY, HARD, MEDIUM, UNRATED, Deck, Library
from games.towers.rules import CATEGORIES

# A smaller deck would repeat itself within one game, so it is dealt only for want of others.
FULL_DECK = 30

Verdict = Literal["", "right", "wrong", "passed", "late", "left"]


class Card(Struct):
    """A copy of the question, so that an edit to its deck cannot change it in mid-answer."""

    deck: str
    index: int
    text: str
    answers: tuple[str, ...]
    player: str = ""
    first_sighting: bool = False
    typed: str = ""  # with no verdict yet, it was incomplete and more has been asked for
    verdict: Verdict = ""
    difficulty: int = UNRATED

    @classmethod
    def of(cls, deck: Deck, index: int, player: str = "") -> "Card":
        question = deck.questions[index]
        text, answers = question.text, question.answers
        return cls(deck.name, index, text, answers, player, difficulty=question.difficulty)

    @property
    def topic(self) -> str:
        return ", ".join(filter(None, (self.deck, DIFFICULTY_NAMES[self.difficulty])))


def difficulty_above(floors: int) -> int:
    """How hard the question for a tower's next floor is. Each difficulty builds two floors."""
    return min(EASY + floors // 2, HARD)


def playable(library: Library) -> list[Deck]:
    return [deck for deck in library.decks if holds(deck, 1)]


def holds(deck: Deck, count: int) -> bool:
    """Whether it has at least this many questions. It looks no further, as a deck may be huge."""
    questions = (question for question in deck.questions if not question.blank)
    return next(islice(questions, count - 1, None), None) is not None


def shuffled(library: Library, chance: Random) -> list[Deck]:
    """The playable decks in a random order, but with the small ones last."""
    decks = playable(library)
    chance.shuffle(decks)
    return sorted(decks, key=lambda deck: not holds(deck, FULL_DECK))


def deal(library: Library, chance: Random) -> list[str]:
    return [deck.name for deck in shuffled(library, chance)[:CATEGORIES]]


def draw(deck: Deck, chance: Random, difficulty: int, *, asked: int, seen: int, due: int) -> int:
    """The index of a question that is not blank. The last three arguments are bit maps.

    As far as the deck allows, and in this order, it has not been asked in this game, has not been
    seen, is of that difficulty, and is not due in a room. An unrated question counts as medium.
    """
    indexes = [index for index, question in enumerate(deck.questions) if not question.blank]
    indexes = _without(seen, _without(asked, indexes))
    gaps = [abs((deck.questions[index].difficulty or MEDIUM) - difficulty) for index in indexes]
    nearest = min(gaps)
    indexes = [index for index, gap in zip(indexes, gaps, strict=True) if gap == nearest]
    return chance.choice(_without(due, indexes))


def _without(bits: int, indexes: list[int]) -> list[int]:
    """Those whose bit is not set, or all of them if that leaves none."""
    marked = {index for index, bit in enumerate(reversed(f"{bits:b}")) if bit == "1"}
    return [index for index in indexes if index not in marked] or indexes
