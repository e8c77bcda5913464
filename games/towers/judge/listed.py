"""The answers that a listed answer stands for, however carelessly it was written."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product

from msgspec import Struct
from msgspec.structs import replace
from rapidfuzz.distance import OSA

from games.towers.judge import places
from games.towers.judge.asking import Asking, asking
from games.towers.judge.lexicon import is_forename, own_list
from games.towers.judge.numbers import is_number
from games.towers.judge.padding import without_filler, without_lead_in
from games.towers.judge.vocabulary import LINKS, LOGIC, UNITS, sorts
from games.towers.judge.words import Words, is_formula, words

_ASIDE = re.compile(r" ?[(\[]([^()\[\]]*)[)\]]")
_ALSO = re.compile(
    r"(?:or|(?:also )?(?:accept|allow)|a\.?k\.?a\.?|(?:also |better )?known as|also(?: called)?"
    r"|formerly|now|i\.?e\.?):? (.+)",
    re.I,
)
_EXPLANATION = re.compile(
    r" [-–—] |—|[;:] |(?<=\w[a-z\d)]{2})(?<!Mrs|Rev|Gen|Col|Sgt|rof|apt|ros)\. (?=[A-Za-z])"
    r"|,? (?=(?:because|since|although|though|but|due to|not|i\.e\.|e\.g\.|meaning) )"
    r"|, (?=(?:which|who|whose|where|when|as|an?|the|it|its|he|she|they|in|on|at|by|from|with|for"
    r"|after|near|\w+ed|or|also|now|formerly|aka) )"
)
_OR = re.compile(r",? or |(?<=[^\W\d]{3}) ?/ ?(?=[^\W\d]{3})| / ", re.I)
_LEADER = re.compile(r"((\w+) \w+) (?:and|&) (?:the|his) .+", re.I)  # Bob Marley and the Wailers
_WHEREABOUTS = re.compile(r", | (?:in|near) ")
_MOST_READINGS = 12


class ListedAnswer(Struct, frozen=True):
    text: str
    words: Words
    remarks: bool = False  # holds more than the answer, so that a part of it may be none of it
    region: Words = ()  # where the listed answer said it is


def readings(answer: str, question: str) -> tuple[ListedAnswer, ...]:
    """The answer as listed, and then each thing that it may be taken to mean."""
    asked = asking(question)
    meant = [each for text in _without_asides(answer, asked) for each in _bare(text, asked)]
    del meant[_MOST_READINGS:]
    meant += [other for each in meant for other in _synonyms(each, asked)]
    whole = words(answer)
    found = {whole: ListedAnswer(answer, whole, remarks=True)}
    for each in meant:
        # "Hamlet (Shakespeare)" does not make a word of the question an answer to it.
        if each.words == whole or not set(each.words) <= asked.said or asked.choices:
            found[each.words] = each
    return tuple(each for each in found.values() if each.words)


def respellings(listed: Sequence[ListedAnswer]) -> Iterator[ListedAnswer]:
    """Where Cerenkov is listed beside Cherenkov radiation, Cerenkov radiation is meant too."""
    spellings = [each.words[0] for each in listed if len(each.words) == 1]
    for spelling, reading in product(filter(_is_long_word, spellings), listed):
        for at, word in enumerate(reading.words):
            if len(reading.words) > 1 and OSA.distance(spelling, word) in (1, 2):
                yield replace(
                    reading, words=(*reading.words[:at], spelling, *reading.words[at + 1 :])
                )


def _is_long_word(word: str) -> bool:
    return word.isalpha() and len(word) > 5


def load() -> None:
    _other_names()


def _without_asides(answer: str, asked: Asking) -> Iterator[str]:
    plain = _ASIDE.sub("", answer).strip()
    yield plain
    for aside in _ASIDE.finditer(answer):
        if also := _ALSO.fullmatch(aside[1]):
            yield also[1]
        elif aside.end() < len(answer) or aside[0][0] != " ":
            yield re.sub(r"[()\[\]]", "", answer)
        elif places.regions(words(aside[1])):
            yield f"{plain}, {aside[1]}"
        elif _is_another_name(aside[1], plain, asked):
            yield aside[1]


def _is_another_name(aside: str, plain: str, asked: Asking) -> bool:
    """As in "Mark Twain (Samuel Clemens)" and "26 miles (42 km)", but not "Mercury (planet)"."""
    name, other = words(aside), words(plain)
    if not name or not other or asked.title:
        return False
    if is_number(name[0]):
        return is_number(other[0]) and name[-1] in UNITS
    if aside.isupper() != plain.isupper():
        return aside[0].lower() == plain[0].lower()
    if any(map(sorts, name)) or set(name) & (LINKS | LOGIC):
        return False
    if asked.person:
        return len(name) > 1 and aside.istitle()
    return len(name) < 3 and not name[0].endswith(("ly", "ed", "ing")) and not is_number(name[-1])


def _bare(text: str, asked: Asking) -> Iterator[ListedAnswer]:
    """Each answer that the text offers, with and without its explanation or its whereabouts."""
    head, *remarks = _EXPLANATION.split(text, maxsplit=1)
    # A title may have any punctuation, but only an explanation goes on in lower case.
    if asked.title and remarks and not re.search(r"\b[a-z]{4}", remarks[0]):
        head, remarks = text, []
    options = [head] if asked.title or asked.choices or is_formula(head) else _OR.split(head)
    if remarks and (also := _ALSO.fullmatch(remarks[0])):
        options.append(also[1])
    if asked.person and (band := _LEADER.fullmatch(head)) and is_forename(band[2].lower()):
        options.append(band[1])
    # In "Red or white wine", the options share their last word.
    if len(options) == 2 and " " not in options[0] and options[1].partition(" ")[2].islower():
        options.append(f"{options[0]} {options[1].partition(' ')[2]}")
    for option in options:
        if not asked.title:
            option = without_filler(option) or option
        whole = words(option)
        name, *where = _WHEREABOUTS.split(option, maxsplit=1)
        region = words(where[0]) if where else ()
        placed = bool(region) and _is_placed(words(name), region, asked)
        yield ListedAnswer(option, whole, remarks=placed)
        if placed:
            option, whole = name, words(name)
            yield ListedAnswer(option, whole, region=region)
        elif asked.person and option.count(",") == 1 and len(whole) < 4 and "and" not in whole:
            turned = " ".join(reversed(option.split(", ")))
            yield ListedAnswer(turned, words(turned))
        elif asked.person and where and ", " in option and "of" in region and "and" not in whole:
            # "Arthur Wellesley, 1st Duke of Wellington" is either.
            yield ListedAnswer(name, words(name))
            yield ListedAnswer(where[0], region[1:] if is_number(region[0]) else region)
        if not asked.title and (short := without_lead_in(whole)) != whole:
            yield ListedAnswer(" ".join(option.split()[-len(short) :]), short, region=region)


def _is_placed(name: Words, region: Words, asked: Asking) -> bool:
    """Whether the rest says where it is. "Spain, Portugal" is a list."""
    if asked.several or asked.title or "and" in region or not name or is_number(name[0]):
        return False
    around = places.regions(region)
    if places.is_place(name, places.COUNTRY) and not asked.sorts & {"town", "region"}:
        return bool(around and places.lies_in(name, around, frozenset()))
    return bool(around) or asked.place


def _synonyms(reading: ListedAnswer, asked: Asking) -> Iterator[ListedAnswer]:
    names = _other_names().get(_key(reading.words), ())
    # A question that uses one of the names, or asks about names, wants that very one.
    about_names = asked.said & {"formerly", "former", "renamed", "nickname", "abbreviation", "term"}
    about_names |= asked.said & {"real", "born", "pseudonym", "medical", "formula", "stand"}
    if not about_names and not any(set(name.words) <= asked.said for name in names):
        yield from (name for name in names if name.words != reading.words)


def _key(name: Words) -> str:
    joined = "".join(name)
    return joined.removesuffix("s") if len(joined) > 3 else joined


@cache
def _other_names() -> dict[str, tuple[ListedAnswer, ...]]:
    groups = [
        tuple(ListedAnswer(name, words(name), remarks=True) for name in line.split(", "))
        for line in own_list("synonyms.txt")
    ]
    return {_key(name.words): group for group in groups for name in group}
