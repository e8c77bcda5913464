"""What a question asks for, which decides the words that an answer may leave out or add."""

import re
from itertools import dropwhile, takewhile

from msgspec import Struct

from games.towers.judge.words import Words, is_number, words


def _set(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Each of these makes a name mean something else, so it is never left out or added.
QUALIFIERS = _set(
    "new old north south east west northern southern eastern western central upper lower great"
    " greater lesser little united san santa los las real minus bc not non major minor sharp flat"
    " elder younger quincy"
)
TITLES = _set(
    "sir dame lord lady king queen prince princess emperor empress tsar pope saint president"
    " general admiral captain doctor professor"
)
_ROLES = TITLES | _set(
    "actor actress architect artist astronaut astronomer athlete author aviator biologist boxer"
    " cartoonist champion chancellor character chef chemist comedian commander composer conductor"
    " conquistador cosmonaut creator cricketer cyclist dancer designer detective"
    " dictator director dramatist driver economist engineer explorer filmmaker footballer founder"
    " golfer guitarist gymnast hero heroine host illustrator inventor leader man mathematician"
    " minister monk musician naturalist navigator novelist nurse painter person philosopher"
    " photographer physician physicist pianist pilot pioneer player playwright poet politician"
    " presenter psychologist rapper reformer revolutionary runner scientist sculptor singer"
    " songwriter spy sprinter statesman surgeon swimmer trumpeter villain woman writer"
    " impressionist surrealist beatle activist englishman frenchman"
)
_THINGS = _set(
    "album award band battle book city club company country film group hit island lake movie"
    " musical novel opera painting play poem river series ship show sitcom song state team town"
)
_OPENERS = _set("is was are were name of called kind type sort")
_CLOSERS = _set(
    "is was are were has had have does did do can in on of at to for from by with that who and or"
    " as after between"
)
_KINDS = {
    "mountain": ("mount", "mountains"),
    "club": ("fc",),
    "peak": ("mount",),
    "volcano": ("mount",),
    "range": ("mountains",),
    "group": ("islands",),
    "archipelago": ("islands",),
    "waterfall": ("falls",),
    "temperature": ("degrees",),
    "percentage": ("percent",),
    "metres": ("m",),
}


class Asking(Struct, frozen=True):
    said: frozenset[str]  # every word of the question
    common: frozenset[str]  # those that it writes without a capital
    subject: frozenset[str]  # "longest" and "river", in "What is the longest river in Africa?"
    person: bool
    several: bool  # wants a list, in any order


def asking(text: str) -> Asking:
    said = words(re.sub(r"['’]s\b", "", text))
    cues = [at for at, word in enumerate(said) if word in ("which", "what", "many", "this", "name")]
    who = [at for at, word in enumerate(said) if word in ("who", "whom", "whose")]
    subject: Words = ()
    if cues:
        rest = dropwhile(_OPENERS.__contains__, said[cues[0] + 1 :])
        subject = tuple(takewhile(lambda word: word not in _CLOSERS, rest))[:4]
        # In "Which sport involves running", nothing after the verb is part of it.
        verbs = [at for at, word in enumerate(subject) if at and re.search("[^su]s$|ed$", word)]
        subject = subject[: verbs[0] + 1] if verbs else subject
    if who and (not cues or who[0] == 0 or said[cues[0]] in ("this", "name")):
        person = True
    else:
        nouns = [word for word in subject if word in _ROLES or word in _THINGS]
        # In "Which film director", the second noun is the one asked for.
        if len(nouns) > 1 and subject.index(nouns[1]) == subject.index(nouns[0]) + 1:
            del nouns[0]
        person = bool(nouns) and nouns[0] in _ROLES
    several = bool({"2", "3", "4", "pair", "colours", "colors"} & set(subject))
    # Where the question offers choices, none of them may ride along with the answer.
    choices = {said[at + side] for at in range(1, len(said) - 1) for side in (-1, 1)
               if said[at] == "or"}  # fmt: skip
    free = {kind for word in subject for kind in (word, *_KINDS.get(word, ()))}
    free = {word for word in free - QUALIFIERS - choices if not is_number(word)}
    common = frozenset(words(" ".join(filter(str.islower, text.split()))))
    return Asking(frozenset(said), common, frozenset(free), person, several and "order" not in said)
