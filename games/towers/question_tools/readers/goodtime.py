"""Reads Good Time Trivia's .qa files: a question, its answer and its points, a line each."""

import re
from collections.abc import Iterator
from typing import TypeVar

import msgspec

from games.towers.question_tools.readers.found import Found, Unreadable

_BEGIN = re.compile(r"^[ \t]*-- (QA|Answer) metadata begin[ \t]*$", re.IGNORECASE | re.MULTILINE)
_EMPHASIS = re.compile(r"\*\*([^*]+)\*\*")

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


def read(text: str) -> list[Found]:
    parts, category = [], ""
    for part in _parts(text):
        if part.block == "qa":
            category = _decode(part, _FileMetadata).category_name
        else:
            parts.append(part)
    entries: list[Found] = []
    at = 0
    while at < len(parts):
        first = parts[at]
        if _starts_entry(parts[at : at + 4]):
            answers = [_plain(answer) for answer in _answers(parts[at + 1])]
            entries.append(Found(first.line, _plain(first.text), answers, category))
            at += 3
            continue
        if not entries or not entries[-1].fault:
            entries.append(Found(first.line, first.text, fault="not question, answer and points"))
        at += 1
    return entries


def _starts_entry(parts: list[_Part]) -> bool:
    """Looks one line further, so that a missing line spoils only its own entry."""
    if len(parts) < 3 or parts[0].block or parts[0].is_number:
        return False
    return parts[2].is_number and not any(part.is_number for part in parts[3:])


def _parts(text: str) -> Iterator[_Part]:
    lines = enumerate(map(str.strip, text.split("\n")), 1)
    for number, line in lines:
        if begin := _BEGIN.match(line):
            end, inside = f"-- {begin[1]} metadata end", []
            for _, line in lines:
                if line.lower() == end.lower():
                    break
                inside.append(line)
            else:
                raise Unreadable(f"line {number}: the metadata has no `{end}`")
            yield _Part(number, " ".join(inside), begin[1].lower())
        elif line:
            yield _Part(number, line)


def _answers(part: _Part) -> list[str]:
    return list(map(str, _decode(part, _AnswerMetadata).answers)) if part.block else [part.text]


def _decode(part: _Part, kind: type[_Metadata]) -> _Metadata:
    try:
        return msgspec.json.decode(part.text, type=kind)
    except (msgspec.DecodeError, RecursionError) as error:
        raise Unreadable(f"line {part.line}: the metadata cannot be read: {error}") from None


def _plain(text: str) -> str:
    return _EMPHASIS.sub(r"\1", text)
