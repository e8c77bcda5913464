"""Text as the judge compares it: plain lower-case words, with every number in digits."""

import re
import unicodedata

from games.towers.judge.numbers import ROMAN, day_first, in_digits

Words = tuple[str, ...]

_SIGNS = str.maketrans({
    "ø": "o", "ł": "l", "œ": "oe", "æ": "ae", "ı": "i", "đ": "d", "ð": "d", "þ": "th",
    "'": "", "’": "", "‘": "", "ʻ": "", "`": "", "⁄": "/",
    **dict.fromkeys("−‐‒–—―", "-"),
    "&": " and ", "%": " percent ", "°": " degrees ", "+": " plus ", "♯": " sharp ", "♭": " flat ",
})  # fmt: skip


def _compiled(rewrites: dict[str, str]) -> list[tuple[re.Pattern[str], str]]:
    return [(re.compile(pattern), replacement) for pattern, replacement in rewrites.items()]


# In a formula, a sign is a word like any other. Equals and times go without saying.
_FORMULA = re.compile(r"[=≠≤≥<>]")
_FORMULA_REWRITES = _compiled({
    r"</?(\w+)>|[-=]>": r" \1 ",  # an HTML tag or an arrow
    r"!=+|≠|<>|=/=": " not equal to ", "<=|≤": " at most ", ">=|≥": " at least ",
    "<": " less than ", ">": " greater than ",
    r"(?<!\d)/|/(?!\d)|÷": " over ", "[-−]": " minus ", "√": " root ",
})  # fmt: skip
_DIGIT_REWRITES = _compiled({
    r"(?<=\d) ?bn\b": " billion",
    r"(?<=\d) ?tr?n\b": " trillion",
    r"([$£€] ?[\d.]+) ?mn?\b": r"\1 million",
    r"([$£€] ?[\d.]+) ?k\b": r"\1 thousand",
    r"(?<=\d) ?\^ ?(?=\d)": " to the power ",
    r"(?<=\d)[, ](?=\d{3}(?!\d))": "",
    r"(?<=\d)(st|nd|rd|th)\b": "",
    r"\b(\d\d)(\d\d) ?(?:-|to) ?(?:\1)?(\d\d)\b(?!-)": r"\1\2 \1\3",
    r"(?<![^\s(])-(?=\.?\d)|^- (?=\d)": "minus ",
    r"\$ ?(\d[\d.]*( \w+illion| thousand)?)": r"\1 dollars ",
    r"£ ?(\d[\d.]*( \w+illion| thousand)?)": r"\1 pounds ",
    r"€ ?(\d[\d.]*( \w+illion| thousand)?)": r"\1 euros ",
    r"(?<=\d)[:.]00 ?(?=[ap]\.?m\b)": "",
    r"\b(no\.?|number) ?(?=\d)": "",
    r"(?<![\w.])\.(?=\d)": "0.",
    r"\ba\.?d\b\.? ?(?=\d)|(?<=\d) ?(a\.?d|c\.?e)\b": "",
    r"\b19(?=[2-9]0s\b)": "",
})  # fmt: skip
_REWRITES = _compiled({
    r"^(\w+) (degrees )?below zero$": r"minus \1",
    r"(\d|degrees) ?c$": r"\1 celsius",
    r"(\d|degrees) ?f$": r"\1 fahrenheit",
    r"\bmiles (per|an) hour\b": "mph",
    r"\bkm/h\b|\bkilomet(re|er)s (per|an) hour\b": "kph",
    r"(?<=\b[a-g])#": " sharp ",
    r"\bper cent\b": "percent",
    r"(?<=[a-z]{2}[ -])n(?=[ -][a-z])": "and",
    r"\bb\.? ?c\b\.?(e\b)?|\bbce\b": "bc",
    r"\ba (?=hundred|thousand|million|billion|dozen|third$|quarter$|fifth$|tenth$)": "one ",
    r"\bww(?=i{1,2}\b|\d| )": "world war ",
    r"\b(first|second|1|2) world war\b": r"world war \1",
})  # fmt: skip
_LONGEST_LIGATURE = 4  # one Arabic sign stands for four words
_WORD = re.compile(r"\d*0s\b|\d+(?:[./]\d+)?|[^\W\d_]+")
_SPELLINGS = {
    "st": "saint", "mt": "mount", "dr": "doctor", "mr": "mister", "jr": "junior", "vs": "versus",
    "teh": "the", "mme": "madame", "madam": "madame", "mont": "mount",
    "pts": "points", "mtn": "mountain", "upon": "on", "soya": "soy", "neg": "minus",
    "negative": "minus", "utd": "united", "bros": "brothers", "grey": "gray",
    "centigrade": "celsius", "degree": "degrees", "km": "kilometres", "kilometers": "kilometres",
    "meters": "metres", "ft": "feet", "kg": "kilograms", "cm": "centimetres", "half": "1/2",
    "nought": "zero", "fourty": "forty", "ninty": "ninety", "eigth": "eighth", "nineth": "ninth",
    "twelth": "twelfth", "twenties": "20s", "thirties": "30s", "forties": "40s", "fifties": "50s",
    "sixties": "60s", "seventies": "70s", "eighties": "80s", "nineties": "90s",
    "capt": "captain", "col": "colonel", "gen": "general", "lt": "lieutenant", "sgt": "sergeant",
    "prof": "professor", "rev": "reverend", "pres": "president", "czar": "tsar", "sr": "senior",
    "jnr": "junior", "snr": "senior", "vit": "vitamin", "ave": "avenue", "rd": "road",
    "sq": "square", "mts": "mountains", "yds": "yards", "lb": "pounds", "lbs": "pounds",
    "oz": "ounces", "mm": "millimetres", "kms": "kilometres", "kilos": "kilograms", "hrs": "hours",
    "mins": "minutes", "secs": "seconds", "yrs": "years", "liters": "litres", "nil": "zero",
    "centimeters": "centimetres", "millimeters": "millimetres", "corp": "corporation",
    "waterfall": "falls", "waterfalls": "falls", "ml": "millilitres", "mg": "milligrams",
}  # fmt: skip
_NOT_AFTER_AN_ARTICLE = {"major", "minor", "flat", "sharp", "positive", "minus", "plus", "and"}


def is_formula(text: str) -> bool:
    return bool(_FORMULA.search(text))


def fold(text: str) -> str:
    """The text without case, accents or apostrophes."""
    if text.isascii():
        return text.lower().translate(_SIGNS)
    return "".join(map(_fold_character, text))


def _fold_character(character: str) -> str:
    parts = unicodedata.normalize("NFKD", character.casefold().replace("´", "").replace("½", " ½"))
    if len(parts) > _LONGEST_LIGATURE:
        return character
    return "".join(part for part in parts if not unicodedata.combining(part)).translate(_SIGNS)


def spelled(text: str) -> Words:
    """The words just as they were written, but for case, accents and punctuation."""
    for pattern, replacement in _FORMULA_REWRITES if is_formula(text) else ():
        text = pattern.sub(replacement, text)
    text = " ".join(fold(text).split())
    for pattern, replacement in (*_DIGIT_REWRITES, *_REWRITES):
        text = pattern.sub(replacement, text)
    return tuple(_WORD.findall(text))


def words(text: str) -> Words:
    """The text's words, without articles, and with abbreviations, numbers and dates in one form."""
    found = [_SPELLINGS.get(word, word) for word in spelled(text)]
    article = found[:1] in (["a"], ["an"]) and not re.match(r"(?i)\s*a\s*[,/;]", text)  # "A, C"
    if article and len(found) > 1 and found[1] not in _NOT_AFTER_AN_ARTICLE:
        del found[0]
    # A numeral counts only after a name: alone, X may be the answer to "How is 10 written?"
    found[1:] = [ROMAN.get(word, word) for word in found[1:]]
    return tuple(day_first(list(in_digits([word for word in found if word != "the"] or found))))


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())
