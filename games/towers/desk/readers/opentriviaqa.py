"""Reads OpenTriviaQA: `#Q ` and a question, `^ ` and its answer, then lettered choices."""

import re

from games.towers.desk.readers.found import Found

_QUESTION = re.compile(r"^[ \t]*#Q(?=\s)", re.MULTILINE)
_ANSWER = re.compile(r"^[ \t]*\^(.*)", re.MULTILINE)


def recognises(text: str) -> bool:
    return bool(_QUESTION.search(text) and _ANSWER.search(text))


def read(text: str) -> list[Found]:
    preamble, *blocks = _QUESTION.split(text)
    line = 1 + preamble.count("\n")
    entries = []
    for block in blocks:
        question, *answer = _ANSWER.split(block, maxsplit=1)
        entries.append(Found(line, question, answer[:1], had_choices=True))
        line += block.count("\n")
    return entries
