"""Text as the judge compares it: plain lower-case words, with every number in digits."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from decimal import Decimal

Words = tuple[str, ...]

_SIGNS = str.maketrans({
    "ø": "o", "ł": "l", "œ": "oe", "æ": "ae", "ı": "i", "đ": "d", "ð": "d", "þ": "th",
    "'": "", "’": "", "‘": "", "ʻ": "", "`": "", "−": "-", "⁄": "/",
    "&": " and ", "%": " percent ", "°": " degrees ", "+": " plus ", "♯": " sharp ", "♭": " flat ",
})  # fmt: skip
_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in {
        r"(?<=\d)[, ](?=\d{3}(?!\d))": "",
        r"(?<=\d)(st|nd|rd|th)\b": "",
        r"(?<!\S)-(?=\d)": "minus ",
        r"(?<![\w.])\.(?=\d)": "0.",
        r"(?<=\b[a-g])#": " sharp ",
        r"\bper cent\b": "percent",
        r"(?<=[a-z]{2}[ -])n(?=[ -][a-z])": "and",
        r"\bb\.? ?c\b\.?(e\b)?|\bbce\b": "bc",
        r"\ba\.?d\b\.? ?(?=\d)|(?<=\d) ?(a\.?d|c\.?e)\b": "",
        r"\b19(?=[2-9]0s\b)": "",
        r"\ba (?=hundred|thousand|million|billion|dozen|third$|quarter$|fifth$|tenth$)": "one ",
        r"\bww(?=i{1,2}\b|\d| )": "world war ",
        r"\b(first|second|1|2) world war\b": r"world war \1",
    }.items()
]
_WORD = re.compile(r"\d*0s\b|\d+(?:[./]\d+)?|[^\W\d_]+")
_SPELLINGS = {
    "st": "saint", "mt": "mount", "dr": "doctor", "mr": "mister", "jr": "junior", "vs": "versus",
    "teh": "the", "mme": "madame", "pts": "points", "mtn": "mountain",
    "negative": "minus", "utd": "united", "bros": "brothers", "grey": "gray",
    "centigrade": "celsius", "degree": "degrees", "km": "kilometres", "kilometers": "kilometres",
    "meters": "metres", "ft": "feet", "kg": "kilograms", "cm": "centimetres", "half": "1/2",
    "nought": "zero", "fourty": "forty", "ninty": "ninety", "eigth": "eighth", "nineth": "ninth",
    "twelth": "twelfth", "twenties": "20s", "thirties": "30s", "forties": "40s", "fifties": "50s",
    "sixties": "60s", "seventies": "70s", "eighties": "80s", "nineties": "90s",
}  # fmt: skip
_NOT_AFTER_AN_ARTICLE = {"major", "minor", "flat", "sharp", "positive", "minus", "plus", "and"}


def _numbered(names: str, first: int, step: int = 1) -> dict[str, int]:
    return {name: first + step * at for at, name in enumerate(names.split())}


_CARDINALS = _numbered(
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen"
    " fifteen sixteen seventeen eighteen nineteen", 0
) | _numbered("twenty thirty forty fifty sixty seventy eighty ninety", 20, 10)  # fmt: skip
_ORDINALS = _numbered(
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth"
    " fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth", 1
) | _numbered("twentieth thirtieth fortieth fiftieth sixtieth", 20, 10)  # fmt: skip
_SMALL = _CARDINALS | _ORDINALS
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9}
_PARTS = {name: value for name, value in _ORDINALS.items() if value > 2} | {"quarter": 4, "1/2": 2}
_ROMAN = {
    "x" * tens + units: 10 * tens + value
    for tens in range(4)
    for value, units in enumerate(["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"])
}


def fold(text: str) -> str:
    """Without case, accents or apostrophes."""
    parts = unicodedata.normalize("NFKD", text.casefold().replace("´", "").replace("½", " ½"))
    return "".join(part for part in parts if not unicodedata.combining(part)).translate(_SIGNS)


def spelled(text: str) -> Words:
    """The words just as they were written, but for case, accents and punctuation."""
    text = " ".join(fold(text).split())
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    return tuple(_WORD.findall(text))


def words(text: str) -> Words:
    found = [_SPELLINGS.get(word, word) for word in spelled(text)]
    article = found[:1] in (["a"], ["an"]) and not re.match(r"(?i)\s*a\s*[,/;]", text)  # "A, C"
    if article and len(found) > 1 and found[1] not in _NOT_AFTER_AN_ARTICLE:
        del found[0]
    # A numeral counts only after a name: alone, X may be the answer to "How is 10 written?"
    found[1:] = [str(_ROMAN.get(word, word)) for word in found[1:]]
    return tuple(_in_digits([word for word in found if word != "the"] or found))


def is_number(word: str) -> bool:
    return word[0].isdigit()


def _in_digits(found: Sequence[str]) -> Iterator[str]:
    found = [*found, "", ""]
    at = 0
    while word := found[at]:
        part = _PARTS.get(found[at + 1].removesuffix("s"))
        if part and 0 < _CARDINALS.get(word, 0) < min(part, 10):
            yield f"{_CARDINALS[word]}/{part}"
            at += 2
        elif word in _SMALL or word in _SCALES or re.fullmatch(r"[0-9]+(\.[0-9]+)?", word):
            value, at = _number(found, at)
            # Zeros in front matter: 007 is not 7.
            yield word if re.match(r"0\d", word) else f"{value.normalize():f}"
        else:
            yield word
            at += 1


def _below_hundred(found: Sequence[str], at: int) -> tuple[int, int]:
    value = _SMALL[found[at]]
    if _CARDINALS.get(found[at], 0) >= 20 and 0 < _SMALL.get(found[at + 1], 0) < 10:
        return value + _SMALL[found[at + 1]], at + 2
    return value, at + 1


def _number(found: Sequence[str], at: int) -> tuple[Decimal, int]:
    """The number that starts here, and where it ends."""
    total, group = Decimal(0), Decimal(1)
    if is_number(found[at]):
        group, at = Decimal(found[at]), at + 1
    elif found[at] in _SMALL:
        value, at = _below_hundred(found, at)
        if 10 <= value <= 20:  # a year, as in "ten sixty-six" and "nineteen oh five"
            if _CARDINALS.get(found[at], 0) >= 10:
                rest, at = _below_hundred(found, at)
                return Decimal(100 * value + rest), at
            if found[at] in ("oh", "o") and 0 < _CARDINALS.get(found[at + 1], 0) < 10:
                return Decimal(100 * value + _CARDINALS[found[at + 1]]), at + 2
        group = Decimal(value)
    while scale := _SCALES.get(found[at]):
        total, group = (
            (total + group * scale, Decimal(0)) if scale > 100 else (total, group * scale)
        )
        at += 2 if found[at + 1] == "and" and found[at + 2] in _SMALL else 1
        if found[at] in _SMALL:
            value, at = _below_hundred(found, at)
            group += value
    if found[at] == "point" and found[at + 1] in _CARDINALS:
        at, place = at + 1, Decimal(1)
        while _CARDINALS.get(found[at], 10) < 10:
            place /= 10
            group, at = group + place * _CARDINALS[found[at]], at + 1
    return total + group, at
