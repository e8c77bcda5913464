"""Tells the format of a question file from what is in it, and reads it."""

import re
from pathlib import Path

from charset_normalizer import from_bytes
from msgspec import Struct

from games.towers.question_tools.readers import (
    goodtime,
    opentdb,
    opentriviaqa,
    spreadsheet,
    towers1984,
)
from games.towers.question_tools.readers.found import Found, Unreadable

MAX_BYTES = 20 * 2**20
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


class Reading(Struct, frozen=True):
    format: str
    entries: list[Found]
    unit: str = "line"  # what an entry's place counts


def read_file(path: Path, encoding: str | None = None) -> Reading:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise Unreadable(str(error.strerror).lower()) from None
    if len(data) > MAX_BYTES:
        raise Unreadable("it is over 20 MiB; split it into smaller files")
    if data.startswith(_WORKBOOKS):
        raise Unreadable("it is a workbook or an archive; save it as CSV, or unpack it")
    if towers1984.recognises(data):
        reading = Reading("Trivial Towers 1984", towers1984.read(data), "record")
    else:
        reading = _read_text(_decode(data, encoding), path)
    if not reading.entries:
        raise Unreadable("there are no questions in it")
    return reading


def _decode(data: bytes, encoding: str | None) -> str:
    text = from_bytes(data, cp_isolation=[encoding] if encoding else _ENCODINGS, threshold=9).best()
    if text is None or "\0" in str(text):
        expected = encoding or "UTF-8, UTF-16 or Windows-1252"
        raise Unreadable(f"it is not text in {expected}; if it is text, name its --encoding")
    return re.sub("\r{1,2}\n|\r", "\n", str(text)).rstrip("\x1a")


def _read_text(text: str, path: Path) -> Reading:
    if not text.strip():
        raise Unreadable("it is empty")
    if opentdb.recognises(text):
        return Reading("Open Trivia DB", opentdb.read(text), "result")
    if opentriviaqa.recognises(text):
        return Reading("OpenTriviaQA", opentriviaqa.read(text))
    if path.suffix.lower() == ".qa" or goodtime.recognises(text):
        return Reading("Good Time Trivia", goodtime.read(text))
    return Reading("CSV", spreadsheet.read(text))
