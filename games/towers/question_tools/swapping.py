"""Files from quiz shows, whose `answer` column holds the clue and `question` column the reply."""

import re
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from games.towers.question_tools.checks import excerpt
from games.towers.question_tools.readers.found import Found, Unreadable

_ASKS = re.compile(r"\?|^(who|whom|whose|what|which|where|when|why|how|name)\b", re.IGNORECASE)
_POINTS_AT_REPLY = re.compile(r"\b(this|these)\b", re.IGNORECASE)
_FEWEST_CLUE_WORDS = 4


def unless_backwards(entries: Iterable[Found]) -> Iterator[Found]:
    """Pass the entries on. If more than half of them read backwards, refuse the file at its end."""
    pairs, backwards, example = 0, 0, None
    for found in entries:
        if found.text and found.answers:
            pairs += 1
            if _is_backwards(found.text, found.answers[0]):
                backwards += 1
                example = example or found
        yield found
    if example and 2 * backwards > pairs:
        raise Unreadable(
            f'it reads backwards, with "{excerpt(example.text)}" as a question and'
            f' "{excerpt(example.answers[0])}" the answer. Nothing was imported.'
            " Add --swap to turn them round, or --no-swap if that is meant"
        )


def _is_backwards(question: str, answer: str) -> bool:
    if len(answer) <= len(question) or len(answer.split()) < _FEWEST_CLUE_WORDS:
        return False
    return not _ASKS.search(question) or bool(_POINTS_AT_REPLY.search(answer))


def swapped(found: Found) -> Found:
    if not found.answers:
        return found
    clue, *alternatives = found.answers
    return replace(found, text=clue, answers=[found.text, *alternatives])
