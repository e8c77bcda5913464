"""The words round an answer that add nothing to it: filler, and echoes of the question.

They come off the ends only, so whatever stands between two guesses keeps both in the answer.
"""

import re
from collections.abc import Iterator

from games.towers.judge.asking import QUALIFIERS, TITLES, Asking
from games.towers.judge.words import Words, is_number, words

_MUSING = (
    r"u+[hm]+|e+r+m*|h+m+|oh|well|ok(ay)?|maybe|perhaps|probably|surely|definitely|obviously"
    r"|of course|i (think|guess|believe|reckon)|i('?d| would|'?ll) say"
)
_OPENING = re.compile(
    rf"^(({_MUSING})[\s,.]+)*"
    r"(((it|that|he|she|there)('?s| is| was)|(they|there)('?re| are| were)|is it"
    r"|(what|who) (is|was|are)|(it )?(must|could|might) be|it means"
    r"|((the|my|his|her|its) )?(answer|guess|name) (is|was)) ((called|named) )?)?",
    re.I,
)
_LEAD_IN = re.compile(r"^(in|on|at|by|with|from|to|some|your|his|her|its|their) ", re.I)
_CLOSING = re.compile(rf"([\s,.]+({_MUSING}))+[\s.?!]*$", re.I)
# Not "Republic of": the Republic of China is not China.
_FORMAL = re.compile(r"^(the )?(battle|siege|treaty|house|city|town|island|kingdom) of ", re.I)
_LINKS = {"of", "in", "on", "at", "from"}
# Even where the question has used it, each of these would change the answer or add another.
_WEIGHTY = QUALIFIERS | TITLES | {
    "or", "and", "nor", "but", "no", "never", "without", "except", "than", "over", "under",
    "above", "below", "before", "after", "near", "more", "less", "about", "double", "twice", "plus",
}  # fmt: skip
_LONGEST_ECHO = 4


def unpadded(typed: str, asked: Asking) -> set[str]:
    """What was typed, and each shorter thing that it may be taken to mean."""
    typed = " ".join(typed.replace("’", "'").split())
    tries = {typed, _CLOSING.sub("", typed)}
    for pattern in (_OPENING, _LEAD_IN, _FORMAL):
        tries |= {pattern.sub("", each) for each in tries}
    # Where the question offers choices, an echo could be a second guess.
    if "or" not in asked.said:
        tries |= {short for each in tries for short in _without_echoes(each.split(), asked)}
    return tries


def _without_echoes(parts: list[str], asked: Asking) -> Iterator[str]:
    cuts = range(1, min(len(parts), _LONGEST_ECHO + 1))
    starts = [cut for cut in cuts if _echoes(words(" ".join(parts[:cut])), asked)]
    ends = [-cut for cut in cuts if _trails(words(" ".join(parts[-cut:])), asked)]
    for start in (0, *starts):
        for end in (None, *ends):
            rest = " ".join(parts[start:end])
            if not set(words(rest)) <= asked.said:
                yield rest


def _echoes(phrase: Words, asked: Asking) -> bool:
    """Only the question's common words: a name or a letter may be another guess."""
    idle = (asked.common | _LINKS) - _WEIGHTY
    return all(word in idle and len(word) > 1 and not is_number(word) for word in phrase)


def _trails(phrase: Words, asked: Asking) -> bool:
    """An echo, or a place or owner that the question has named: "of Spain"."""
    if len(phrase) > 1 and phrase[0] in _LINKS:
        named = asked.said - (_WEIGHTY - QUALIFIERS)
        return all(word in named and not is_number(word) for word in phrase[1:])
    return _echoes(phrase, asked)
