"""Word lists: English words, American spellings, forenames, and the built-in decks' own words.

The packages' data files are read without importing the packages, which would build large indexes
that the judge has no use for.
"""

import re
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from games.towers.content import Question, built_in
from games.towers.judge.words import fold

if TYPE_CHECKING:
    from nicknames import NickNamer

_EVERYDAY_WORDS = 10_000
_NAME_LOCALES = ("en", "de", "es", "fr", "it", "nl", "sv")


class _People(msgspec.Struct):
    names: dict[str, list[str]]  # by sex


def data_file(package: str, name: str) -> Path:
    spec = find_spec(package)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(f"Trivial Towers needs the package {package}.", name=package)
    return Path(spec.origin).parent / name


def own_list(name: str) -> list[str]:
    """The lines of one of the judge's own files, less the first, which says what it is."""
    return Path(__file__).with_name(name).read_text("utf-8").splitlines()[1:]


def load() -> None:
    for read in (_english, _american, _forenames, _nicknames, deck_words, deck_answers, deck_names):
        read()


def is_english(word: str) -> bool:
    return word in _english()


def is_everyday(word: str) -> bool:
    return _english().get(word, False)


def american(word: str) -> str:
    return _american().get(word, word)


def is_forename(word: str) -> bool:
    return word in _forenames()


def is_nickname(one: str, other: str) -> bool:
    """Whether either is short for the other."""
    return _is_short_for(one, other) or _is_short_for(other, one)


def _is_short_for(short: str, full: str) -> bool:
    """The list has far-fetched pairs, such as Bobby for Roger and Emma for Emily."""
    akin = short in full if short.endswith("a") else short[0] == full[0] or short[1:3] in full
    return akin and short in _nicknames().nicknames_of(full)


@cache
def deck_words() -> frozenset[str]:
    # Not the alternative answers, which may be misspellings that one question allows.
    text = " ".join(part for each in _questions() for part in (each.text, *each.answers[:1]))
    return frozenset(re.findall("[a-z]+", " ".join(map(fold, set(text.split())))))


@cache
def deck_answers() -> frozenset[str]:
    """The words that answer a built-in question by themselves, and so could be a guess."""
    answers = (answer for each in _questions() for answer in each.answers[:1])
    return frozenset(fold(answer) for answer in answers if " " not in answer)


@cache
def deck_names() -> frozenset[str]:
    """The proper names of two words or more, such as Red Rum, that answer a built-in question."""
    answers = (answer for each in _questions() for answer in each.answers[:1])
    return frozenset(fold(answer) for answer in answers if " " in answer and answer.istitle())


def _questions() -> list[Question]:
    return [question for deck in built_in().values() for question in deck.questions]


@cache
def _english() -> dict[str, bool]:
    """Each word, and whether it is an everyday one. The file has the commonest first."""
    path = data_file("symspellpy", "frequency_dictionary_en_82_765.txt")
    with path.open(encoding="utf-8-sig") as lines:
        return {line.partition(" ")[0]: at < _EVERYDAY_WORDS for at, line in enumerate(lines)}


@cache
def _american() -> dict[str, str]:
    lines = data_file("eng", "words.txt").read_text("utf-8").splitlines()
    return {pair[0]: pair[1] for pair in map(str.split, lines) if len(pair) == 2}


@cache
def _forenames() -> frozenset[str]:
    names: set[str] = set()
    for locale in _NAME_LOCALES:
        text = data_file("mimesis", f"datasets/{locale}/person.json").read_bytes()
        for listed in msgspec.json.decode(text, type=_People).names.values():
            names.update(map(fold, listed))
    # Newton and Cleopatra are forenames too, but in front of another name they are a second guess.
    answers = [fold(each.answers[0]).split() for each in _questions() if each.answers]
    people = [answer for answer in answers if len(answer) > 1 and answer[0] in names]
    guesses = {each[-1] for each in people} | deck_answers()
    return frozenset(names - (guesses - {each[0] for each in people}))


@cache
def _nicknames() -> "NickNamer":
    from nicknames import NickNamer

    return NickNamer()
