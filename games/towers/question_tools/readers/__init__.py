"""Tells the format of a question file from what is in it, and reads it."""

import json
import re
from pathlib import Path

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
    """UTF-8 or UTF-16 unless told. Other bytes become U+FFFD, and their entries are skipped.

    Nothing tells one 8-bit encoding from another for certain, and a wrong guess garbles quietly.
    """
    try:
        text = data.decode(encoding or json.detect_encoding(data), errors="replace")
    except (LookupError, ValueError):
        raise Unreadable(f"--encoding {encoding!r} is unknown; try cp1252 or cp437") from None
    if "\0" in text or "" < text[:1] < "\t":
        expected = encoding or "UTF-8 or UTF-16"
        raise Unreadable(f"it is not text in {expected}; if it is text, name its --encoding")
    return re.sub("\r{1,2}\n|\r", "\n", text).removeprefix("\ufeff").rstrip("\x1a")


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
