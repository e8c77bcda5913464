"""Reads OpenTriviaQA: `#Q ` and a question, `^ ` and its answer, then lettered choices."""

import re

from games.towers.question_tools.readers.found import Found

_MARK = re.compile(r"^[ \t]*(#Q(?=\s)|\^)", re.MULTILINE)


def recognises(text: str) -> bool:
    return len({mark[1] for mark in _MARK.finditer(text)}) == 2


def read(text: str) -> list[Found]:
    preamble, *pieces = _MARK.split(text)
    line = 1 + preamble.count("\n")
    entries: list[Found] = []
    for mark, body in zip(pieces[::2], pieces[1::2], strict=True):
        if mark == "#Q":
            entries.append(Found(line, body))
        elif entries and not entries[-1].answers:
            asked = entries.pop()
            entries.append(Found(asked.place, asked.text, body.split("\n")[:1], had_choices=True))
        else:
            entries.append(Found(line, "", body.split("\n")[:1]))
        line += body.count("\n")
    return entries
