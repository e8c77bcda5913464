"""Words in letters that CP437 lacks, such as a caller's name in Cyrillic.

Rows hold such a word in Latin letters, which every terminal, bulletin and replay can show. Its
first small vowel has a code of its own, by which the painter finds the word as typed.
"""

import re
import unicodedata
from collections.abc import Iterator

from anyascii import anyascii

# These codes have no picture of their own in a row, so they are free to stand for marked vowels.
MARKED_VOWELS = dict(zip(b"\x01\x05\x0b\x17\x1c", "aeiou", strict=True))
_MARK_FOR = {vowel: bytes((code,)) for code, vowel in MARKED_VOWELS.items()}
_MARK = re.compile(b"[%s]" % re.escape(bytes(MARKED_VOWELS)))
_MARKED_WORD = re.compile(b"(?<![A-Za-z])[A-Za-z]*%s[A-Za-z]*" % _MARK.pattern)
_MOST_WORDS = 20_000

# Each word as it was typed, by its marked glyphs. Where two words are spelt alike the entry is "",
# so that neither is guessed.
as_typed: dict[bytes, str] = {}


def in_latin(letter: str) -> str:
    """A letter's Latin spelling, which is empty for one with no sound of its own."""
    return "".join(filter(str.isalpha, anyascii(letter)))


def marked(latin: str, word: str) -> bytes | None:
    """Remember a word as it was typed, and return its Latin spelling with a vowel marked.

    The answer is None if a terminal could not draw the word in the place of that spelling.
    """
    if word.isupper() and "LATIN" not in unicodedata.name(word[0], ""):
        latin = latin.capitalize()  # only small vowels can be marked
    vowel = next((letter for letter in latin if letter in _MARK_FOR), None)
    upright = all(unicodedata.bidirectional(letter) == "L" for letter in word)
    if not (vowel and upright and latin.isascii() and cells(word) <= len(latin)):
        return None
    glyphs = latin.encode().replace(vowel.encode(), _MARK_FOR[vowel], 1)
    if glyphs not in as_typed and len(as_typed) >= _MOST_WORDS:
        del as_typed[next(iter(as_typed))]
    if as_typed.setdefault(glyphs, word) != word:
        as_typed[glyphs] = ""
    return glyphs


def cells(word: str) -> int:
    """How many cells a modern terminal takes to draw a word."""
    return sum(2 if unicodedata.east_asian_width(letter) in ("W", "F") else 1 for letter in word)


def is_marked(glyphs: bytes) -> bool:
    return _MARK.search(glyphs) is not None


def typed_words(glyphs: bytes) -> Iterator[tuple[int, str]]:
    """Each known word's column, and its text filled out to the width of its Latin spelling."""
    for found in _MARKED_WORD.finditer(glyphs):
        if word := as_typed.get(found[0]):
            yield found.start(), word + " " * (len(found[0]) - cells(word))
