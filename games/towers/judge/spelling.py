"""Whether one word is a slip for another, or a different word that looks like it."""

import re

from rapidfuzz.distance import OSA, Levenshtein

from games.towers.judge import lexicon
from games.towers.judge.numbers import is_number, is_numeral
from games.towers.judge.places import is_place
from games.towers.judge.words import Words, word_set

# Things that are a slip away from other things. Every word of the built-in decks counts too.
_LOOKALIKES = word_set("""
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
""")
_KEYBOARD = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_KEYS = {key: (x + y / 2, y) for y, row in enumerate(_KEYBOARD) for x, key in enumerate(row)}
_VOWELS = set("aeiouy")
# Letters in one group are easily written for each other.
_ALIKE = ("aeiouy", "ckq", "cs", "sz", "gj", "vw", "fv", "dt", "mn", "bp")
# These rewrite a word, in order, so that two spellings of one sound come out the same.
_SOUNDS = [
    (re.compile(pattern), sound)
    for pattern, sound in {
        "xx": "x", "^(p(?=[nst])|[gk](?=n)|w(?=r))": "", "[st]ion": "shon",
        "tch": "ch", "ch(?=[lr])": "k", "sch(?=[^aeiouy])": "s", "ph": "f",
        "c(?=[eiy])|z": "s", "ck|c(?!h)|q": "k", "x": "ks", "(?<=[bdgjkrw])h": "",
        "y": "i", "ae|oe": "e", "our$": "or", "re$": "er", r"(.)\1": r"\1",
    }.items()
]  # fmt: skip
_AMERICAN = [
    (re.compile(british), american)
    for british, american in {
        r"(?<=\w{3})our(?=(s|ed|ing|ite)?$)": "or", r"(?<=\w\wt)re(?=s?$)": "er",
        r"(?<=\w{3}[iy])s(?=(e[sdr]?|ing|ation)$)": "z", r"(?<=\w{3})ogue": "og",
        r"[ao]e(?=[^aeiou]\w{2})": "e", r"(?<=\w{3}e)ll(?=(er|ed|ing)s?$)": "l",
        "(?<=def|off|lic)ence": "ense", "sulph": "sulf", "gramme": "gram", "fibre": "fiber",
        "sabre": "saber", "^gaol": "jail", "plough": "plow", "^cheque": "check", "^tyre": "tire",
        "draught": "draft", "aluminium": "aluminum", "moustache": "mustache", "pyjama": "pajama",
        "doughnut": "donut", "^mould": "mold", "aeroplane": "airplane", "^axe$": "ax",
        "jewellery": "jewelry", "^kerb": "curb", "yoghurt": "yogurt", "whisky": "whiskey",
    }.items()
]  # fmt: skip
_PLURAL_ENDINGS = (
    ("", "s"), ("y", "ies"), ("f", "ves"), ("fe", "ves"), ("man", "men"), ("eau", "eaux"),
    ("ouse", "ice"), ("oot", "eet"), ("ooth", "eeth"), ("goose", "geese"), ("child", "children"),
    ("ox", "oxen"), ("person", "people"), ("penny", "pence"),
    *((ending, ending + "es") for ending in ("s", "x", "z", "o", "ch", "sh")),
)  # fmt: skip
_LATIN_PLURAL_ENDINGS = (
    ("us", "i"), ("um", "a"), ("a", "ae"), ("sis", "ses"), ("ix", "ices"), ("ion", "ia"),
)  # fmt: skip
# The trade and whoever follows it, the state and whoever is in it.
_KINDRED_ENDINGS = (
    ("ing", "er"), ("ing", "ers"), ("ing", ""), ("ing", "e"), ("ism", "ist"), ("ism", "ists"),
    ("ism", ""), ("y", "ist"), ("phy", "pher"), ("try", "ter"), ("omy", "omer"), ("istry", "ist"),
    ("ure", ""), ("ness", ""), ("ity", ""), ("agonal", "agon"), ("angular", "angle"),
    ("ic", "e"),
)  # fmt: skip
_OXIDES = word_set("alumina magnesia titania zirconia")  # not the metals' plurals
_LONGEST_WORD = 45


def same(given: Words, wanted: Words) -> bool:
    """The same words, give or take slips and spaces."""
    if run_together(given, wanted):
        return True
    if "and" in wanted[1:-1] and "and" not in given:
        wanted = tuple(word for word in wanted if word != "and")
    if len(given) == len(wanted):
        differing = [pair for pair in zip(given, wanted, strict=True) if pair[0] != pair[1]]
        return all(is_slip(*pair) for pair in differing) or (
            len(differing) == 1 < len(given) and _is_slip_among_others(*differing[0])
        )
    one, other = "".join(given), "".join(wanted)
    return (
        abs(len(one) - len(other)) < 3
        and all(len(word) > 2 and word.isalpha() for word in given + wanted)
        and is_slip(one, other)
        and (sounds_like(one, other) or _is_plural(one, other) or _is_plural(other, one))
    )


def run_together(given: Words, wanted: Words) -> bool:
    """The same but for spaces, none of which parts two numbers."""
    return "".join(given) == "".join(wanted) and (
        list(filter(is_number, given)) == list(filter(is_number, wanted))
    )


def is_slip(typed: str, word: str) -> bool:
    """The word, its plural or singular, or a misspelling that is not itself a known word."""
    if typed == word or _american(typed) == _american(word):
        return True
    if len(typed) > _LONGEST_WORD or OSA.distance(typed, word) > _most_edits(word):
        return False
    if typed[0] != word[0] and OSA.distance(typed, word) > len(word) // 3 + 1:
        return False
    if _is_plural(typed, word) or _is_plural(word, typed):
        return True
    if typed in _LOOKALIKES or typed in lexicon.deck_words():
        return False
    if lexicon.is_english(typed) or is_place((typed,)):
        rare = not lexicon.is_everyday(typed) and not is_place((typed,))
        consonants = {re.sub("[aeiouy]", "", each) for each in (typed, word)}
        return looks_like(typed, word) and (
            sounds_like(typed, word) or (rare and len(consonants) == 1)
        )
    return looks_like(typed, word) or _by_ear(typed, word)


def _most_edits(word: str) -> int:
    """Nothing that is further than this from the word can be a slip for it."""
    if len(word) < 7:
        return min(len(word), 3)
    return 4 if len(word) < 10 else 5


def _american(word: str) -> str:
    for british, american in _AMERICAN:
        word = british.sub(american, word)
    return word


def _is_slip_among_others(typed: str, word: str) -> bool:
    """With the other words right, even a real word is a slip if it sounds the same: al dante."""
    return (
        abs(len(typed) - len(word)) < 3
        and not {typed, word} <= _LOOKALIKES
        and min(len(typed), len(word)) > 4
        and (typed + word).isalpha()
        and not is_numeral(word)
        and sounds_like(typed, word)
    )


def is_kindred(typed: str, word: str) -> bool:
    """Another part of speech for the same thing: baker and baking, Buddhist and Buddhism."""
    return (
        typed[:3] == word[:3]
        and min(len(typed), len(word)) > 3
        and (_differ_by(_KINDRED_ENDINGS, typed, word) or _differ_by(_KINDRED_ENDINGS, word, typed))
        and lexicon.is_english(typed)
    )


def _by_ear(typed: str, word: str) -> bool:
    """For what is no word at all: the right consonants will do, and in a long word nearly so."""
    if min(len(typed), len(word)) < 6 or is_number(word) or is_numeral(word):
        return False
    one, other = _outline(typed), _outline(word)
    return one == other or (
        len(word) > 8
        and one[:3] == other[:3]
        and one[-2:] == other[-2:]
        and OSA.distance(one, other) == 1
        and OSA.distance(_sound(typed), _sound(word)) <= 2
    )


def looks_like(typed: str, word: str) -> bool:
    """Spelled within a slip or two of the word. The longer the word, the more is forgiven."""
    if typed == word:
        return True
    if is_number(typed) or is_number(word) or len(word) < 4 or len(typed) < 3:
        return False
    if is_numeral(word):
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
    return _outline(typed) == _outline(word)


def _outline(word: str) -> str:
    """The word's sound, with every run of vowels after its first letter made alike."""
    return re.sub(r"(?<=.)[aeiou]+", "a", _sound(word))


def _is_plural(plural: str, word: str) -> bool:
    if is_number(word) or (len(word) < 3 and word != "ox"):
        return False
    return _differ_by(_PLURAL_ENDINGS, word, plural) or (
        len(word) > 4
        and _differ_by(_LATIN_PLURAL_ENDINGS, word, plural)
        and not is_place((plural,))
        and plural not in _OXIDES
    )


def _differ_by(endings: tuple[tuple[str, str], ...], one: str, other: str) -> bool:
    return any(one.endswith(old) and one.removesuffix(old) + new == other for old, new in endings)


def _touch(letter: str, other: str) -> bool:
    """Whether they are neighbours on the keyboard."""
    if letter not in _KEYS or other not in _KEYS:
        return False
    return all(abs(one - two) <= 1 for one, two in zip(_KEYS[letter], _KEYS[other], strict=True))


def _sound(word: str) -> str:
    for pattern, sound in _SOUNDS:
        word = pattern.sub(sound, word)
    return word
