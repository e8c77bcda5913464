"""Reads the 1984 game's decks: records of 72 bytes of question and 56 of answer, in CP437."""

import re

from games.towers.question_tools.readers.found import Found, Unreadable

_QUESTION, _RECORD = 72, 128
_END_OF_FILE = b"\x1a\r\n"


def recognises(data: bytes) -> bool:
    """No lines or other controls, and fields that end in padding."""
    data = data.rstrip(_END_OF_FILE)
    if len(data) < _RECORD or re.search(rb"[\x01-\x1f]", data) or re.match(rb'\W*{\s*"', data):
        return False
    ends = data[_RECORD - 1 :: _RECORD]
    return len(data) == _RECORD or 2 * (ends.count(b" ") + ends.count(b"\0")) >= len(ends)


def read(data: bytes) -> list[Found]:
    text = data.rstrip(_END_OF_FILE).decode("cp437").replace("\0", " ")
    whole, rest = divmod(len(text), _RECORD)
    if rest and text[-rest:].strip():
        raise Unreadable(f"record {whole + 1} is cut short, at {rest} of {_RECORD} bytes")
    records = (text[at : at + _RECORD] for at in range(0, whole * _RECORD, _RECORD))
    return [
        Found(number, record[:_QUESTION], [record[_QUESTION:]])
        for number, record in enumerate(records, 1)
    ]
