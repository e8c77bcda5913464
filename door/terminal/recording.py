"""A play's screens as timed changes. The format needs nothing of the game that drew them.

A recording is a list of chunks. A chunk is a version byte, then zlib around a MessagePack array of
steps. A step is [milliseconds since the last, changes, title, spoiler]; a change is [row, column,
cells], two bytes a cell as in `door.kit`. Title and spoiler are left off while they stay the same.
"""

import zlib
from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from door.base.errors import Refused
from door.kit import HEIGHT, WIDTH, Page, Row
from door.terminal.painter import changed_span, full_width

VERSION = 1
PRIVATE = "(private)"  # the spoiler tag that stands in for a screen nobody else may see
CHUNK_BYTES = 8192
_UNPACKED_LIMIT = 1024 * 1024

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


class Frame(Struct, frozen=True, array_like=True):
    """A game's screen as others may see it."""

    rows: Sequence[Row]
    title: str = ""
    spoiler: str = ""
    at: int = 0  # milliseconds into the recording


def frame_of(page: Page) -> Frame:
    return Frame((), "", PRIVATE) if page.private else Frame(page.rows, page.title, page.spoiler)


class Recorder:
    __slots__ = ("_at", "_count", "_labels", "_rows", "steps")

    def __init__(self) -> None:
        self.steps = bytearray()
        self._count = 0
        self._rows: Sequence[Row] = ()
        self._labels: tuple[str, str] | None = None
        self._at: int | None = None

    def add(self, at: int, page: Page) -> None:
        rows = [] if page.private else [*page.rows[:HEIGHT]]
        rows += [b""] * (HEIGHT - len(rows))
        changes = []
        if not self._rows:  # whole, because a table's play is recorded over several calls
            changes = [(y, 0, full_width(row)) for y, row in enumerate(rows)]
        for y, old in enumerate(self._rows):
            if old != rows[y]:
                new = full_width(rows[y])
                start, stop = changed_span(full_width(old), new)
                changes.append((y, start, new[2 * start : 2 * stop]))
        labels = ("", PRIVATE) if page.private else (page.title, page.spoiler)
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


def pack(steps: bytes) -> bytes:
    return bytes((VERSION,)) + zlib.compress(steps)


def unpack(chunks: Iterable[bytes]) -> Iterator[Frame]:
    rows, title, spoiler, at = [full_width(b"")] * HEIGHT, "", "", 0
    for chunk in chunks:
        for step in _steps(chunk):
            for y, x, cells in step.changes:
                cells = cells[: len(cells) & ~1]
                rows[y] = full_width(rows[y][: 2 * x] + cells + rows[y][2 * x + len(cells) :])
            if step.title is not None:
                title, spoiler = step.title, step.spoiler or ""
            at += step.wait
            yield Frame(tuple(rows), title, spoiler, at)


def _steps(chunk: bytes) -> list[_Step]:
    if chunk[:1] != bytes((VERSION,)):
        raise Refused("This replay is in a format from a newer release.")
    try:
        steps = zlib.decompressobj().decompress(chunk[1:], _UNPACKED_LIMIT)
        return msgspec.msgpack.decode(steps, type=list[_Step])
    except (zlib.error, msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        raise Refused("This replay is damaged.") from None
