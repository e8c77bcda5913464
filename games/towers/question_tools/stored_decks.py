"""Finds decks on the shelf and changes them. Each change starts from what is stored right then."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from click import ClickException
from msgspec import Struct, structs

from door.kit import Shelf
from games.towers import content
from games.towers.content import Deck, Library, Question, Slot
from games.towers.question_tools.checks import fault, fingerprint, tidy

MAX_CATEGORIES = 200


class Placed(Struct, frozen=True):
    """Where a question went, or else the question already there that it repeats."""

    number: int
    repeats: Question | None = None


def key_for(names: Mapping[str, str], name: str) -> str | None:
    """The key of the deck with this name, in any case, or with this number in the list."""
    wanted = tidy(name).casefold()
    for number, (key, listed) in enumerate(names.items(), 1):
        if wanted in (listed.casefold(), str(number)):
            return key
    return None


def find(library: Library, name: str) -> Deck | None:
    key = key_for({deck.key: deck.name for deck in library.decks}, name)
    return next((deck for deck in library.decks if deck.key == key), None)


def require(library: Library, name: str) -> Deck:
    if deck := find(library, name):
        return deck
    raise ClickException(f"There is no category {name!r}; `trapdoor questions list` names them.")


def decks_for(documents: Mapping[str, str], categories: Iterable[str]) -> dict[str, Deck]:
    """The deck that each category's questions belong in, new or not, without its questions."""
    names, decks = content.deck_names(documents), {}
    count = len(names)
    for category in categories:
        if key := key_for(names, category):
            decks[category] = Deck(names[key], (), key)
        else:
            decks[category] = Deck(category, (), content.OWN + category.casefold())
            count += 1
            check_category_count(count)
    return decks


def check_category_count(count: int) -> None:
    if count > MAX_CATEGORIES:
        raise ClickException(
            f"That would make more than {MAX_CATEGORIES} categories, so nothing was"
            " changed; import with --category NAME, or remove some."
        )


def add(documents: dict[str, str], category: str, question: Question) -> Placed:
    """Append it to a category, which is made if it is new."""
    deck = decks_for(documents, [category])[category]
    slots = list(content.read_slots(documents, deck.key))
    if (at := _position(slots, question.text)) is not None:
        return Placed(at + 1, repeats=slots[at][0])
    documents[deck.key] = content.encode_slots(deck.key, deck.name, [*slots, (question, None)])
    return Placed(len(slots) + 1)


def add_alternative(documents: dict[str, str], category: str, text: str, answer: str) -> bool:
    """Accept one more answer to the question with this text. False if it was listed already."""
    before = dict(documents)
    amend(documents, category, text, lambda old: with_answers(old, [answer]))
    return documents != before


def amend(
    documents: dict[str, str], category: str, text: str, change: Callable[[Question], Question]
) -> Question:
    """Change the question with this text. Gives what it has become."""
    deck = require(content.load(documents), category)
    slots = list(content.read_slots(documents, deck.key))
    if (at := _position(slots, text)) is None:
        raise ClickException(f"That question is no longer in {deck.name}.")
    old, index = slots[at]
    if (new := change(old)) != old:
        check_change(new, at + 1, deck)
        slots[at] = (new, index)
        documents[deck.key] = content.encode_slots(deck.key, deck.name, slots)
    return new


def check_change(new: Question, number: int, deck: Deck) -> None:
    if not new.blank and (cause := fault(new)):
        raise ClickException(f"Question {number} of {deck.name} cannot take it: {cause}.")


def unlisted(question: Question, answers: Iterable[str]) -> list[str]:
    """Those of the answers that the question does not list yet."""
    listed = {"", *(answer.casefold() for answer in question.answers)}
    return [answer for answer in answers if tidy(answer).casefold() not in listed]


def with_answers(question: Question, answers: Iterable[str]) -> Question:
    """The question, accepting these answers too."""
    for answer in answers:
        if unlisted(question, [answer]):
            question = structs.replace(question, answers=(*question.answers, tidy(answer)))
    return question


def _position(slots: Sequence[Slot], text: str) -> int | None:
    """Where the last question with this text stands."""
    wanted = fingerprint(text)
    for at in reversed(range(len(slots))):
        question, _ = slots[at]
        if not question.blank and fingerprint(question.text) == wanted:
            return at
    return None


def replace(shelf: Shelf, deck: Deck, number: int, old: Question, new: Question) -> Question:
    """Change a question if it still reads as `old`. Gives what stands there afterwards."""
    with shelf.edit() as documents:
        if len(require(content.load(documents), deck.name).questions) < number:
            raise ClickException(f"Question {number} of {deck.name} has just been removed.")
        slots = list(content.read_slots(documents, deck.key))
        current, index = slots[number - 1]
        if current != old:
            return current
        slots[number - 1] = (new, index)
        documents[deck.key] = content.encode_slots(deck.key, deck.name, slots)
    return new
