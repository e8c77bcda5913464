"""The room's twists, and the hints that two of them give."""

import re

from door.kit import Twist, counted, showable

HINTS = 3
ONE_SUBJECT = Twist(
    key="subject",
    title="One subject",
    rules="All ten questions are on a single subject.",
    weekdays=(6,),  # Sundays only, so that 53 rounds are enough for any year
)
CROSSWORD = Twist(
    key="crossword",
    title="Crossword clues",
    rules="Each answer's initials and lengths are shown. Find the name that fits.",
)
BE_SURE = Twist(
    key="sure",
    title="Be sure",
    rules="A wrong answer takes back a right one. A pass costs nothing, so know what you know.",
)
ONE_CLOCK = Twist(
    key="clock",
    title="One clock",
    rules="One clock runs for all ten, and never rests. Skip a question and it comes round again.",
)
ANAGRAMS = Twist(
    key="anagrams",
    title="Three anagrams",
    rules="Three times, Tab gives you the answer's letters in A to Z order. Spend them well.",
)
ALL = (ONE_SUBJECT, CROSSWORD, BE_SURE, ONE_CLOCK, ANAGRAMS)


def outline(answer: str) -> str:
    """The answer's initials and lengths, as in "N··· A········ (4, 9)"."""
    words = _words(answer)
    shapes = (_initial(word).ljust(len(word), "·") for word in words)
    return f"{' '.join(shapes)} ({_lengths(words)})"


def spoken_outline(answer: str) -> str:
    def spoken(word: str) -> str:
        length = counted(len(word), "digit" if word.isdecimal() else "letter")
        return f"{length} starting with {word[0]}" if _initial(word) else length

    return f"The answer has {', then '.join(map(spoken, _words(answer)))}."


def anagram(answer: str) -> str:
    """The answer's letters in order, as in "A I L M (4)"."""
    words = _words(answer)
    return f"{' '.join(sorted(''.join(words)))} ({_lengths(words)})"


def _words(answer: str) -> list[str]:
    """The answer's words in capitals, without an article or a remark in brackets."""
    bare = re.sub(r"^(the|an?) (?=\w{3})|\(.*?\)|['.,]", "", showable(answer), flags=re.IGNORECASE)
    return re.findall(r"\w+", bare.upper()) or [answer]


def _initial(word: str) -> str:
    """A word's first letter, unless the word is so short that this would give it away."""
    return word[0] if len(word) > 2 else ""


def _lengths(words: list[str]) -> str:
    return ", ".join(str(len(word)) for word in words)
