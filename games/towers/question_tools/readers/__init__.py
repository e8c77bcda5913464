"""Tells the format of a question file from what is in it, and reads it."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from games.towers.question_tools.readers import (
    goodtime,
    opentdb,
    opentriviaqa,
    spreadsheet,
    towers1984,
)
from games.towers.question_tools.readers.found import Found, Unreadable
from games.towers.question_tools.readers.lines import Progress

MAX_BYTES = 20 * 2**20
_OTHER_LINE_ENDINGS = ("\r\r\n", "\r\n", "\r")
_MARKS_AT_THE_ENDS = "\ufeff\x1a"  # a byte-order mark, and the end of a file under DOS
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


class QuestionFile(Struct, frozen=True):
    format: str
    entries: Iterator[Found]  # each is read as it is taken, which may raise `Unreadable`
    unit: str = "line"  # what an entry's place counts


def read_file(path: Path, encoding: str | None, progress: Progress) -> QuestionFile:
    data = _bytes_of(path)
    if towers1984.recognises(data):
        contents = QuestionFile("Trivial Towers 1984", towers1984.read(data, progress), "record")
    else:
        # The text may take 80 MiB, so each version of it is let go as the next is made.
        text = _decode(data, encoding or "UTF-8")
        del data
        for ending in _OTHER_LINE_ENDINGS:
            text = text.replace(ending, "\n")
        text = text.strip(_MARKS_AT_THE_ENDS)
        contents = _read_text(text, path, progress)
        del text
    if (first := next(contents.entries, None)) is None:
        raise Unreadable("there are no questions in it")
    return replace(contents, entries=chain([first], contents.entries))


def _bytes_of(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise Unreadable(str(error.strerror).lower()) from None
    if len(data) > MAX_BYTES:
        raise Unreadable("it is over 20 MiB; split it into smaller files")
    if data.startswith(_WORKBOOKS):
        raise Unreadable("it is a workbook or an archive; save it as CSV, or unpack it")
    return data


def _decode(data: bytes, encoding: str) -> str:
    """Bytes that the encoding lacks become U+FFFD, so that only their own entries are skipped."""
    try:
        text = data.decode(encoding, errors="replace")
    except (LookupError, ValueError):
        raise Unreadable(f"--encoding {encoding!r} is unknown; try cp1252 or cp437") from None
    if "\0" in text or "" < text[:1] < "\t":
        raise Unreadable(
            f"it is not text in {encoding}; for a spreadsheet's Unicode text, add --encoding utf-16"
        )
    return text


def _read_text(text: str, path: Path, progress: Progress) -> QuestionFile:
    if not text or text.isspace():
        raise Unreadable("it is empty")
    if opentdb.recognises(text):
        utf8 = text.encode(errors="replace")  # or the parser would keep this beside the text
        return QuestionFile("Open Trivia DB", opentdb.read(utf8, progress), "result")
    if opentriviaqa.recognises(text):
        return QuestionFile("OpenTriviaQA", opentriviaqa.read(text, progress))
    if path.suffix.lower() == ".qa" or goodtime.recognises(text):
        return QuestionFile("Good Time Trivia", goodtime.read(text, progress))
    return QuestionFile("CSV", spreadsheet.read(text, progress))
