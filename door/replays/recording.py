"""Stores a play's screens as timed changes. The format needs nothing of the game that drew them.

A recording is a list of chunks. docs/developers/storage.md describes them, in formats 1 and 2.
"""

import zlib
from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from door.base.errors import Refused
from door.kit import HEIGHT, WIDTH, Page, Row
from door.terminal.row_changes import difference, full_width

PRIVATE = "(private)"  # the spoiler tag that stands in for a screen nobody else may see
CHUNK_BYTES = 8192
MOST_CHUNKS = 512  # for one call's play, so that endless keys fill neither memory nor the disk
OPENING = b"\2\1"  # the chunk, with no steps, that begins each call's part of a recording
_FORMAT_1, _MIDDLE, _LAST = b"\1", b"\2\0", b"\2\2"
_UNPACKED_LIMIT = 1024 * 1024
_LONGEST_WAIT = 2**62

Area = tuple[int, int, int, int]  # column, row, width, height

_Change = tuple[
    Annotated[int, Meta(ge=0, lt=HEIGHT)],
    Annotated[int, Meta(ge=0, lt=WIDTH)],
    Annotated[bytes, Meta(max_length=2 * WIDTH)],
]


class _Step(Struct, array_like=True):
    wait: Annotated[int, Meta(ge=0)]
    changes: list[_Change]
    title: str | None = None
    spoiler: str | None = None
    areas: tuple[Area, ...] = ()


class Frame(Struct, frozen=True, array_like=True):
    """A game's screen as others may see it."""

    rows: Sequence[Row]
    title: str = ""
    spoiler: str = ""
    at: int = 0  # milliseconds into the recording
    areas: tuple[Area, ...] = ()  # with any, only these are the spoiler


BLANK = Frame((full_width(b""),) * HEIGHT)


def frame_of(page: Page) -> Frame:
    if page.private:
        return Frame((), "", PRIVATE)
    return Frame(page.rows, page.title, page.spoiler, areas=tuple(page.spoiler_areas))


class Recorder:
    __slots__ = ("_at", "_count", "_labels", "_rows", "steps")

    def __init__(self) -> None:
        self.steps = bytearray()
        self._count = 0
        self._rows: Sequence[Row] = ()
        self._labels: tuple[str, str, tuple[Area, ...]] | None = None
        self._at: int | None = None

    def add(self, at: int, page: Page) -> None:
        rows = [] if page.private else [*page.rows[:HEIGHT]]
        rows += [b""] * (HEIGHT - len(rows))
        changes = []
        if not self._rows:  # the first step is whole, since a table's play can span several calls
            changes = [(y, 0, full_width(row)) for y, row in enumerate(rows)]
        for y, old in enumerate(self._rows):
            if old is not rows[y] and old != rows[y]:
                start, _, _, cells = difference(old, rows[y])
                changes.append((y, start, cells))
        labels = (page.title, page.spoiler, tuple(page.spoiler_areas))
        if page.private:
            labels = ("", PRIVATE, ())
        if changes or labels != self._labels:
            step = (0 if self._at is None else max(0, at - self._at), changes)
            self.steps += msgspec.msgpack.encode(step if labels == self._labels else step + labels)
            self._count += 1
            self._rows, self._labels, self._at = rows, labels, at

    def take(self) -> bytes:
        """The steps since the last call, for `pack`."""
        array = b"\xdd" + self._count.to_bytes(4) + self.steps
        self.steps, self._count = bytearray(), 0
        return array


def pack(steps: bytes, last: bool = False) -> bytes:
    """Make a chunk of steps. `last` marks the end of one call's part of the recording."""
    return (_LAST if last else _MIDDLE) + zlib.compress(steps)


def is_torn(chunks: Sequence[bytes]) -> bool:
    """Whether a process died with screens that it had not yet stored."""
    return chunks.count(OPENING) > sum(chunk.startswith(_LAST) for chunk in chunks)


def unpack(
    chunks: Iterable[bytes], after: Frame = BLANK, longest_wait: int = _LONGEST_WAIT
) -> Iterator[Frame]:
    """Yield the frames in these chunks, going on from the frame `after`."""
    rows, at = [*after.rows], after.at
    title, spoiler, areas = after.title, after.spoiler, after.areas
    for chunk in chunks:
        for step in _steps(chunk):
            for y, x, cells in step.changes:
                cells = cells[: len(cells) & ~1]
                rows[y] = full_width(rows[y][: 2 * x] + cells + rows[y][2 * x + len(cells) :])
            if step.title is not None:
                title, spoiler, areas = step.title, step.spoiler or "", step.areas
            at += min(step.wait, longest_wait)
            yield Frame(tuple(rows), title, spoiler, at, areas)


def _steps(chunk: bytes) -> list[_Step]:
    if chunk == OPENING:
        return []
    if chunk[:1] > OPENING[:1]:
        raise Refused("This replay is in a format from a newer release.")
    packed = chunk[len(_FORMAT_1 if chunk.startswith(_FORMAT_1) else _MIDDLE) :]
    try:
        steps = zlib.decompressobj().decompress(packed, _UNPACKED_LIMIT)
        return msgspec.msgpack.decode(steps, type=list[_Step])
    except (zlib.error, msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        raise Refused("This replay is damaged.") from None
