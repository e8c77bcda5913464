"""Finds decks on the shelf and changes them. Each change starts from what is stored right then."""

from collections.abc import Iterable, Mapping

from click import ClickException

from door.kit import Shelf
from games.towers import content
from games.towers.content import Deck, Library, Question
from games.towers.question_tools.checks import fingerprint, tidy

MAX_CATEGORIES = 200


def read_library(documents: Mapping[str, str]) -> Library:
    try:
        return content.load(documents)
    except content.ShelfError as error:
        raise ClickException(str(error)) from None


def find(library: Library, name: str) -> Deck | None:
    """The deck with this name, in any case, or this number in the list."""
    wanted = tidy(name).casefold()
    for number, deck in enumerate(library.decks, 1):
        if wanted in (deck.name.casefold(), str(number)):
            return deck
    return None


def require(library: Library, name: str) -> Deck:
    if deck := find(library, name):
        return deck
    raise ClickException(f"There is no category {name!r}; `trapdoor questions list` names them.")


def add(
    documents: dict[str, str], additions: Mapping[str, Iterable[Question]]
) -> dict[str, list[Question | None]]:
    """Append to categories, making those that are new.

    For each question, gives None if it was added, or else the one already there that it repeats.
    """
    library = read_library(documents)
    count = len(library.decks)
    repeats: dict[str, list[Question | None]] = {}
    for name, questions in additions.items():
        deck = find(library, name)
        if deck is None:
            deck, count = Deck(name, (), content.OWN + name.casefold()), count + 1
            if count > MAX_CATEGORIES:
                raise ClickException(
                    f"That would make more than {MAX_CATEGORIES} categories, so nothing was"
                    " changed; import with --category NAME, or remove some."
                )
        slots = content.read_slots(documents, deck.key)
        known = {fingerprint(question.text): question for question, _ in slots}
        repeats[name] = []
        for question in questions:
            mark = fingerprint(question.text)
            repeats[name].append(known.get(mark))
            if mark not in known:
                known[mark] = question
                slots.append((question, None))
        if len(slots) > len(deck.questions):
            documents[deck.key] = content.encode_slots(deck.key, deck.name, slots)
    return repeats


def replace(shelf: Shelf, deck: Deck, number: int, old: Question, new: Question) -> Question:
    """Change a question if it still reads as `old`. Gives what stands there afterwards."""
    with shelf.edit() as documents:
        if len(require(read_library(documents), deck.name).questions) < number:
            raise ClickException(f"Question {number} of {deck.name} has just been removed.")
        slots = content.read_slots(documents, deck.key)
        current, index = slots[number - 1]
        if current != old:
            return current
        slots[number - 1] = (new, index)
        documents[deck.key] = content.encode_slots(deck.key, deck.name, slots)
    return new
