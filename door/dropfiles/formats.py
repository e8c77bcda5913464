"""Finding the dropfile that a path means, and the reader for it."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from door.dropfiles import bbsdev_drp, chain_txt, door32_sys, door_sys, dorinfo
from door.dropfiles.caller import Caller, SocketClaim
from door.dropfiles.dropfile import MAX_BYTES, Dropfile, DropfileError


class _Format(NamedTuple):
    title: str
    file_name: str  # a pattern, in lower case
    opening: str  # a pattern for the first lines, by which a renamed file is known
    read: Callable[[Dropfile, float], Caller]


# Best first, for boards that write several.
_FORMATS = (
    _Format(bbsdev_drp.FORMAT, r"bbsdev\.drp", r"\d+\.\d+\n", bbsdev_drp.read),
    _Format(door32_sys.FORMAT, r"door32\.sys", r"[012]\n-?\d+\n\d+\n", door32_sys.read),
    _Format(door_sys.FORMAT, r"door\.sys", r"COM\d", door_sys.read),
    _Format(chain_txt.FORMAT, r"chain\.txt", r"\d+\n", chain_txt.read),
    _Format(dorinfo.FORMAT, r"dorinfo\w*\.def", r"(.*\n){3}(COM\d+:?|0)\n", dorinfo.read),
)
_TITLES = ", ".join(each.title for each in _FORMATS)
_SAME_CALL_SECONDS = 5  # a file that much older than its neighbours is an earlier caller's
_GIVE_THE_PATH = "have the board give the path of the dropfile it writes"


def read_dropfile(path: Path, now: float, encoding: str = "auto") -> Caller:
    """Read the dropfile at `path`, which may be its folder or be in the wrong letter case."""
    try:
        path = find_dropfile(path)
        file = _load(path, encoding)
    except OSError as error:
        cure = "let the door's user read it" if isinstance(error, PermissionError) else None
        raise DropfileError(f"{path}: {error.strerror}; {cure or _GIVE_THE_PATH}") from None
    return _format_of(file).read(file, now)


def parse_dropfile(path: str, content: bytes, now: float, encoding: str) -> Caller:
    """For one that a thin door has read, perhaps where nobody else may."""
    file = Dropfile(Path(path), content, encoding)
    return _format_of(file).read(file, now)


def socket_claim(caller: Caller) -> SocketClaim | None:
    if caller.socket is None:
        return None
    return caller.socket, caller.format == door32_sys.FORMAT, caller.pty_starts_session


def find_dropfile(path: Path) -> Path:
    path = _as_spelt_on_disk(path)
    return _pick_from(path) if path.is_dir() else path


def _as_spelt_on_disk(path: Path) -> Path:
    if path.exists() or path.parent == path:
        return path
    folder = _as_spelt_on_disk(path.parent)
    if (folder / path.name).exists():
        return folder / path.name
    alike = (each for each in folder.iterdir() if each.name.lower() == path.name.lower())
    return max(alike, key=lambda each: each.stat().st_mtime, default=path)


def _named(path: Path) -> _Format | None:
    name = path.name.lower()
    return next((each for each in _FORMATS if re.fullmatch(each.file_name, name)), None)


def _pick_from(folder: Path) -> Path:
    written = {path: path.stat().st_mtime for path in sorted(folder.iterdir()) if _named(path)}
    since = max(written.values(), default=0) - _SAME_CALL_SECONDS
    for wanted in _FORMATS:
        paths = [path for path in written if written[path] >= since and _named(path) is wanted]
        if any(_load(other).lines != _load(paths[0]).lines for other in paths[1:]):
            fault = f"holds both {paths[0].name} and {paths[-1].name}"
            raise DropfileError(f"{folder}: {fault}; {_GIVE_THE_PATH}")
        if paths:
            return paths[-1]
    raise DropfileError(f"{folder}: holds none of {_TITLES}; {_GIVE_THE_PATH}")


def _load(path: Path, encoding: str = "auto") -> Dropfile:
    if path.exists() and not path.is_file():  # opening a pipe would wait for ever
        raise DropfileError(f"{path}: is not a plain file; {_GIVE_THE_PATH}")
    with path.open("rb") as stream:
        return Dropfile(path, stream.read(MAX_BYTES + 1), encoding)


def _format_of(file: Dropfile) -> _Format:
    opening = "".join(file.text(line) + "\n" for line in range(1, 5))
    by_opening = (each for each in _FORMATS if re.match(each.opening, opening))
    found = _named(file.path) or next(by_opening, None)
    if found is None:
        raise file.error(f"is none of {_TITLES}", _GIVE_THE_PATH)
    return found
