"""The words round an answer that add nothing to it: filler, and echoes of the question.

They come off the ends only, so whatever stands between two guesses keeps both in the answer.
"""

import re

from games.towers.judge.asking import Asking
from games.towers.judge.numbers import is_number
from games.towers.judge.vocabulary import LINKS, LOGIC, QUALIFIERS, TITLES
from games.towers.judge.words import Words, word_set

_MUSING = (
    r"u+[hm]+|e+r+m*|h+m+|oh|well|ok(ay)?|maybe|perhaps|probably|surely|definitely|obviously"
    r"|of course|i (think|guess|believe|reckon)|i('?d| would|'?ll) say"
)
_OPENING = re.compile(
    rf"^(({_MUSING})[\s,.]+){{0,4}}"
    r"(((it|that|he|she|there)('?s| is| was)|(they|there)('?re| are| were)|is it"
    r"|(what|who) (is|was|are)|(it )?(must|could|might) be|it means"
    r"|((the|my|his|her|its) )?(answer|guess|name) (is|was)) ((called|named|all|both) )?)?",
    re.I,
)
_CLOSING = re.compile(rf"([ ,.]{{1,4}}({_MUSING})){{1,3}}[ .?!]*$", re.I)
# Not "Republic of": the Republic of China is not China.
_LEAD_IN = re.compile(
    r"((in|on|at|by|with|from|to|as|for|during|inside|through) (an? )?)?"
    r"((some|your|his|her|its|their|le|la|les) )?"
    r"((type|kind|sort|breed|species|variety|form|style|piece|pair|battle|siege|treaty|house|city"
    r"|town|island|isles?|oil|kingdom|state|principality|sultanate|duchy|sign|game) of )?"
    r"(letter (?=[a-z]$))?"
    r"((about|around|approximately|approx|roughly|circa|exactly|just|only|year) (?=\d|minus))?"
)
_VERBS = word_set(
    "is was are were has have had does did do called named known means written sung made won found"
)
_GRAMMAR = (
    _VERBS | LINKS | word_set("it its they them he she his her their a an to by as that with for")
)
_WEIGHTY = QUALIFIERS | TITLES | LOGIC


def without_filler(text: str) -> str:
    text = " ".join(text.replace("’", "'").split())
    return _OPENING.sub("", _CLOSING.sub("", text))


def without_lead_in(phrase: Words) -> Words:
    """The phrase without an opening such as "in", "on its", "a type of" or "the Battle of"."""
    found = _LEAD_IN.match(" ".join(phrase))
    return phrase[found[0].count(" ") if found else 0 :]


def echoes(word: str, asked: Asking) -> bool:
    """Whether it repeats a common word of the question. A name or a letter may be a guess."""
    if word in asked.subject or word.removesuffix("s") in asked.subject:
        return True
    return (
        not asked.choices
        and word in asked.common
        and word not in _WEIGHTY
        and len(word) > 1
        and not is_number(word)
    )


def unpadded_before(before: Words, asked: Asking) -> Words:
    """What is left of the words ahead of an answer, once those that say nothing have gone."""
    for cut in range(len(before), 0, -1):
        # An A that follows no other small word may be a guess: "vitamin A, C".
        joint = before[cut - 2] if before[cut - 1] == "a" else before[cut - 1]
        if joint in _GRAMMAR - {"a"} and _restates(before[:cut], asked):
            before = before[cut:]
            break
    while before and echoes(before[0], asked):
        before = before[1:]
    return before[: len(before) - 1] if before and echoes(before[-1], asked) else before


def unpadded_after(after: Words, asked: Asking) -> Words:
    for cut, word in enumerate(after):
        joins = (word in _GRAMMAR and after[cut + 1 :]) or (len(word) > 2 and echoes(word, asked))
        if joins and _restates(after[cut:], asked):
            after = after[:cut]
            break
    while after and echoes(after[-1], asked):
        after = after[:-1]
    return after


def _restates(phrase: Words, asked: Asking) -> bool:
    """Whether it only restates the question. Numbers and logic may do so only in a sentence."""
    if asked.choices:
        return False
    sentence = len(phrase) > 2 and not _VERBS.isdisjoint(phrase)
    for word in phrase:
        if word in _GRAMMAR:
            continue
        if not {word, word + "s", word.removesuffix("s")} & asked.said:
            return False
        if (is_number(word) or word in LOGIC) and not (sentence and word not in ("not", "or")):
            return False
    return True
