"""Reads the 1984 game's decks: records of 72 bytes of question and 56 of answer, in CP437."""

import re
from collections.abc import Iterator

from games.towers.question_tools.readers.found import Found, Unreadable
from games.towers.question_tools.readers.lines import Progress

_QUESTION, _RECORD = 72, 128
_END_OF_FILE = b"\x1a\r\n"


def recognises(data: bytes) -> bool:
    """No lines or other controls, and fields that end in padding."""
    data = data.rstrip(_END_OF_FILE)
    if len(data) < _RECORD or re.search(rb"[\x01-\x1f]", data) or re.match(rb'\W*{\s*"', data):
        return False
    ends = data[_RECORD - 1 :: _RECORD]
    return len(data) == _RECORD or 2 * (ends.count(b" ") + ends.count(b"\0")) >= len(ends)


def read(data: bytes, progress: Progress) -> Iterator[Found]:
    text = data.rstrip(_END_OF_FILE).decode("cp437").replace("\0", " ")
    whole, rest = divmod(len(text), _RECORD)
    if rest and text[-rest:].strip():
        raise Unreadable(f"record {whole + 1} is cut short, at {rest} of {_RECORD} bytes")
    for at in range(whole):
        progress(at / whole)
        record = text[at * _RECORD : (at + 1) * _RECORD]
        yield Found(at + 1, record[:_QUESTION], [record[_QUESTION:]])
