"""What a question asks for, which decides the words that an answer may leave out or add."""

import re
from itertools import dropwhile, takewhile

from msgspec import Struct

from games.towers.judge.numbers import is_number
from games.towers.judge.vocabulary import LOGIC, PLACES, QUALIFIERS, ROLES, sorts
from games.towers.judge.words import Words, word_set, words

# A question's subject comes after any of the openers, and ends at the first of the closers.
_OPENERS = word_set("is was are were name of called kind type sort")
_CLOSERS = word_set(
    "is was are were has had have does did do can in on of at to for from by with that who and or"
    " as after between"
)
_POSSESSIVE = re.compile(r"['’]s\b")
# "What was the author's first trade?" does not ask for an author.
_OWNER = re.compile(r"(?i)\b(what (?:is|was|are|were) )(?:[\w.'’-]+ ){0,3}\w+['’]s ")
# "Which explorer's ship was the Fram?" does not ask for a ship.
_WHICH_OWNER = re.compile(r"(?i)\bwhich ((?:\w+ ){0,2}\w+)['’]s ")
_SAYINGS = word_set("phrase catchphrase motto slogan")
_NEVER_PEOPLE = PLACES | word_set("work team vessel prize")
_FAME = word_set("film movie pop rock tv tennis football hollywood soap silent screen")
_ORDERING = word_set("order respectively sequence top left")
# A question that asks for one of these has as good as said the others too.
_IMPLIED = {
    "mountain": ("mount", "mountains"),
    "club": ("fc",),
    "peak": ("mount",),
    "volcano": ("mount",),
    "range": ("mountains",),
    "group": ("islands",),
    "archipelago": ("islands",),
    "temperature": ("degrees",),
    "percentage": ("percent",),
    "metres": ("m",),
}


class Asking(Struct, frozen=True):
    names: Words  # its capitalised words, in order
    said: frozenset[str]  # every word of the question
    common: frozenset[str]  # those that it writes without a capital
    surnames: frozenset[str]  # those that end a capitalised name
    subject: frozenset[str]  # "longest" and "river", in "What is the longest river in Africa?"
    sorts: frozenset[str]  # the sorts of thing that the subject names
    person: bool  # wants a person
    place: bool  # wants a place
    title: bool  # wants the name of a book, a song or a band, whose every word counts
    several: bool  # says that it wants a list
    ordered: bool  # wants that list in order
    choices: bool  # offers some, so that none of its words may ride along with the answer


def asking(text: str) -> Asking:
    unowned = _OWNER.sub(r"\1", text)
    text, whole = _POSSESSIVE.sub("", text), text
    said = words(text)
    gist = said if unowned == whole else words(_POSSESSIVE.sub("", unowned))
    cues = [at for at, word in enumerate(gist) if word in ("which", "what", "many", "this", "name")]
    who = [at for at, word in enumerate(gist) if word in ("who", "whom", "whose")]
    subject = _subject(gist[cues[0] + 1 :]) if cues else ()
    if who and (not cues or who[0] == 0 or gist[cues[0]] in ("this", "name")):
        person, wanted = True, frozenset[str]()
    elif said[:1] == ("where",):
        person, wanted = False, frozenset({"body"}.intersection(said))
    else:
        owner = _WHICH_OWNER.search(whole)
        subject = words(owner[1]) if owner and _is_role(words(owner[1])) else subject
        person = _is_role(subject if cues else _subject(gist)[:2]) or "surname" in subject
        wanted = frozenset[str]().union(*map(sorts, () if person else subject))
    if re.search(r"(?i)\b(group|series|band) of\b", text):
        wanted -= {"work"}
    free = {kind for word in subject for kind in (word, *_IMPLIED.get(word, ()))}
    free -= QUALIFIERS | LOGIC | _offered(said)
    ordered = bool(_ORDERING.intersection(said)) or {"1", "last"} <= set(said)
    return Asking(
        names=words(" ".join(word for word in text.split() if not word.islower())),
        said=frozenset(said),
        common=frozenset(words(" ".join(filter(str.islower, text.split())))),
        surnames=frozenset(words(" ".join(re.findall(r"(?<=\s)[A-Z]\w+ ([A-Z]\w+)", text)))),
        subject=frozenset(word for word in free if not is_number(word)),
        sorts=wanted,
        person=person,
        place=not person and (bool(wanted & PLACES) or (not wanted and "where" in said)),
        title=wanted == {"work"} or not (person or wanted or _SAYINGS.isdisjoint(said)),
        several=bool({"2", "3", "4", "5", "pair", "colours", "colors"} & set(subject)),
        ordered=ordered,
        choices="or" in said,
    )


def _offered(said: Words) -> set[str]:
    """The words on either side of each "or"."""
    ors = (at for at in range(1, len(said) - 1) if said[at] == "or")
    return {word for at in ors for word in (said[at - 1], said[at + 1])}


def _subject(after_cue: Words) -> Words:
    rest = dropwhile(_OPENERS.__contains__, after_cue)
    subject = tuple(takewhile(lambda word: word not in _CLOSERS, rest))[:5]
    # In "Which sport involves running", nothing after the verb is part of it.
    verbs = [at for at, word in enumerate(subject) if at and re.search("[^su]s$|ed$", word)]
    return subject[: verbs[0] + 1] if verbs else subject


def _is_role(subject: Words) -> bool:
    if "star" in subject[1:3] and _FAME.intersection(subject):
        return True
    nouns = [at for at, word in enumerate(subject) if word in ROLES or sorts(word) & _NEVER_PEOPLE]
    # In "Which film director", the second noun is the one asked for.
    while len(nouns) > 1 and nouns[1] == nouns[0] + 1:
        del nouns[0]
    return bool(nouns) and subject[nouns[0]] in ROLES
