"""Reads Good Time Trivia's .qa files: a question, its answer and its points, a line each."""

import re
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import TypeVar

import msgspec

from games.towers.question_tools.readers.found import Found, Unreadable
from games.towers.question_tools.readers.lines import Progress, lines_of, two_passes

_BEGIN = re.compile(r"^[ \t]*-- (QA|Answer) metadata begin[ \t]*$", re.IGNORECASE | re.MULTILINE)
_EMPHASIS = re.compile(r"\*\*([^*]+)\*\*")
# Found without parsing, so that a slip elsewhere in the block does not lift the restriction.
_ACCESS = re.compile(r"""\bARS["']?\s*:\s*["']([^"']*)""", re.IGNORECASE)
_INCOMPLETE = "not question, answer and points"
_BAD_BLOCK = "its metadata is not valid JSON, or has no end line"

_Metadata = TypeVar("_Metadata")


class _FileMetadata(msgspec.Struct):
    category_name: str = ""


class _AnswerMetadata(msgspec.Struct):
    answers: list[str | int | float] = []


class _Part(msgspec.Struct):
    """A line, or a whole block of metadata."""

    line: int
    text: str
    block: str = ""

    @property
    def is_number(self) -> bool:
        return not self.block and self.text.isdecimal()


def recognises(text: str) -> bool:
    points = text[:4000].split("\n")[:-1] if len(text) > 4000 else text.split("\n")
    points = [line.strip() for line in points if line.strip()][2::3]
    return bool(_BEGIN.search(text)) or (bool(points) and all(map(str.isdecimal, points)))


def read(text: str, progress: Progress) -> Iterator[Found]:
    surveying, reading = two_passes(progress)
    category, restriction = "", ""
    for part in _parts(text, surveying):
        if part.block == "qa":
            restriction = restriction or "".join(_ACCESS.findall(part.text)).strip()
            if metadata := _decode(part, _FileMetadata):
                category = metadata.category_name
            else:
                yield Found(part.line, part.text, fault=_BAD_BLOCK)
    parts = (part for part in _parts(text, reading) if part.block != "qa")
    yield from _entries(parts, category, restriction)


def _entries(parts: Iterator[_Part], category: str, restriction: str) -> Iterator[Found]:
    ahead = deque(islice(parts, 4))
    is_lost = False  # a run of lines that make no entry is reported once
    while ahead:
        if _starts_entry(ahead):
            question, answer, _points = ahead.popleft(), ahead.popleft(), ahead.popleft()
            answers = _answers(answer)
            yield Found(
                question.line,
                _plain(question.text),
                answers or (),
                category,
                fault=_BAD_BLOCK if answers is None else "",
                restriction=restriction,
            )
            is_lost = False
        else:
            stray = ahead.popleft()
            if not is_lost:
                yield Found(stray.line, stray.text, fault=_INCOMPLETE)
            is_lost = True
        ahead.extend(islice(parts, 4 - len(ahead)))


def _starts_entry(parts: Sequence[_Part]) -> bool:
    """Looks one line further, so that a missing line spoils only its own entry."""
    if len(parts) < 3 or parts[0].block or parts[0].is_number:
        return False
    return parts[2].is_number and not (len(parts) > 3 and parts[3].is_number)


def _parts(text: str, progress: Progress) -> Iterator[_Part]:
    next_line_at, block_ends_on = 0, 0
    for number, whole_line in enumerate(lines_of(text, progress), 1):
        next_line_at += len(whole_line) + 1
        if number <= block_ends_on or not (line := whole_line.strip()):
            continue
        if begin := _BEGIN.match(line):
            part, block_ends_on = _block(text, next_line_at, number, begin[1])
            yield part
        else:
            yield _Part(number, line)


def _block(text: str, start: int, opened_on: int, kind: str) -> tuple[_Part, int]:
    """The block whose contents begin at the character `start`, and the number of its last line.

    An answer's block that is never closed is taken to end before its points.
    """
    end, length, points_on = f"-- {kind} metadata end", 0, 0
    for number, whole_line in enumerate(lines_of(text, start=start), opened_on + 1):
        line = whole_line.strip()
        if line.lower() == end.lower():
            contents = " ".join(map(str.strip, text[start : start + length].split("\n"))).strip()
            return _Part(opened_on, contents, kind.lower()), number
        if _BEGIN.match(line):
            break
        if not points_on and line.isdecimal():
            points_on = number
        length += len(whole_line) + 1
    if kind.lower() == "qa":
        raise Unreadable(f"line {opened_on}: the metadata has no `{end}`")
    return _Part(opened_on, "", "answer"), points_on - 1 if points_on else opened_on


def _answers(part: _Part) -> list[str] | None:
    if not part.block:
        return [_plain(part.text)]
    metadata = _decode(part, _AnswerMetadata)
    return [_plain(str(answer)) for answer in metadata.answers] if metadata else None


def _decode(part: _Part, kind: type[_Metadata]) -> _Metadata | None:
    try:
        return msgspec.json.decode(part.text, type=kind)
    except (msgspec.DecodeError, RecursionError):
        return None


def _plain(text: str) -> str:
    return _EMPHASIS.sub(r"\1", text)
