"""Which questions the room asks on which date, so that none comes twice in a year.

The built-in questions lie in a pile for each difficulty. Each date takes the next few from every
pile, for its room and then for its make-up room, and a pile that runs out starts again.

A pile is cut into packets, which come in the same order on every board. The board's secret shuffles
each packet. So nobody can tell what a room will ask, and yet a ranked game, which does not know the
secret, can keep away from the packets that are due.

A round on one subject lies in no pile. The rounds are a small deck of their own.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date
from functools import cache
from hashlib import blake2b

from door.kit import Day, Random
from games.towers import cards
from games.towers.cards import Card
from games.towers.content import EASY, HARD, MEDIUM, Deck, Library, built_in
from games.towers.twists import ONE_SUBJECT

QUESTIONS = 10
# From Monday, how many questions of each difficulty a room has.
WEEK = {
    EASY: (6, 5, 4, 4, 3, 2, 3),
    MEDIUM: (3, 3, 4, 4, 4, 4, 4),
    HARD: (1, 2, 2, 2, 3, 4, 3),
}
_FIRST_MONDAY = date(2027, 1, 4).toordinal()
_PACKET = 100
_MAKE_UP_DAYS, _DUE_DAYS = 31, 183

BuiltIn = tuple[str, int]  # a deck's key, and a question's index as it was shipped


def load() -> None:
    _piles()


def general_round(day: Day, library: Library) -> list[Card]:
    weekday = (day.number - _FIRST_MONDAY) % 7
    chosen = []
    for difficulty, pile in _piles().items():
        packets = (pile[at : at + _PACKET] for at in range(0, len(pile), _PACKET))
        walk = [each for packet in packets for each in _mixed(packet, day.deck_seed)]
        count, first = WEEK[difficulty][weekday], _taken_before(day.number, difficulty)
        if day.make_up:
            first += count
        chosen += [walk[at % len(walk)] for at in range(first, first + count)]
    return _cards(chosen, day, library)


def subject_round(day: Day, library: Library) -> tuple[str, list[Card]]:
    rounds = [(key, *each) for key, deck in built_in().items() for each in deck.rounds]
    Random(day.deck_seed).shuffle(rounds)
    key, subject, first = rounds[day.earlier.get(ONE_SUBJECT.key, 0) % len(rounds)]
    return subject, _cards([(key, first + at) for at in range(QUESTIONS)], day, library)


def due(deck: Deck, today: int) -> int:
    """A bit map of the questions that a room may ask in the next half year, on any board."""
    if deck.key not in built_in():
        return 0
    indexes = _in_rounds(built_in()[deck.key])
    for difficulty, pile in _piles().items():
        first = _taken_before(today - _MAKE_UP_DAYS, difficulty) - _PACKET
        last = _taken_before(today + _DUE_DAYS, difficulty) + _PACKET
        coming = (pile[at % len(pile)] for at in range(first, last))
        indexes.update(index for key, index in coming if key == deck.key)
    return sum(1 << deck.place_of(index) for index in indexes)


def _taken_before(day: int, difficulty: int) -> int:
    """How many questions the rooms and make-up rooms have taken from one pile before this day."""
    weeks, weekday = divmod(day - _FIRST_MONDAY, 7)
    return 2 * (weeks * sum(WEEK[difficulty]) + sum(WEEK[difficulty][:weekday]))


def _in_rounds(deck: Deck) -> set[int]:
    return {first + at for _, first in deck.rounds for at in range(QUESTIONS)}


@cache
def _piles() -> dict[int, list[BuiltIn]]:
    """They are made from the shipped decks alone, so that no edit or import moves a question."""
    piles: dict[int, list[BuiltIn]] = {difficulty: [] for difficulty in WEEK}
    for key, deck in built_in().items():
        in_rounds = _in_rounds(deck)
        for index, question in enumerate(deck.questions):
            if index not in in_rounds:
                piles[question.difficulty].append((key, index))
    return {difficulty: _mixed(pile, 0) for difficulty, pile in piles.items()}


def _mixed(questions: Iterable[BuiltIn], seed: int) -> list[BuiltIn]:
    """Shuffle them, spreading each category evenly. Adding a few hardly moves the rest."""
    categories = defaultdict(list)
    for each in sorted(questions, key=lambda each: blake2b(f"{seed} {each}".encode()).digest()):
        categories[each[0]].append(each)
    spread = [
        ((at + 0.5) / len(category), each)
        for category in categories.values()
        for at, each in enumerate(category)
    ]
    return [each for _, each in sorted(spread, key=lambda pair: pair[0])]


def _cards(chosen: Sequence[BuiltIn], day: Day, library: Library) -> list[Card]:
    """The questions as the sysop has corrected them. Another stands in for one that is blanked."""
    decks = {deck.key: deck for deck in library.decks}
    dealt: dict[int, Card] = {}
    for at, (key, index) in enumerate(chosen):
        if (deck := decks.get(key)) and not deck.questions[deck.place_of(index)].blank:
            dealt[at] = Card.of(deck, deck.place_of(index))
    for at, (key, index) in enumerate(chosen):
        if at not in dealt:
            difficulty = built_in()[key].questions[index].difficulty
            dealt[at] = _stand_in(key, difficulty, list(dealt.values()), day, library)
    return [dealt[at] for at in range(len(chosen))]


def _stand_in(key: str, difficulty: int, dealt: list[Card], day: Day, library: Library) -> Card:
    def asked_from(deck: Deck) -> int:
        return sum({1 << card.index for card in dealt if card.deck == deck.name})

    def is_spent(deck: Deck) -> bool:
        return not cards.holds(deck, asked_from(deck).bit_count() + 1)

    chance = Random(f"{day.seed} {len(dealt)}")
    if not (decks := cards.shuffled(library, chance)):
        raise ValueError("every question has been blanked, so there are none to ask")
    deck = min(decks, key=lambda deck: (is_spent(deck), deck.key != key))
    asked, coming = asked_from(deck), due(deck, day.number)
    return Card.of(deck, cards.draw(deck, chance, difficulty, asked=asked, seen=0, due=coming))
