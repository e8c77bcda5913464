"""What a question and a category's name must be like to go on the board."""

import re
import unicodedata
from collections.abc import Iterable

from door.kit import showable
from games.towers.content import EASY, HARD, MAX_ANSWER, MAX_QUESTION, MEDIUM, UNRATED, Question

MAX_NAME = 40
MAX_ANSWERS = 20
NOT_IN_ENCODING = "not in the encoding that the file was read in"
GARBLED = "garbled accents"

_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u2060\ufeff]")
_IGNORED = re.compile(r"""[\s"'?!]|[.,:](?!\d)""")
# No word has an accented capital after a small letter, nor an accent straight after one of these
# characters, with which a garbled letter starts: Ã© on Windows, ├⌐ on DOS and √© on a Mac.
_GARBLED = re.compile(r"[a-z][À-ÖØ-Þ]|Ã$|[ÂÃÄÅÎÏâĂĹ┬├─┼╬╧ΓÔ¤¬√ƒ≈Œœ‚][^\0-\x7f]")
_DIFFICULTIES = {
    **dict.fromkeys(("1", "e", "easy"), EASY),
    **dict.fromkeys(("2", "m", "medium", "moderate", "normal"), MEDIUM),
    **dict.fromkeys(("3", "h", "hard", "difficult"), HARD),
}


def tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())


def excerpt(text: str) -> str:
    """The start of a text from a file, made safe to print."""
    return showable(tidy(text)[:60])


def tidy_question(text: str, answers: Iterable[str], difficulty: int = UNRATED) -> Question:
    return Question(tidy(text), tuple(dict.fromkeys(filter(None, map(tidy, answers)))), difficulty)


def difficulty_named(word: str) -> int:
    return _DIFFICULTIES.get(re.sub(r"[.,]0+$", "", tidy(word).lower()), UNRATED)


def fault(question: Question, longest: int = MAX_QUESTION) -> str:
    """Why the question cannot be used, or nothing."""
    if not question.text:
        return "no question" if question.answers else "blank"
    if not question.answers:
        return "no answer"
    if len(question.answers) > MAX_ANSWERS:
        return f"more than {MAX_ANSWERS} answers"
    faults = (text_fault("answer", answer, MAX_ANSWER) for answer in question.answers)
    return text_fault("question", question.text, longest) or next(filter(None, faults), "")


def text_fault(what: str, text: str, longest: int) -> str:
    if len(text) > longest or len(shown := _shown(text)) > longest:
        return f"{what} too long (over {longest} characters)"
    if shown.count("?") > text.count("?") or (shown != text and any(map(_is_respelt, text))):
        return f"{what} has characters that a terminal cannot show"
    return ""


def garbling(texts: Iterable[str]) -> str:
    """Why these texts cannot be what their writer typed, or nothing."""
    for text in texts:
        if "\ufffd" in text:
            return NOT_IN_ENCODING
        if _GARBLED.search(text):
            return GARBLED
    return ""


def name_fault(name: str) -> str:
    if not name:
        return "category has no name"
    if name.isdecimal():
        return "category name is only a number"  # callers pick categories by number too
    return text_fault("category name", name, MAX_NAME)


def fingerprint(text: str) -> str:
    """The same for two texts that differ only in case, spacing and punctuation."""
    return _IGNORED.sub("", _shown(text).casefold())


def _is_respelt(character: str) -> bool:
    """Another script is shown in Latin letters, in which its words are no longer the same."""
    foreign = character.isalpha() and "LATIN" not in unicodedata.name(character, "")
    return foreign and showable(character) not in (
        character,
        unicodedata.normalize("NFKC", character),
    )


def _shown(text: str) -> str:
    return text if text.isascii() and text.isprintable() else showable(text)
