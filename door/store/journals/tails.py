"""A journal's latest bytes, in a small file that outlives a killed process.

The file is mapped into memory, so a key makes no system call. It holds the journal's length, and
then a ring in which byte N of the journal is at N % RING.
"""

import mmap
import struct
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from door.base.files import make_file
from door.settings import Settings

_LENGTH = struct.Struct("<Q")
RING = 2 * 4096 - _LENGTH.size  # two pages of memory for each game
_FOLDER = "tails"


class Tail:
    __slots__ = ("_map",)

    def __init__(self, settings: Settings, journal: str, node: int) -> None:
        """Each line that holds the journal has its own, so an older one spoils nothing."""
        path = _path(settings, journal, node)
        make_file(path)
        with path.open("r+b") as file:
            file.write(bytes(_LENGTH.size + RING))  # now, as a full disk would later be fatal
            file.flush()
            self._map = mmap.mmap(file.fileno(), 0)

    def add(self, offset: int, data: bytes) -> None:
        """`data` is no longer than half the ring."""
        ring, start, end = self._map, 8 + offset % RING, offset + len(data)
        if (over := start + len(data) - 8 - RING) > 0:
            ring[8 : 8 + over], data = data[-over:], data[:-over]
        ring[start : start + len(data)] = data
        ring[:8] = _LENGTH.pack(end)  # last, so that it never counts what is not there

    def close(self) -> None:
        self._map.close()


def after(settings: Settings, journal: str, node: int, offset: int) -> bytes:
    """What that node had added beyond `offset`, if it ran on this machine."""
    with suppress(OSError, struct.error):
        kept = _path(settings, journal, node).read_bytes()
        count = _LENGTH.unpack_from(kept)[0] - offset
        if 0 < count <= RING // 2:
            data = (kept[_LENGTH.size :] * 2)[offset % RING :][:count]
            # After a power cut, only some of the file may have reached the disk.
            if data.startswith(b'["') and data.endswith(b"]\n") and b"\0" not in data:
                return data
    return b""


def remove(settings: Settings, journal: str, node: int) -> None:
    with suppress(OSError):
        _path(settings, journal, node).unlink()


def remove_all_but(settings: Settings, nodes: Collection[int]) -> None:
    with suppress(OSError):
        for path in (settings.data_folder / _FOLDER).iterdir():
            if not path.suffix[1:].isdecimal() or int(path.suffix[1:]) not in nodes:
                path.unlink()


def _path(settings: Settings, journal: str, node: int) -> Path:
    return settings.data_folder / _FOLDER / f"{journal}.{node}"
