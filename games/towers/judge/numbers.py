"""Numbers and dates, however they are written, as digits in one order."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal

MONTHS = (
    "january", "february", "march", "april", "may", "june", "july", "august", "september",
    "october", "november", "december",
)  # fmt: skip
_MONTH_NAMES = {name: month for month in MONTHS for name in (month, month[:3])}
_MONTH_NAMES["sept"] = "september"
_DAYS = {str(day) for day in range(1, 32)}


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
_SCALES["trillion"] = 10**12
_PARTS = {name: value for name, value in _ORDINALS.items() if value > 2} | {"quarter": 4, "1/2": 2}
_ONES = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_TENS = ("", "x", "xx", "xxx", "xl", "l", "lx", "lxx", "lxxx", "xc")
# None with C, D or M in front, which are far more often letters or words: vitamin C, DC, mix.
ROMAN = {
    ten + one: str(10 * tens + ones)
    for tens, ten in enumerate(_TENS)
    for ones, one in enumerate(_ONES)
    if ten or one
}
_NUMERAL = re.compile("m{0,3}(cm|cd|d?c{0,3})(xc|xl|l?x{0,3})(ix|iv|v?i{0,3})")


def is_numeral(word: str) -> bool:
    return _NUMERAL.fullmatch(word) is not None


def day_first(found: Sequence[str]) -> list[str]:
    """The words, with a date such as "July 14" or "14 of Jul" turned into "14 july"."""
    found = list(found)
    for at, word in enumerate(found):
        if month := _MONTH_NAMES.get(word):
            start = at - 2 if found[at - 1 : at] == ["of"] else at - 1
            if start >= 0 and found[start] in _DAYS:
                return [*found[: start + 1], month, *found[at + 1 :]]
            if _DAYS.intersection(found[at + 1 : at + 2]):
                return [*found[:at], found[at + 1], month, *found[at + 2 :]]
    return found


def is_date_in_figures(given: Sequence[str], date: Sequence[str]) -> bool:
    """Whether "14/7" or "7/14" is that day, with its year if it has one."""
    if len(date) < 2 or date[1] not in MONTHS or len(given) > 3:
        return False
    figures = [part.lstrip("0") for word in given for part in re.split("[/.]", word)]
    day, month = date[0], str(MONTHS.index(date[1]) + 1)
    return figures in ([day, month, *date[2:]], [month, day, *date[2:]])


def is_number(word: str) -> bool:
    return word[0].isdigit()


def in_digits(found: Sequence[str]) -> Iterator[str]:
    """The words, with each number among them made one word of digits."""
    found = [*found, "", ""]  # so that looking ahead needs no check
    at = 0
    while word := found[at]:
        part = _PARTS.get(found[at + 1].removesuffix("s"))
        if part and 0 < _CARDINALS.get(word, 0) < min(part, 10):
            yield f"{_CARDINALS[word]}/{part}"
            at += 2
        elif word in _SMALL or word in _SCALES or re.fullmatch(r"[0-9]+(\.[0-9]+)?", word):
            value, at = _number(found, at)
            # Zeros in front matter: 007 is not 7.
            yield word if re.match(r"0\d", word) else _plain(value)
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
        group *= scale
        if scale > 100:
            total, group = total + group, Decimal(0)
        at += 2 if found[at + 1] == "and" and found[at + 2] in _SMALL else 1
        if found[at] in _SMALL:
            value, at = _below_hundred(found, at)
            group += value
    if found[at : at + 3] == ["and", "a", "1/2"]:
        return total + group + Decimal("0.5"), at + 3
    if found[at : at + 2] == ["1/2", ""]:
        return total + group + Decimal("0.5"), at + 1
    if found[at] == "point" and found[at + 1] in _CARDINALS:
        at, place = at + 1, Decimal(1)
        while _CARDINALS.get(found[at], 10) < 10:
            place /= 10
            group, at = group + place * _CARDINALS[found[at]], at + 1
    return total + group, at


def _plain(value: Decimal) -> str:
    """The number without trailing zeros. `Decimal.normalize` would round a long one."""
    text = f"{value:f}"
    return text.rstrip("0").removesuffix(".") if "." in text else text
