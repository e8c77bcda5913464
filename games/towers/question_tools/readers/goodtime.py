"""Reads Good Time Trivia's .qa files: a question, its answer and its points, a line each."""

import re
from collections.abc import Iterator
from typing import TypeVar

import msgspec

from games.towers.question_tools.readers.found import Found, Unreadable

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


def read(text: str) -> list[Found]:
    parts, category, restriction = [], "", ""
    entries: list[Found] = []
    for part in _parts(text):
        if part.block != "qa":
            parts.append(part)
            continue
        restriction = restriction or "".join(_ACCESS.findall(part.text)).strip()
        if metadata := _decode(part, _FileMetadata):
            category = metadata.category_name
        else:
            entries.append(Found(part.line, part.text, fault=_BAD_BLOCK))
    at = 0
    while at < len(parts):
        first = parts[at]
        if _starts_entry(parts[at : at + 4]):
            answers = _answers(parts[at + 1])
            fault = _BAD_BLOCK if answers is None else ""
            entries.append(
                Found(
                    first.line,
                    _plain(first.text),
                    answers or (),
                    category,
                    fault=fault,
                    restriction=restriction,
                )
            )
            at += 3
            continue
        if not entries or entries[-1].fault != _INCOMPLETE:
            entries.append(Found(first.line, first.text, fault=_INCOMPLETE))
        at += 1
    return entries


def _starts_entry(parts: list[_Part]) -> bool:
    """Looks one line further, so that a missing line spoils only its own entry."""
    if len(parts) < 3 or parts[0].block or parts[0].is_number:
        return False
    return parts[2].is_number and not any(part.is_number for part in parts[3:])


def _parts(text: str) -> Iterator[_Part]:
    lines = [line.strip() for line in text.split("\n")]
    at = 0
    while at < len(lines):
        line, at = lines[at], at + 1
        if begin := _BEGIN.match(line):
            part, at = _block(lines, at, begin[1])
            yield part
        elif line:
            yield _Part(at, line)


def _block(lines: list[str], start: int, kind: str) -> tuple[_Part, int]:
    """The block whose contents begin at `start`, and the index of the line after it."""
    end, points = f"-- {kind} metadata end", 0
    for at in range(start, len(lines)):
        if lines[at].lower() == end.lower():
            return _Part(start, " ".join(lines[start:at]), kind.lower()), at + 1
        if _BEGIN.match(lines[at]):
            break
        if not points and lines[at].isdecimal():
            points = at
    if kind.lower() == "qa":
        raise Unreadable(f"line {start}: the metadata has no `{end}`")
    return _Part(start, "", "answer"), points or start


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
