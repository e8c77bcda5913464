"""A journal's latest bytes, in a small file that outlives a killed process.

The file is mapped into memory, so a key makes no system call. It has two pages, which are filled
in turn. Each holds the place in the journal of its first byte, and then lines, and then zeros.
"""

import mmap
import struct
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path

from door.base.files import make_file
from door.settings import Settings

_PAGE = 4096
_PLACE = struct.Struct("<Q")
ROOM = _PAGE - _PLACE.size
_FOLDER = "tails"


class Tail:
    """Each node that holds the journal has a file of its own, so an older one spoils nothing."""

    def __init__(self, settings: Settings, journal: str, node: int) -> None:
        path = _path(settings, journal, node)
        make_file(path)
        with path.open("r+b") as file:
            file.write(bytes(2 * _PAGE))  # a full disk fails here, and cannot kill us in the map
            file.flush()
            self._map = mmap.mmap(file.fileno(), 0)
        self._page, self._room = _PAGE, 0

    def add(self, offset: int, lines: bytes) -> None:
        """Keep these lines. `offset` is their place in the journal."""
        if len(lines) <= self._room:
            self._room -= self._map.write(lines)
        elif len(lines) <= ROOM:
            self._page = _PAGE - self._page
            self._map[self._page : self._page + _PAGE] = bytes(_PAGE)
            self._map.seek(self._page)
            self._room = _PAGE - self._map.write(_PLACE.pack(offset) + lines)
        else:
            self._room = 0

    def restart(self) -> None:
        """Let the next lines overwrite these, now that the store has them all."""
        self._page, self._room = _PAGE - self._page, 0  # so `add` turns back to the same page

    def close(self) -> None:
        self._map.close()


def after(settings: Settings, journal: str, node: int, offset: int) -> bytes:
    """Read what that node had added beyond `offset`, if it ran on this machine."""
    found = b""
    with suppress(OSError, struct.error):
        kept = _path(settings, journal, node).read_bytes()
        for start, page in sorted((_PLACE.unpack_from(kept, at)[0], at) for at in (0, _PAGE)):
            lines = kept[page + _PLACE.size : page + _PAGE].partition(b"\0")[0]
            if (known := offset + len(found) - start) >= 0:
                # A kill may leave half a line, and a power cut only some of the file.
                found += lines[known : lines.rfind(b"\n") + 1]
    return found if found.startswith(b'["') else b""


def remove(settings: Settings, journal: str, node: int) -> None:
    with suppress(OSError):
        _path(settings, journal, node).unlink()


def mark_outage(settings: Settings, journal: str, node: int, marked: bool) -> None:
    """Tells whoever finds this process dead that the game was waiting for the database.

    The mark is an empty file, since even a full disk has room for that.
    """
    with suppress(OSError):
        if marked:
            make_file(_outage_mark(settings, journal, node))
        else:
            _outage_mark(settings, journal, node).unlink()


def marks_outage(settings: Settings, journal: str, node: int) -> bool:
    with suppress(OSError):
        return _outage_mark(settings, journal, node).exists()
    return False


def every_file(settings: Settings) -> list[Path]:
    with suppress(OSError):
        return list((settings.data_folder / _FOLDER).iterdir())
    return []


def remove_all_but(files: Iterable[Path], nodes: Collection[int]) -> None:
    with suppress(OSError):
        for path in files:
            if not path.suffix[1:].isdecimal() or int(path.suffix[1:]) not in nodes:
                path.unlink()


def _path(settings: Settings, journal: str, node: int) -> Path:
    return settings.data_folder / _FOLDER / f"{journal}.{node}"


def _outage_mark(settings: Settings, journal: str, node: int) -> Path:
    return _path(settings, f"{journal}-outage", node)
