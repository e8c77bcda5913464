"""The decks: the built-in questions, with the sysop's edits and imports laid over them.

The shelf holds one document for each deck that the sysop has changed or made. An edit to a
built-in question remembers that question and its neighbours, so it finds its place again when a
release corrects or moves it. An added question keeps its number; new built-in ones come after it.
"""

import json
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from tempfile import SpooledTemporaryFile

import msgspec
from click import ClickException
from msgspec import Raw, Struct
from msgspec.structs import astuple, replace

MAX_QUESTION = 150
MAX_ANSWER = 56
VERSION = 2
UNRATED, EASY, MEDIUM, HARD = range(4)
DIFFICULTY_NAMES = ("", "easy", "medium", "hard")
BUILT_IN = "built-in/"
OWN = "category/"

_FILES = ("geography", "history", "science", "arts", "screen", "leisure")
_MOST_FOLLOWING = 500
_SPOOL_BYTES = 2**20  # a larger document is put together on disk, which takes less memory


class Question(Struct, frozen=True, omit_defaults=True):
    text: str = ""
    answers: tuple[str, ...] = ()  # the first is shown
    difficulty: int = UNRATED

    @property
    def blank(self) -> bool:
        return not self.text


class Deck(Struct, frozen=True):
    name: str
    questions: tuple[Question, ...]
    key: str = ""  # its document on the shelf
    # Where each built-in question now stands, if the sysop has changed the deck.
    built_in_places: tuple[int, ...] = ()
    rounds: tuple[tuple[str, int], ...] = ()  # as shipped: each subject, and its first question

    def place_of(self, built_in_index: int) -> int:
        return self.built_in_places[built_in_index] if self.built_in_places else built_in_index


class Library(Struct, frozen=True):
    decks: tuple[Deck, ...]


class Original(Struct, frozen=True):
    """A built-in question as it stood when the sysop changed it, and the texts either side."""

    question: Question
    previous: str
    following: str


class Entry(Struct, omit_defaults=True):
    number: int
    question: Question
    replaces: Original | None = None
    # The added questions that have the next numbers. As bare fields they take a third of the room.
    followed_by: list[tuple[str, tuple[str, ...], int]] = []


class _Heading(Struct):
    version: int
    name: str = ""


class _Document(Struct):
    version: int
    name: str
    entries: list[Raw]  # each is an `Entry`, decoded in its turn, to save memory


_ENTRY_DECODER = msgspec.json.Decoder(Entry)
# This writes only ASCII. One curly quote would double the memory that a whole document takes.
_ENCODER = json.JSONEncoder(separators=(",", ":"))


class ShelfError(ClickException):
    """A stored deck that this release cannot read. A command shows it to the sysop as it is."""


# A question, and the index of the built-in question whose place it has, if any.
Slot = tuple[Question, int | None]


def load(shelf: Mapping[str, str]) -> Library:
    return Library(tuple(_read_deck(shelf, key, name) for key, name in deck_names(shelf).items()))


def deck_names(shelf: Mapping[str, str]) -> dict[str, str]:
    """Each deck's name by its key, in the order in which they are listed."""
    shipped = built_in()
    stored = {key: _stored_name(key, text) for key, text in shelf.items() if _is_deck(key)}
    names = {key: deck.name for key, deck in shipped.items()}
    for key in sorted(stored.keys() - shipped.keys()):
        name = stored[key]
        # A release may bring a category with a name that the sysop has used already.
        while name.casefold() in map(str.casefold, names.values()):
            name += "+"
        names[key] = name
    return names


def _read_deck(shelf: Mapping[str, str], key: str, name: str) -> Deck:
    if key not in shelf:
        return built_in()[key]
    slots = list(read_slots(shelf, key))
    places = tuple(at for at, (_, index) in enumerate(slots) if index is not None)
    return Deck(name, tuple(question for question, _ in slots), key, places)


@cache
def built_in() -> dict[str, Deck]:
    """The decks as shipped, by their keys on the shelf."""
    return {BUILT_IN + stem: _read_built_in(stem) for stem in _FILES}


def _read_built_in(stem: str) -> Deck:
    path = Path(__file__).with_name("questions") / f"{stem}.txt"
    heading, *lines = path.read_text(encoding="utf-8").splitlines()
    questions: list[Question] = []
    rounds = []
    for line in lines:
        if line.startswith("## "):
            rounds.append((line.removeprefix("## "), len(questions)))
        elif line.strip():
            questions.append(parse_line(line))
    return Deck(heading.removeprefix("# "), tuple(questions), BUILT_IN + stem, rounds=tuple(rounds))


def parse_line(line: str) -> Question:
    """`3 | Question? | Answer | Alternative`. Without the leading difficulty, it is easy."""
    parts = [part.strip() for part in line.split("|")]
    difficulty = int(parts.pop(0)) if parts[0].isdecimal() else EASY
    return Question(parts[0], tuple(parts[1:]), difficulty)


def originals(key: str) -> Sequence[Question]:
    return built_in()[key].questions if key in built_in() else ()


def read_slots(shelf: Mapping[str, str], key: str) -> Iterator[Slot]:
    """One deck's questions in order, in the form that `encode_slots` saves."""
    shipped = originals(key)
    with _damage_reported(key):
        entries = _stored_entries(shelf, key)
        decoded = enumerate(map(_ENTRY_DECODER.decode, entries if shipped else ()))
        edits = {at: entry for at, entry in decoded if entry.replaces}
        yield from _lay_over(shipped, edits, map(_ENTRY_DECODER.decode, entries))


def most_slots(shelf: Mapping[str, str], key: str) -> int:
    """The deck has no more questions than this, which is far quicker to find than their count."""
    with _damage_reported(key):
        entries = map(_ENTRY_DECODER.decode, _stored_entries(shelf, key))
        return len(originals(key)) + sum(1 + len(entry.followed_by) for entry in entries)


def _stored_entries(shelf: Mapping[str, str], key: str) -> list[Raw]:
    return msgspec.json.decode(shelf[key], type=_Document).entries if key in shelf else []


def encode_slots(key: str, name: str, slots: Iterable[Slot]) -> str:
    """The document for a deck, which holds only what differs from the built-in one."""
    with SpooledTemporaryFile(_SPOOL_BYTES, "w+", encoding="ascii") as text:
        text.write(f'{{"version":{VERSION},"name":{_ENCODER.encode(name)},"entries":[')
        for at, entry in enumerate(_entries(originals(key), slots)):
            separator = "," if at else ""
            text.write(separator + _ENCODER.encode(msgspec.to_builtins(entry)))
        text.write("]}")
        text.seek(0)
        return text.read()


def _entries(shipped: Sequence[Question], slots: Iterable[Slot]) -> Iterator[Entry]:
    added = None  # the entry that the next added question will join
    for number, (question, index) in enumerate(slots, 1):
        if added and (index is not None or len(added.followed_by) == _MOST_FOLLOWING):
            yield added
            added = None
        if index is not None:
            if question != shipped[index]:
                yield _edit(number, question, shipped, index)
        elif added:
            added.followed_by.append(astuple(question))
        else:
            added = Entry(number, question)
    if added:
        yield added


def _edit(number: int, question: Question, shipped: Sequence[Question], index: int) -> Entry:
    """Only a difficulty that the sysop changed is kept, so a release can still rate the rest."""
    if question.difficulty == shipped[index].difficulty:
        question = replace(question, difficulty=UNRATED)
    return Entry(number, question, _original(shipped, index))


def _rated_like(edit: Question, original: Question) -> Question:
    return edit if edit.difficulty or edit.blank else replace(edit, difficulty=original.difficulty)


def _is_deck(key: str) -> bool:
    return key.startswith((BUILT_IN, OWN))


def _stored_name(key: str, text: str) -> str:
    with _damage_reported(key):
        heading = msgspec.json.decode(text, type=_Heading)
    if heading.version > VERSION:
        raise ShelfError(f"The questions in {key} were saved by a newer Trapdoor; upgrade.")
    return heading.name


@contextmanager
def _damage_reported(key: str) -> Iterator[None]:
    try:
        yield
    except msgspec.DecodeError as error:
        raise ShelfError(f"The questions in {key} are damaged ({error}); use a backup.") from None


def _original(shipped: Sequence[Question], index: int) -> Original:
    previous = shipped[index - 1].text if index else ""
    following = shipped[index + 1].text if index + 1 < len(shipped) else ""
    return Original(shipped[index], previous, following)


def _lay_over(
    shipped: Sequence[Question], edits: Mapping[int, Entry], entries: Iterable[Entry]
) -> Iterator[Slot]:
    """`edits` are those of `entries` that replace a built-in question, by their positions."""
    places = _places(shipped, edits)
    edited = {
        index: _rated_like(edits[at].question, shipped[index]) for at, index in places.items()
    }
    waiting = deque((edited.get(index, old), index) for index, old in enumerate(shipped))
    number = 1
    # An edit whose original has gone stays, like an added question, at its number.
    for at, entry in enumerate(entries):
        if at not in places:
            while waiting and number < entry.number:
                yield waiting.popleft()
                number += 1
            yield entry.question, None
            yield from ((Question(*fields), None) for fields in entry.followed_by)
            number += 1 + len(entry.followed_by)
    yield from waiting


def _places(shipped: Sequence[Question], edits: Mapping[int, Entry]) -> dict[int, int]:
    """For each edit, the index of today's version of the question that it replaced."""
    free = {question.text: index for index, question in enumerate(shipped)}
    replaced = {at: entry.replaces for at, entry in edits.items() if entry.replaces}
    places = {
        at: free.pop(old.question.text) for at, old in replaced.items() if old.question.text in free
    }
    for at, old in replaced.items():
        if at not in places and (text := _corrected(old, shipped, free)):
            places[at] = free.pop(text)
    return places


def _corrected(old: Original, shipped: Sequence[Question], free: Mapping[str, int]) -> str:
    """A reworded question has the same neighbours, or the same answer and much the same text."""
    same_answer = []
    for text, index in free.items():
        new = _original(shipped, index)
        if (new.previous, new.following) == (old.previous, old.following):
            return text
        if set(new.question.answers) & set(old.question.answers):
            same_answer.append(text)
    return "".join(get_close_matches(old.question.text, same_answer, n=1, cutoff=0.75))
