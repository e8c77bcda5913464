"""Word lists: English words, forenames, well-known people, and the built-in decks' own words."""

import re
from functools import cache
from importlib.resources import files
from pathlib import Path

from nicknames import NickNamer, name_triplets
from symspellpy import SymSpell  # type: ignore[import-untyped]

from games.towers.content import Question, built_in
from games.towers.judge.words import Words, fold, spelled

_EVERYDAY_WORDS = 10_000


def own_list(name: str) -> list[str]:
    """The lines of one of the judge's own files, less the first, which says what it is."""
    return Path(__file__).with_name(name).read_text("utf-8").splitlines()[1:]


def load() -> None:
    for read in (_english, _people, _forenames, _nicknames, deck_words, deck_answers, deck_names):
        read()


def is_english(word: str) -> bool:
    return word in _english()


def is_everyday(word: str) -> bool:
    return _english().get(word, False)


def forenames_of(surname: str) -> Words:
    """The forenames of the best-known person who has this surname."""
    return _people().get(surname, ())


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
    """Each word, and whether it is an everyday one."""
    speller = SymSpell(max_dictionary_edit_distance=0, prefix_length=1)  # its words, and no index
    # symspellpy's own manual loads its dictionary by this name.
    dictionary = files("symspellpy") / "frequency_dictionary_en_82_765.txt"
    speller.load_dictionary(str(dictionary), term_index=0, count_index=1, encoding="utf-8-sig")
    commonest_first = sorted(speller.words, key=speller.words.__getitem__, reverse=True)
    return {word: at < _EVERYDAY_WORDS for at, word in enumerate(commonest_first)}


@cache
def _people() -> dict[str, Words]:
    names = (spelled(name) for line in own_list("people.txt") for name in line.split(", "))
    return {name[-1]: name[:-1] for name in names}


@cache
def _forenames() -> frozenset[str]:
    names = {name for each in name_triplets() for name in (each.name1, each.name2)}
    names.update(name for line in own_list("forenames.txt") for name in line.split())
    names.update(forenames[0] for forenames in _people().values() if forenames)
    # Newton and Cleopatra are forenames too, but in front of another name they are a second guess.
    answers = [fold(each.answers[0]).split() for each in _questions() if each.answers]
    people = [answer for answer in answers if len(answer) > 1 and answer[0] in names]
    guesses = {each[-1] for each in people} | deck_answers()
    return frozenset(names - (guesses - {each[0] for each in people}))


@cache
def _nicknames() -> NickNamer:
    return NickNamer()
