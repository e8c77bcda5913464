"""Sets what was typed against each reading of the listed answers."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from msgspec.structs import replace

from games.towers.content import Question
from games.towers.judge import extras, lexicon, places
from games.towers.judge.asking import Asking, asking
from games.towers.judge.listed import ListedAnswer, readings, respellings
from games.towers.judge.names import is_personal_name, names_a_person
from games.towers.judge.numbers import ROMAN, is_date_in_figures, is_number
from games.towers.judge.padding import (
    unpadded_after,
    unpadded_before,
    without_filler,
    without_lead_in,
)
from games.towers.judge.spelling import is_kindred, is_slip, run_together, same
from games.towers.judge.vocabulary import LINKS, LOGIC, PARTICLES, QUALIFIERS, TITLES, UNITS
from games.towers.judge.words import Words, fold, spelled, words

_TRUTH: dict[Words, Words] = {("true",): ("t", "y", "yes"), ("false",): ("f", "n", "no")}
_COMPASS = {"n": "north", "s": "south", "e": "east", "w": "west"}
_SEPARATOR = re.compile(r",? (?:and|&) |, ?", re.I)
_MOST_WORDS = 16
_MOST_ITEMS = 7
_LONGEST_ITEM = 4  # words


@lru_cache(maxsize=64)  # a league's results have one room's questions judged thousands of times
def _studied(text: str, answers: tuple[str, ...]) -> tuple[Asking, tuple[ListedAnswer, ...]]:
    listed = [each for one in answers for each in readings(one, text)]
    return asking(text), (*listed, *respellings(listed))


class Attempt:
    """One typed answer to one question."""

    def __init__(self, typed: str, question: Question) -> None:
        self._typed = typed
        self._answers = question.answers
        self._asked, self._listed = _studied(question.text, tuple(question.answers))
        self._forms = self._read(typed)
        self._has_separator = bool(re.search(r"(?<!\d)[,;/]", without_filler(typed)))

    def is_right(self) -> bool:
        if not self._forms:
            plain = fold(self._typed).split()
            return any(plain == fold(answer).split() for answer in self._answers)
        letters = spelled(self._typed)
        if any(run_together(letters, spelled(answer)) for answer in self._answers):
            return True
        return any(self._gives(given, each) for each in self._listed for given in self._forms)

    def is_part(self) -> bool:
        """Whether it is some of an answer, has nothing wrong in it, and says something."""
        asked = self._asked
        for given in self._forms:
            telling = set(given) - asked.said - QUALIFIERS - LINKS - LOGIC - TITLES - PARTICLES
            if not any(len(word) > 1 for word in telling):
                continue
            for each in self._listed:
                if each.remarks or len(given) >= len(each.words) or each.words[0] == "minus":
                    continue
                # Virginia is a whole answer, and not the start of West Virginia.
                if places.is_place(given) and places.is_place(each.words):
                    continue
                if all(any(is_slip(word, other) for other in each.words) for word in given):
                    return True
        return False

    def _read(self, typed: str) -> list[Words]:
        """What was typed, and each shorter thing that it may be taken to mean."""
        whole = words(typed)
        if not 0 < len(whole) <= _MOST_WORDS:
            return []
        text = without_filler(typed)
        bare = (whole if text == typed else words(text)) or whole
        forms = [whole, bare, without_lead_in(bare)]
        fully_named = self._asked.person and any(each.words[1:] for each in self._listed)
        if fully_named and len(bare) < 5 and text.count(",") == 1:
            surname, forenames = text.split(",")
            forms.append(words(f"{forenames} {surname}"))
        letters = tuple(word for word in spelled(text) if word != "the")
        if len(letters) > 2 and all(len(word) == 1 and word.isalpha() for word in letters):
            forms.append(("".join(letters),))  # the I of F.B.I. is no numeral
        if len(bare) > 1 and bare[0] in _COMPASS:
            forms.append((_COMPASS[bare[0]], *bare[1:]))
        return list(dict.fromkeys(filter(None, forms)))

    def _gives(self, given: Words, listed: ListedAnswer) -> bool:
        return (
            same(given, listed.words)
            or self._stands_for(given, listed)
            or self._surrounds(given, listed)
            or self._names(given, listed)
            or self._lists(given, listed)
        )

    def _stands_for(self, given: Words, listed: ListedAnswer) -> bool:
        """Whether it is the answer put another way, as initials, a numeral or a nationality."""
        wanted, said = listed.words, self._asked.said
        one, other = "".join(given), "".join(wanted)
        if one in _TRUTH.get(wanted, ()) or is_date_in_figures(given, wanted):
            return True
        if set(given) <= said:
            return False
        if len(given) == len(wanted) and is_kindred(given[-1], wanted[-1]):
            return given[:-1] == wanted[:-1] and not self._asked.title and not self._asked.person
        if other == ROMAN.get(one) or (len(other) > 1 and one == ROMAN.get(other)):
            return len(one) > 1 and not said & {"roman", "numeral", "numerals", "letters"}
        if said & {"nationality", "country"} and (
            places.is_demonym_of(given, wanted) or places.is_demonym_of(wanted, given)
        ):
            return True
        if set(wanted) < set(given) and places.are_one_country(given, wanted):
            return True
        if said & {"stand", "stands", "abbreviation", "acronym", "initials", "short"}:
            return False
        short = listed.text.isupper() and all(map(lexicon.is_english, given))
        return _are_initials(one, wanted) or (short and _are_initials(other, given))

    def _surrounds(self, given: Words, listed: ListedAnswer) -> bool:
        """Whether the core of the answer is there, with nothing round it that changes it."""
        asked = self._asked
        if listed.remarks and (placed := [each for each in self._listed if each.region]):
            listed = replace(listed, region=placed[0].region)  # Cambridge, but only that one
        for core, lost in extras.cores(listed.words, asked):
            if same(given, core):
                return True
            if len(given) == 1 or set(core) <= asked.said:
                continue
            for start, end in islice(_spans(given, core), 2):
                before = unpadded_before(given[:start], asked)
                after = given[end:]
                # A unit in place of the listed one is no padding, even if the question has it.
                if extras.Lost.UNIT not in lost or UNITS.isdisjoint(after):
                    after = unpadded_after(after, asked)
                # After a comma, anything but its whereabouts is another guess.
                if self._has_separator and (before or after):
                    if not before and extras.says_where(after, core, listed, asked):
                        return True
                elif extras.may_precede(before, core, lost, self._listed, asked) and (
                    extras.may_follow(after, core, lost, listed, asked)
                ):
                    return True
        return False

    def _names(self, given: Words, listed: ListedAnswer) -> bool:
        if not is_personal_name(listed, self._asked):
            return False
        bare = unpadded_after(unpadded_before(given, self._asked), self._asked)
        return any(
            names_a_person(each, listed, self._listed, self._asked) for each in {given, bare}
        )

    def _lists(self, given: Words, listed: ListedAnswer) -> bool:
        """Whether it has every item and no other, in any order unless the question fixes one."""
        asked = self._asked
        parts = _SEPARATOR.split(listed.text)
        if len(parts) == 1 and asked.several:
            parts = listed.text.split()
        if not 1 < len(parts) <= _MOST_ITEMS or asked.title or listed.remarks:
            return False
        items = [ListedAnswer(part, found) for part in parts if (found := words(part))]
        rest = tuple(word for word in given if word != "and")
        while items and rest:
            if (first := self._first_item(rest, items[:1] if asked.ordered else items)) is None:
                return False
            item, length = first
            items.remove(item)
            rest = rest[length:]
        return not items and not unpadded_after(rest, asked)

    def _first_item(
        self, given: Words, items: list[ListedAnswer]
    ) -> tuple[ListedAnswer, int] | None:
        """The item that the words begin with, and how many of them it takes up."""
        for length in range(min(len(given), _LONGEST_ITEM), 0, -1):
            for item in items:
                if self._is_item(given[:length], item):
                    return item, length
        return None

    def _is_item(self, given: Words, item: ListedAnswer) -> bool:
        if len(given) > len(item.words) + 1:
            return False
        if same(given, item.words):
            return True
        fewer = len(given) < len(item.words)
        return (fewer and given in dict(extras.cores(item.words, self._asked))) or (
            is_slip(given[-1], item.words[-1]) and names_a_person(given, item, (), self._asked)
        )


def _spans(given: Words, core: Words) -> Iterator[tuple[int, int]]:
    """Where the core stands among the words, perhaps with a space more or less."""
    joined = "".join(core)
    for start, word in enumerate(given):
        if is_slip(word, core[0]) and same(given[start : start + len(core)], core):
            yield start, start + len(core)
        elif word[0] == joined[0] and not is_number(word):
            for end in (start + len(core) - 1, start + len(core) + 1):
                if "".join(given[start:end]) == joined:
                    yield start, end


def _are_initials(letters: str, name: Words) -> bool:
    small = LINKS | {"and", "for", "to"}
    initials = ("".join(word[0] for word in name if word not in skipped) for skipped in ((), small))
    return len(letters) > 2 and letters.isalpha() and letters in initials
