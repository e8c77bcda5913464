"""Which questions have been seen: a caller's progress, and a table's record of what it asked."""

import zlib
from base64 import b64decode, b64encode

from door.kit import Progress, Request, Save

# For each deck's name, a packed bit map in which bit N stands for the question at index N.
Marks = dict[str, str]


def marked_in(marks: Marks, deck: str) -> int:
    if deck not in marks:
        return 0
    return int.from_bytes(zlib.decompress(b64decode(marks[deck])), "little")


def with_marks(marks: Marks, deck: str, bits: int) -> Marks:
    bits |= marked_in(marks, deck)
    packed = zlib.compress(bits.to_bytes((bits.bit_length() + 7) // 8, "little"))
    return marks | {deck: b64encode(packed).decode()}


def merge_progress(one: Progress, other: Progress) -> Progress:
    marks, more = one.get("seen", {}), other.get("seen", {})
    for deck in more:
        marks = with_marks(marks, deck, marked_in(more, deck))
    return _progress(marks)


def _progress(marks: Marks) -> Progress:
    return {"version": 1, "seen": marks}


class Seen:
    """Every question that has been on this caller's screen, whoever had to answer it."""

    def __init__(self, progress: Progress) -> None:
        self._marks: Marks = progress.get("seen", {})

    def of(self, deck: str) -> int:
        return marked_in(self._marks, deck)

    def first_unseen(self, deck: str, size: int) -> int:
        """The index of the first question not yet seen, or 0 once the whole deck has been."""
        bits = self.of(deck)
        index = (~bits & (bits + 1)).bit_length() - 1  # the lowest bit that is not set
        return index if index < size else 0

    def add(self, deck: str, index: int) -> list[Request]:
        if self.of(deck) >> index & 1:
            return []
        self._marks = with_marks(self._marks, deck, 1 << index)
        return [Save(_progress(self._marks))]
