"""Reads OpenTriviaQA: `#Q ` and a question, `^ ` and its answer, then lettered choices."""

import re
from collections.abc import Iterator

from games.towers.question_tools.readers.found import Found
from games.towers.question_tools.readers.lines import Progress

_MARK = re.compile(r"^[ \t]*(#Q(?=\s)|\^)", re.MULTILINE)
_SECTION = re.compile(rf"{_MARK.pattern}(?P<body>(?s:.*?))(?={_MARK.pattern}|\Z)", re.MULTILINE)


def recognises(text: str) -> bool:
    return len({mark[1] for mark in _MARK.finditer(text)}) == 2


def read(text: str, progress: Progress) -> Iterator[Found]:
    asked: Found | None = None  # a question that waits for its answer
    for line, mark, body in _sections(text, progress):
        if mark == "#Q":
            if asked:
                yield asked
            asked = Found(line, body)
            continue
        answer = body.partition("\n")[0]
        if asked:
            yield Found(asked.place, asked.text, [answer], had_choices=True)
        else:
            yield Found(line, "", [answer])
        asked = None
    if asked:
        yield asked


def _sections(text: str, progress: Progress) -> Iterator[tuple[int, str, str]]:
    """The number of each mark's line, the mark, and all that follows it up to the next one."""
    line, counted_to = 1, 0
    for section in _SECTION.finditer(text):
        progress(section.start() / len(text))
        line += text.count("\n", counted_to, section.start())
        counted_to = section.start()
        yield line, section[1], section["body"]
