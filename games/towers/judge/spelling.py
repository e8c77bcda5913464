"""Whether one word is a slip for another, or a different word that looks like it."""

import re
from functools import cache

from games.towers.content import built_in
from games.towers.judge.words import fold, is_number

# Things that are a slip away from other things. Every word of the built-in decks counts too.
_LOOKALIKES = """
    austria australia austrian australian iceland ireland gambia zambia niger nigeria slovakia
    slovenia prussia russia guyana guiana guinea ghana mauritius mauritania dominica dominican
    granada grenada columbia colombia india indiana indian siberia serbia liberia iberia albania
    armenia america algeria malawi mali bali malta yalta monaco morocco genoa geneva vienna sienna
    arctic antarctic baltic balkan kansas arkansas boston bolton austin houston huron china chile
    manet monet homer holmes hayden haydn schumann schubert truman tubman lenin lennon stalin
    plato pluto hermes herpes apollo athena athens hera zeus aries ares eros titan triton titian
    proton photon neutron neuron neutrino electron election meiosis mitosis fission fusion
    stalactite stalagmite meteor meteorite meteoroid astronomy astrology entomology etymology
    ethnology ethology ecology geology cytology mycology myology neurology nephrology urology
    sulfate sulfite sulfide sulphate sulphite sulphide nitrate nitrite nitride chlorine chloride
    fluorine fluoride fluorite ethane methane ethene ethyne alkane alkene alkyne ethanol methanol
    silicon silicone silica radium radon rhodium rhenium barium erbium terbium cerium cesium curium
    thallium thulium thorium yttrium ytterbium magnesium manganese boron argon carbon iodine
    thiamine thymine cytosine cysteine glucose glucagon glycogen lactose lactase maltose sucrose
    ileum ilium ureter urethra fibula tibia larynx pharynx cornea corona malleus mucus carpal
    hypertension hypotension hyperthermia hypothermia hyperglycemia hypoglycemia abductor adductor
    endothermic exothermic ectothermic hexagon heptagon decagon dodecagon anion cation
    reflection refraction microphone megaphone microscope millimetre centimetre kilometre
    million billion trillion violin viola cornet clarinet sonnet sonata concert concerto
    desert dessert mouse moose horse house goose beaver badger eagle beagle monkey donkey
    marten martin mussel muscle bison boson sliver silver cooper copper butter batter bitter
    sherry cherry brandy shandy pasta paste bowling boxing curling hurling rowing sailing skating
""".split()  # noqa: SIM905
_KEYBOARD = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_KEYS = {key: (x + y / 2, y) for y, row in enumerate(_KEYBOARD) for x, key in enumerate(row)}
_VOWELS = set("aeiouy")
_ALIKE = ("aeiouy", "ckq", "cs", "sz", "gj", "vw", "fv", "dt", "mn", "bp")
_SOUNDS = [
    (re.compile(pattern), sound)
    for pattern, sound in {
        "tch": "ch", "sch(?=[^aeiouy])": "s", "ph": "f",
        "c(?=[eiy])|z": "s", "ck|c(?!h)|q": "k", "x": "ks", "(?<=[bdgjkrw])h": "",
        "y": "i", "ae|oe": "e", "our$": "or", "re$": "er", r"(.)\1": r"\1",
    }.items()
]  # fmt: skip


def is_slip(typed: str, word: str) -> bool:
    """The word, its plural or singular, or a misspelling that is not itself a known word."""
    if typed == word or _is_plural(typed, word) or _is_plural(word, typed):
        return True
    return looks_like(typed, word) and typed not in _known_words()


def looks_like(typed: str, word: str) -> bool:
    """Spelled within a slip or two of the word. The longer the word, the more is forgiven."""
    from rapidfuzz.distance import OSA, Levenshtein

    if typed == word:
        return True
    if is_number(typed) or is_number(word) or len(word) < 4 or len(typed) < 3:
        return False
    sound, right_sound = _sound(typed), _sound(word)
    if sound == right_sound:
        return True
    distance = OSA.distance(typed, word)
    if distance == 1 and sorted(typed) == sorted(word):
        return True
    if len(word) < 5 or sound[0] != right_sound[0]:
        return False
    if distance == 1 and len(typed) != len(word):
        return len(word) > 5 or typed[-1] == word[-1]
    if distance == 1:
        (edit,) = Levenshtein.editops(typed, word)
        pair = typed[edit.src_pos] + word[edit.dest_pos]
        # Another first vowel makes another word: friction and fraction, Monet and Manet.
        if len(word) < 9 and set(pair) <= _VOWELS and not _VOWELS & set(word[: edit.dest_pos]):
            return _touch(*pair) or set(pair) <= set("eiy")
        return len(word) >= 8 or _touch(*pair) or any(set(pair) <= set(each) for each in _ALIKE)
    shorter = min(len(typed), len(word))
    if shorter >= 7 and OSA.distance(sound, right_sound) == 1:
        return True
    return (
        shorter >= (9 if sounds_like(typed, word) else 11)
        and OSA.distance(sound, right_sound) == 2
        and sound[:2] == right_sound[:2]
        and abs(len(sound) - len(right_sound)) < 2
    )


def sounds_like(typed: str, word: str) -> bool:
    """The same but for the vowels after the first letter, or another way to spell a sound."""
    return len({re.sub(r"(?<=.)[aeiou]+", "a", _sound(each)) for each in (typed, word)}) == 1


def _is_plural(plural: str, word: str) -> bool:
    if len(word) < 3 or is_number(word):
        return False
    return (
        plural == word + "s"
        or (plural == word + "es" and word.endswith(("s", "x", "z", "o", "ch", "sh")))
        or (plural == word[:-1] + "ies" and word.endswith("y"))
        or (plural == word.removesuffix("e")[:-1] + "ves" and word.endswith(("f", "fe")))
    )


def _touch(letter: str, other: str) -> bool:
    """Whether they are neighbours on the keyboard."""
    if letter not in _KEYS or other not in _KEYS:
        return False
    return all(abs(one - two) <= 1 for one, two in zip(_KEYS[letter], _KEYS[other], strict=True))


def _sound(word: str) -> str:
    for pattern, sound in _SOUNDS:
        word = pattern.sub(sound, word)
    return word


@cache
def _known_words() -> frozenset[str]:
    # Not the alternative answers, which may be misspellings that one question allows.
    questions = (question for deck in built_in().values() for question in deck.questions)
    text = " ".join(part for each in questions for part in (each.text, *each.answers[:1]))
    return frozenset([*re.findall("[a-z]+", fold(" ".join(set(text.split())))), *_LOOKALIKES])
