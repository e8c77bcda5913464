"""The words that a typed answer may leave off a listed one, or add to it, and be the same thing."""

import re
from collections.abc import Iterator, Sequence
from enum import Flag, auto

from games.towers.judge import landmarks, lexicon, places
from games.towers.judge import vocabulary as known
from games.towers.judge.asking import Asking
from games.towers.judge.listed import ListedAnswer
from games.towers.judge.numbers import MONTHS, is_number
from games.towers.judge.vocabulary import LINKS, LOGIC, QUALIFIERS, UNITS, singular, sorts
from games.towers.judge.words import Words

_ADJECTIVE = re.compile(r".{3,}(ical|ial|ual|onal|ous|ful|[^e]ed|[^ns]ic|onic|ese|ist)")
_GENERAL_CLASSES = {"plant", "animal", "creature", "species", "family", "breed"}
_RELATIONS = {"brother", "sister", "son", "daughter", "mother", "father"}
_MOST_CORES = 10
_NO_HINTS = frozenset[places.Place]()


class Lost(Flag):
    """What was left off. A word of the same kind may not be added in its place."""

    NOTHING = 0
    CLASS = auto()  # Lake Victoria is not Victoria Falls
    NARROWING = auto()
    TITLE = auto()
    UNIT = auto()


def cores(listed: Words, asked: Asking) -> Sequence[tuple[Words, Lost]]:
    """The listed answer, and each part of it that will do alone."""
    found = [(listed, Lost.NOTHING)]
    for phrase, lost in found:
        for rest, kind in _shortened(phrase, asked) if len(phrase) > 1 else ():
            fresh = len(found) < _MOST_CORES and all(rest != each for each, _ in found)
            if fresh and not all(_says_nothing(word, asked) for word in rest):
                found.append((rest, lost | kind))
    return found


def _says_nothing(word: str, asked: Asking) -> bool:
    return word in asked.said or word in QUALIFIERS or word in LINKS or word in LOGIC


def _shortened(phrase: Words, asked: Asking) -> Iterator[tuple[Words, Lost]]:
    """Each way to take something off one end of the phrase, and the kind of word that it loses."""
    first, tail, head, last = phrase[0], phrase[1:], phrase[:-1], phrase[-1]
    if _goes_without_saying(first, asked):
        yield tail[1:] if tail[0] in LINKS and tail[1:] else tail, _kind(first)
    # What is left must be a name: "free" is not free running, nor "full" a full boat.
    vague = len(head) == 1 and lexicon.is_everyday(first) and not lexicon.is_forename(first)
    asked_for = singular(last) in asked.subject or bool(sorts(last))
    if _goes_without_saying(last, asked) and (asked_for or not vague):
        yield head[:-1] if head[-1] in LINKS and head[:-1] else head, _kind(last)
    if is_number(first) or first == "minus" or first in MONTHS:
        yield from _shortened_number(phrase, asked)
        return
    if asked.title:
        return
    if phrase[:2] == ("fear", "of") and any("phob" in word for word in asked.said):
        yield phrase[2:], Lost.NOTHING
    if first in known.TITLES and _takes_a_title(tail, asked) and (first != "saint" or asked.person):
        yield tail, Lost.TITLE
    if first in known.STYLED_OF and tail[0] == "of" and tail[1:]:
        yield tail[1:], Lost.CLASS | Lost.TITLE
    if "colour" in asked.sorts and known.COLOURS.intersection(phrase) == set(tail):
        yield tail, Lost.NARROWING  # a shade of it
    if first in known.CLASSES_BEFORE or first in known.VESSEL_PREFIXES:
        yield tail, Lost.CLASS
    classed = _classes(last, head, asked) and (asked.sorts or not vague)
    if classed or _ends_a_club(last, head, asked):
        yield head, Lost.CLASS
    # An everyday noun needs its adjective, as in "African elephant". A rare one does not.
    rare = _is_rare(last) and singular(last) not in known.ANIMALS
    optional = first in known.PLAIN or (
        rare and (first in known.NARROWING or places.is_demonym(first))
    )
    if optional and _narrows(first, tail, asked):
        yield tail, Lost.NARROWING
    for cut in range(1, min(len(phrase), 4)):
        name, rest = phrase[:cut], phrase[cut:]
        if rest[0] in asked.subject and rest[1:2] == ("of",) and _is_rare(name[-1]):
            yield name, Lost.CLASS  # Hogwarts School of Witchcraft
        elif asked.sorts & {"team"} and places.is_place(name) and rest[-1].endswith(("s", "x")):
            if not known.CLUB_ENDINGS.intersection(rest):
                yield rest, Lost.NARROWING
        elif around := places.regions(rest):
            reigned = asked.person and rest[0] == "of" and is_number(name[-1])
            if reigned or (not places.is_place(phrase) and places.lies_in(name, around, _NO_HINTS)):
                yield name, Lost.NOTHING


def _shortened_number(phrase: Words, asked: Asking) -> Iterator[tuple[Words, Lost]]:
    head, last = phrase[:-1], phrase[-1]
    counted = "many" in asked.said and not any(map(is_number, phrase[1:])) and "and" not in phrase
    if last in UNITS or last == "old" or (counted and last not in QUALIFIERS | LOGIC):
        yield head, Lost.UNIT
    for month in set(MONTHS).intersection(phrase[:2]):
        if "year" in asked.subject and _is_year(last):
            yield (last,), Lost.UNIT
        if "month" in asked.subject and "day" not in asked.said:
            yield (month,), Lost.UNIT
        if last in asked.said:
            yield head, Lost.UNIT


def _goes_without_saying(word: str, asked: Asking) -> bool:
    if asked.subject & {word, singular(word), word.removesuffix("s")}:
        return True
    weighty = word in QUALIFIERS or word in LOGIC or is_number(word)
    return word in asked.said and not (weighty or asked.choices or asked.title)


def _kind(word: str) -> Lost:
    if word in known.TITLES:
        return Lost.TITLE
    if word in UNITS:
        return Lost.UNIT
    return Lost.CLASS if sorts(word) else Lost.NOTHING


def may_precede(
    before: Words, core: Words, lost: Lost, listed: Sequence[ListedAnswer], asked: Asking
) -> bool:
    """Whether these words, typed ahead of an answer's core, leave it the same thing."""
    if not before:
        return True
    if is_number(core[0]) or core[0] in MONTHS:
        dated = before[-1] in MONTHS and _is_year(core[0]) and not lost
        return dated and (len(before) == 1 or (len(before) == 2 and is_number(before[0])))
    if asked.title or len(before) > 3:
        return False
    if all(word in known.TITLES or word == "major" for word in before):
        rivals = {each.words[0] for each in listed} & known.STATIONS
        clash = rivals and known.STATIONS.intersection(before) - rivals
        return not clash and _takes_a_title(core, asked) and not _is_compound(before[-1], core[0])
    if asked.person:
        return False
    if len(before) == 1 and before[0] in known.VESSEL_PREFIXES:
        return not asked.place
    if len(before) == 1 and before[0] in known.CLASSES_BEFORE:
        return Lost.CLASS not in lost and _classes(before[0], core, asked)
    if Lost.NARROWING in lost or any(_is_rival(before[-1], core, each.words) for each in listed):
        return False
    if asked.sorts == {"team"} and places.is_place(before):
        return not places.is_place(core) and all(len(each.words) == 1 for each in listed)
    return len(before) < 3 and all(_narrows(word, core, asked) for word in before)


def may_follow(after: Words, core: Words, lost: Lost, reading: ListedAnswer, asked: Asking) -> bool:
    """Whether these words, typed after an answer's core, leave it the same thing."""
    if not after:
        return True
    if is_number(core[0]) or core[0] == "minus":
        if core[-1] in MONTHS:
            return len(after) == 1 and _is_year(after[0]) and not lost
        return _are_units(after, core, lost, reading, asked)
    if asked.person and after[0] == "of":
        return places.is_place(after[1:], places.COUNTRY) and "of" not in reading.words
    if len(after) == 1 and _ends_a_club(after[0], core, asked):
        return Lost.CLASS not in lost
    if asked.person or asked.title:
        related = lexicon.is_forename(core[-1]) or not _RELATIONS.isdisjoint(asked.said)
        return len(after) == 1 == len(core) and after[0] in asked.surnames and related
    if says_where(after, core, reading, asked):
        return True
    if Lost.CLASS in lost:
        return False
    if {"1", "name"} <= asked.said and len(after) == 1 and after[0] in asked.surnames:
        return True  # the first name that was asked for, with the surname that was given
    # With no hint from the question, only a rare word is one that wants explaining.
    rare = _is_rare(core[-1]) and after[-1] == singular(after[-1])
    if places.is_place(core + after) or not (asked.sorts or rare or "plant" in sorts(after[0])):
        return False
    return len(after) < 3 and all(_classes(word, core, asked) for word in after)


def _are_units(after: Words, core: Words, lost: Lost, reading: ListedAnswer, asked: Asking) -> bool:
    added = set(after[:-1] if after[-2:] == ("years", "old") else after) - {"degrees"}
    if Lost.UNIT in lost:
        # Only bare degrees leave their scale to the question.
        scales = asked.said if UNITS.intersection(reading.words) == {"degrees"} else frozenset()
        return added <= scales & UNITS if added else after[0] in core
    named = (UNITS - {"degrees", "times", "years"}) & (asked.said | set(core))
    return len(added) < 2 and added <= UNITS and (not named or added <= named)


def says_where(after: Words, core: Words, reading: ListedAnswer, asked: Asking) -> bool:
    """Whether the words are known to say truly where it is."""
    where = after[1:] if after[0] in LINKS else after
    if not where or places.is_place(core + after):
        return False
    if reading.region == where:
        return True
    # Beside the country that is asked for, a landmark is a second guess.
    a_region = bool(asked.sorts & {"country", "region"})
    if not a_region and not asked.choices and landmarks.lies_in(core, where):
        return True
    around = places.regions(after)
    if not around or len(around) > 3:
        return False
    if stated := places.mentioned(reading.region):
        return all(places.agrees(region, stated) for region in around)
    hints = places.mentioned(asked.names)
    if places.lies_in(core, around, hints):
        return True
    # For a place that no list has, the question may say where it is.
    unlisted = asked.place and not a_region and not places.is_place(core)
    return unlisted and all(places.agrees(region, hints) for region in around)


def _classes(word: str, core: Words, asked: Asking) -> bool:
    """Whether the noun only says what sort of thing it is: "agave cactus", not "tiger shark"."""
    classed = sorts(word) - {"work", "country"}
    if not classed or asked.person or _is_compound(core[-1], word):
        return False
    if core[-1] in known.COLOURS or core[-1] in known.NARROWING:
        return "colour" in classed
    if singular(word) in _GENERAL_CLASSES and singular(core[-1]) not in known.ANIMALS:
        return not asked.place
    if singular(core[-1]) in known.ANIMALS or (len(core) == 1 and sorts(core[0])):
        return False
    if asked.sorts:
        kin = {"plant", "food", "drink"} if asked.sorts & {"plant", "food", "drink"} else set()
        return bool(classed & (asked.sorts | kin))
    # Michigan is not Lake Michigan, nor Wembley its stadium, unless the question says which.
    return not places.is_place(core) if classed & known.PLACES else not asked.place


def _ends_a_club(word: str, town: Words, asked: Asking) -> bool:
    club = "team" in asked.sorts or (asked.person and places.is_place(town))
    return club and word in known.CLUB_ENDINGS and town[-1] not in known.TOWNS_OF_TWO_CLUBS


def _narrows(word: str, core: Words, asked: Asking) -> bool:
    """Whether it says which sort, as an adjective does. A noun there may be a second guess."""
    if word in QUALIFIERS or word in LOGIC or word in known.DENYING or _is_compound(word, core[0]):
        return False
    if places.is_place((word, *core)) or (places.is_place(core) and asked.place):
        return word in ("ancient", "modern")
    if places.is_place(core, places.COUNTRY) or asked.choices:
        return False
    # There is one Pacific, so a word before it is not a sort of it but another guess.
    if _is_adjective(core[0]) or (asked.place and asked.sorts - {"building"}):
        return word in known.PLAIN
    creature = len(core) == 1 and singular(core[0]) in known.ANIMALS
    # A living thing keeps its kind in any colour. Black gold, a red card and white wine do not.
    if word in known.COLOURS:
        fitting = creature or bool(asked.sorts & {"plant", "animal"}) or _is_rare(core[-1])
        return fitting and " ".join((word, *core)) not in lexicon.deck_names()
    if _is_adjective(word):
        return True
    rival = singular(word) in known.ANIMALS or sorts(word) or word in lexicon.deck_answers()
    rival = rival or (lexicon.is_forename(word) and word not in known.TITLES)
    return creature and not rival and len(word) > 3 and lexicon.is_english(word)


def _is_rare(word: str) -> bool:
    return not lexicon.is_everyday(singular(word))


def _is_adjective(word: str) -> bool:
    if word in known.NARROWING or word in known.COLOURS or places.is_demonym(word):
        return True
    has_the_ending = bool(_ADJECTIVE.fullmatch(word))
    return has_the_ending and lexicon.is_english(word) and word not in lexicon.deck_answers()


def _is_rival(word: str, core: Words, listed: Words) -> bool:
    """Whether it names another sort, as "yellow peach" does where "White peach" is listed."""
    return listed[1:] == core and listed[0] not in known.PLAIN | LINKS | {word}


def _is_compound(first: str, second: str) -> bool:
    pair = (first, singular(second))
    return (
        pair in known.FALSE_COMPOUNDS
        or (first, second) in known.FALSE_COMPOUNDS
        or lexicon.is_english("".join(pair))
    )


def _takes_a_title(name: Words, asked: Asking) -> bool:
    if asked.person:
        return not places.is_place(name, places.COUNTRY)
    return not asked.place and not asked.sorts and not places.is_place(name, places.COUNTRY)


def _is_year(word: str) -> bool:
    return word.isdigit() and len(word) in (3, 4)
