"""People's names, which may be given more or less fully than they are listed."""

from collections.abc import Sequence

from games.towers.judge import lexicon, places
from games.towers.judge.asking import Asking
from games.towers.judge.listed import ListedAnswer
from games.towers.judge.numbers import ROMAN, is_number
from games.towers.judge.spelling import is_slip, looks_like, sounds_like
from games.towers.judge.vocabulary import (
    FALSE_COMPOUNDS,
    LINKS,
    LOGIC,
    NARROWING,
    PARTICLES,
    QUALIFIERS,
    ROLES,
    STATIONS,
    TITLES,
)
from games.towers.judge.words import Words, fold, spelled, word_set

_NOT_SURNAMES = word_set(
    "united city brothers sisters states union republic empire man woman family brother"
) | (QUALIFIERS - {"west", "north", "major", "little", "sharp"})
_NOT_NAMES = LOGIC | LINKS | word_set("the is was by to")
_NOT_FIRST = QUALIFIERS - {"major", "quincy"}
_STYLES = TITLES | ROLES | {"major"}
_INITIALS = {ROMAN[letter]: letter for letter in "ivxl"}  # which were read as numerals
_LONGEST = 6


def names_a_person(
    given: Words, listed: ListedAnswer, others: Sequence[ListedAnswer], asked: Asking
) -> bool:
    """Whether it is the surname, after any of the person's other names or initials in order."""
    if not 0 < len(given) <= _LONGEST or not is_personal_name(listed, asked):
        return False
    # "Billie Jean", listed beside "Billie Jean King", does not end in a surname.
    if any(other.text.startswith(listed.text + " ") and not other.remarks for other in others):
        return False
    name = _name(listed)
    given = given[:-1] if given[-1] == "junior" and len(given) > 1 else given
    titles, (*typed, last) = _titled(given)
    typed = [_INITIALS.get(word, word) for word in typed]
    listed_titles, (*forenames, surname) = _titled(name)
    if titles & STATIONS and listed_titles & STATIONS and not titles & listed_titles:
        return False
    if not typed and (surname in asked.said or len(surname) < 3 or given in FALSE_COMPOUNDS):
        return False
    if forenames and titles & {"saint", "pope"} - listed_titles:
        return False
    if not typed and not forenames and places.is_place((surname,), places.COUNTRY):
        return False
    if not typed and PARTICLES & set(forenames[-1:]) and is_slip(last, forenames[-1] + surname):
        return True
    if not is_slip(last, surname) and not (typed and _is_respelled(last, surname)):
        return False
    if not typed:
        return last != surname + "s" or not lexicon.is_everyday(surname)
    if set(forenames) - PARTICLES and _agree(typed, forenames):
        return True
    # What is not listed is checked against the best-known person whom the listed name fits.
    namesakes = (each for each in others if not each.remarks and each.words[-1] == surname)
    fuller = any(len(each.words) > len(name) for each in namesakes)
    known = () if fuller or listed_titles & STATIONS else lexicon.forenames_of(surname)
    return _are_among(forenames, known) and bool(known) and _agree(typed, known)


def is_personal_name(listed: ListedAnswer, asked: Asking) -> bool:
    name = listed.words
    if len(name) > _LONGEST or is_number(name[-1]) or "," in listed.text.replace(", Jr", ""):
        return False
    if name[-1] in _NOT_SURNAMES or not _NOT_NAMES.isdisjoint(name) or name[0] in _NOT_FIRST:
        return False
    parts = listed.text.split()
    if {"the", "a", "an"} & {part.lower() for part in parts if part != "A"}:
        return False
    if len(name) > len(parts) == 1 or places.is_place(name, places.COUNTRY):
        return False
    known = name[0] in TITLES or (len(name) > 1 and _could_be_forename(name[0]))
    known &= name[0] not in NARROWING
    capitalised = all(part[0].isupper() or fold(part) in PARTICLES for part in parts)
    if asked.person:
        return capitalised or known or len(name) == 1
    # The question does not say what it wants, so the answer must look like a name by itself.
    unsaid = not asked.place and not asked.sorts and not places.is_place(name)
    alone = len(name) == 1 and not lexicon.is_everyday(name[0])
    return unsaid and (known or alone) and capitalised and len(name[0]) > 1


def _name(listed: ListedAnswer) -> Words:
    """A listed name's words, with any initial that was read as a numeral put back."""
    name, as_written = listed.words, spelled(listed.text)
    if len(as_written) == len(name):
        pairs = zip(as_written, name, strict=True)
        name = tuple(written if is_number(word) else word for written, word in pairs)
    return name[:-1] if name[-1] in ("junior", "senior") and len(name) > 1 else name


def _titled(name: Words) -> tuple[frozenset[str], Words]:
    """The titles in front of a name, and the rest of it."""
    at = 0
    while at < len(name) - 1 and (name[at] in _STYLES or places.is_demonym(name[at])):
        at += 1
    return frozenset(name[:at]), name[at:]


def _is_respelled(typed: str, surname: str) -> bool:
    """After the right forename, Stephenson is Stevenson. Manet is still not Monet."""
    return looks_like(typed, surname) and sounds_like(typed, surname)


def _agree(typed: Sequence[str], forenames: Sequence[str]) -> bool:
    # John Quincy Adams is not John Adams.
    if {name[0] for name in forenames if name in QUALIFIERS} - {name[0] for name in typed}:
        return False
    if "".join(typed) == "".join(name[0] for name in forenames):
        return True
    if _are_among(typed, forenames):
        return True
    # Middle names that the listed answer leaves out. Another surname there is another guess.
    return (
        len(forenames) == 1
        and _is_forename(typed[0], forenames[0], middle=False)
        and all(_could_be_middle_name(name, alone=len(typed) == 2) for name in typed[1:])
    )


def _are_among(some: Sequence[str], forenames: Sequence[str]) -> bool:
    unused = iter(forenames)
    return all(
        any(_is_forename(one, name, middle=at > 0) for name in unused)
        for at, one in enumerate(some)
    )


def _could_be_forename(word: str) -> bool:
    return word.isalpha() and (len(word) == 1 or word in PARTICLES or lexicon.is_forename(word))


def _could_be_middle_name(word: str, alone: bool) -> bool:
    if word in QUALIFIERS or word in _NOT_NAMES or is_number(word):
        return False
    return _could_be_forename(word) or (alone and word not in lexicon.deck_words())


def _is_forename(typed: str, forename: str, middle: bool) -> bool:
    return (
        typed == forename[0]
        or (middle and typed[0] == forename)
        or {typed, forename} <= PARTICLES
        or looks_like(typed, forename)
        or _is_clipped(typed, forename)
        or (typed[:2] == forename[:2] and sounds_like(typed, forename))
        or lexicon.is_nickname(typed, forename)
    )


def _is_clipped(typed: str, forename: str) -> bool:
    """Leo and Jim are short for Leonardo and Jimmy, but Paul is not for Paula."""
    rest = forename.removeprefix(typed)
    return len(typed) > 2 and rest != forename and (len(rest) > 3 or rest.endswith(("y", "ie")))
