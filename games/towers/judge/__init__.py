"""Judges a typed answer: it forgives how a thing is written, but never a different thing.

Every word typed must be accounted for, which is what defeats a list of guesses.

`judge(typed, question)` gives a `Verdict`. On `INCOMPLETE`, ask once for more and pass the reply
to `judge_more(typed, more, question)`, which says `RIGHT` or `WRONG`. The reply may be the whole
answer or only what was missing. `is_right(typed, question)` is for where nobody can be asked.

Call `warm_up()` once, off the event loop, before play. Otherwise the first verdict that needs the
word lists stops to read them.
"""

import re
from collections.abc import Iterator
from enum import Enum, auto
from itertools import permutations

from games.towers.content import Question
from games.towers.judge.asking import QUALIFIERS, TITLES, Asking, asking
from games.towers.judge.padding import unpadded
from games.towers.judge.spelling import is_slip, looks_like, sounds_like
from games.towers.judge.words import Words, fold, is_number, spelled, words

_LONGEST = 200
_TRUTH: dict[Words, Words] = {("true",): ("t", "y", "yes"), ("false",): ("f", "n", "no")}
_COMPASS = {"n": "north", "s": "south", "e": "east", "w": "west"}
_FEATURES_BEFORE = {"mount", "lake", "river"}
_FEATURES_AFTER = {"ocean", "river", "desert", "mountains", "islands"}
_UNITS = {
    "degrees", "percent", "years", "months", "weeks", "days", "hours", "minutes", "seconds",
    "miles", "yards", "feet", "inches", "kilometres", "metres", "centimetres", "mph", "points",
}  # fmt: skip
_PARTICLES = {"van", "von", "de", "da", "di", "du", "del", "der", "la", "le", "bin", "al"}
_NOT_SURNAMES = {"united", "city", "brothers", "sisters", "states", "union", "republic", "empire",
                 "man", "woman", "family", "brother"}  # fmt: skip


class Verdict(Enum):
    RIGHT = auto()
    INCOMPLETE = auto()  # a forename alone, half of a pair, "whale" for "Blue whale"
    WRONG = auto()


def warm_up() -> None:
    """Reads the word lists. It blocks, and is safe to call from any thread and more than once."""
    is_slip("warmm", "warm")


def judge(typed: str, question: Question) -> Verdict:
    if is_right(typed, question):
        return Verdict.RIGHT
    given = set(words(typed[:_LONGEST]))
    part = any(given < set(words(answer)) for answer in question.answers)
    return Verdict.INCOMPLETE if part and given - asking(question.text).said else Verdict.WRONG


def judge_more(typed: str, more: str, question: Question) -> Verdict:
    """The last word on an incomplete answer, once the player has added to it or typed it anew."""
    wholes = (more, f"{typed} {more}", f"{more} {typed}")
    return Verdict.RIGHT if any(is_right(each, question) for each in wholes) else Verdict.WRONG


def is_right(typed: str, question: Question) -> bool:
    if not typed.strip() or len(typed) > _LONGEST:
        return False
    asked = asking(question.text)
    tries = unpadded(typed, asked)
    if asked.person and typed.count(",") == 1:
        tries.add(" ".join(reversed(typed.split(","))))
    # "Ankara, Turkey", where the question has named Turkey and offers no choices.
    head, comma, tail = typed.rpartition(",")
    if comma and tail[:1] == " " and _only_repeats(words(tail), asked):
        tries.add(head)
    answers = {*question.answers, *(re.sub(r" \(.*?\)", "", each) for each in question.answers)}
    if any(_gives(attempt, answer, asked) for attempt in tries for answer in answers):
        return True
    # "Billie Jean", listed beside "Billie Jean King", does not end in a surname.
    names = [one for one in answers if not any(other.startswith(one + " ") for other in answers)]
    return asked.person and any(
        _names(given, name, asked) for given in filter(None, map(words, tries)) for name in names
    )


def _only_repeats(phrase: Words, asked: Asking) -> bool:
    return set(phrase) <= asked.said and "or" not in asked.said and not any(map(is_number, phrase))


def _gives(typed: str, answer: str, asked: Asking) -> bool:
    given, wanted = words(typed), words(answer)
    if not given or not wanted:
        return fold(typed).split() == fold(answer).split()
    if "".join(given) in _TRUTH.get(wanted, ()) or _run_together(spelled(typed), spelled(answer)):
        return True
    if len(given) > 1 and _COMPASS.get(given[0]) == wanted[0]:
        given = (wanted[0], *given[1:])
    if asked.several and len(items := _without_and(given)) <= 5:
        return any(_same(order, _without_and(wanted)) for order in permutations(items))
    # Words come off one side only: Lake Victoria is not Victoria Falls.
    return (
        _same(given, wanted)
        or any(_same(given, short) for short in _shortened(wanted, asked, listed=True))
        or any(_same(short, wanted) for short in _shortened(given, asked, listed=False))
    )


def _without_and(phrase: Words) -> Words:
    return tuple(word for word in phrase if word != "and")


def _run_together(given: Words, wanted: Words) -> bool:
    """The same but for spaces, none of which parts two numbers."""
    numbers = [list(filter(is_number, phrase)) for phrase in (given, wanted)]
    return "".join(given) == "".join(wanted) and numbers[0] == numbers[1]


def _same(given: Words, wanted: Words) -> bool:
    if _run_together(given, wanted):
        return True
    if "and" in wanted[1:-1] and "and" not in given:
        wanted = _without_and(wanted)
    if len(given) == len(wanted):
        return all(map(is_slip, given, wanted))
    spaced_differently = all(len(word) > 2 and word.isalpha() for word in given + wanted)
    one, other = "".join(given), "".join(wanted)
    return spaced_differently and sounds_like(one, other) and is_slip(one, other)


def _shortened(phrase: Words, asked: Asking, listed: bool) -> Iterator[Words]:
    """The phrase without words at either end that go without saying."""
    before, after = set(asked.subject), set(asked.subject)
    if asked.person:
        before |= TITLES
    if listed:
        before |= _FEATURES_BEFORE
        after |= _FEATURES_AFTER
    after |= {word + "s" for word in after if not is_number(word)}
    if is_number(phrase[0]) or phrase[0] == "minus":
        after |= {word for word in asked.said if not is_number(word)} - {"or", "and"}
        after |= _UNITS if listed else {"degrees", "years"}
    start, end = 0, len(phrase)
    while start < end and (phrase[start] in before or (start and phrase[start] == "of")):
        start += 1
    while end and phrase[end - 1] in after:
        end -= 1
    for first in range(start + 1):
        for last in range(max(end, first + 1), len(phrase) + 1):
            rest = phrase[first:last]
            if rest != phrase and not set(rest) <= asked.said | QUALIFIERS | {"of"}:
                yield rest


def _names(given: Words, answer: str, asked: Asking) -> bool:
    """The surname, after any of the person's other names or initials in their order."""
    name = tuple(word for word in spelled(answer) if word not in ("jr", "sr"))
    if not _is_personal_name(answer, name):
        return False
    *forenames, surname = name
    *others, last = given[:-1] if given[-1] == "junior" and len(given) > 1 else given
    if others and others[0] in TITLES and others[0] not in forenames:
        # King George is not Prince George.
        if forenames[0] in TITLES:
            return False
        del others[0]
    if not others and (surname in asked.said or len(surname) < 3):
        return False
    if not others and forenames[-1] in _PARTICLES and is_slip(last, forenames[-1] + surname):
        return True
    needed = {forename[0] for forename in forenames if forename in QUALIFIERS}
    if not is_slip(last, surname) or (others and needed - {other[0] for other in others}):
        return False
    if "".join(others) == "".join(forename[0] for forename in forenames):
        return True
    unused = iter(forenames)
    return all(
        any(_is_forename(other, forename, middle=at > 0) for forename in unused)
        for at, other in enumerate(others)
    )


def _is_forename(typed: str, forename: str, middle: bool) -> bool:
    return (
        typed == forename[0]
        or (middle and typed[0] == forename)
        or {typed, forename} <= _PARTICLES
        or looks_like(typed, forename)
        or (typed[:2] == forename[:2] and sounds_like(typed, forename))
    )


def _is_personal_name(answer: str, name: Words) -> bool:
    capitalised = all(part[0].isupper() or fold(part) in _PARTICLES for part in answer.split())
    return (
        capitalised
        and " " in answer
        and 2 <= len(name) <= 5
        and name[0] not in QUALIFIERS | {"the", "a", "an"}
        and name[-1] not in _NOT_SURNAMES | QUALIFIERS - {"west", "north", "major", "little"}
        and not {"and", "of", "the"} & set(name)
        and not is_number(words(answer)[-1])
    )
