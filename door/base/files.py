"""Who may open the files that Trapdoor makes.

They are their owner's alone, except in a folder that the sysop has set up for two Unix users.
There, the folder's group can write them too, whatever the umask.
"""

import os
import stat
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Literal

from door.base.system import system

# The widest circle that may read a file. Outside a shared folder, "group" is the owner alone.
Readers = Literal["owner", "group", "everyone"]

_SHARED = stat.S_ISGID | stat.S_IRWXG
_FILE_MODES: dict[Readers, int] = {"owner": 0o600, "group": 0o600, "everyone": 0o644}
_SHARED_FILE_MODES: dict[Readers, int] = {"owner": 0o600, "group": 0o660, "everyone": 0o664}


def is_shared(folder: Path) -> bool:
    """Whether it is set up for two users, as `chmod g+rwxs` does."""
    return folder.stat().st_mode & _SHARED == _SHARED


def readers_of_copy(originals: Iterable[Path], folder: Path) -> Readers:
    """Who may read a copy in `folder`: only those who can read all of the originals."""
    group = folder.stat().st_gid
    for status in map(os.stat, originals):
        needed = stat.S_IRGRP if status.st_gid == group else stat.S_IROTH
        if not status.st_mode & needed:
            return "owner"
    return "group"


def file_mode(folder: Path, readers: Readers) -> int:
    return (_SHARED_FILE_MODES if is_shared(folder) else _FILE_MODES)[readers]


def make_folder(folder: Path, readers: Readers = "group") -> None:
    """Make a folder and its parents. One that exists is left as it is."""
    if not folder.parent.exists():
        make_folder(folder.parent, readers)
    with suppress(FileExistsError):
        folder.mkdir()  # with no mode, which Windows would turn into a list of users
        mode = 0o755 if readers == "everyone" else 0o700
        if is_shared(folder.parent):
            folder.chmod(mode | _SHARED)
        else:
            folder.chmod(mode & folder.stat().st_mode)


def make_file(path: Path, readers: Readers = "group") -> None:
    """Make an empty file and its folders. One that exists is left as it is."""
    if not path.parent.is_dir():
        make_folder(path.parent)
    mode = file_mode(path.parent, readers)
    with suppress(FileExistsError):
        path.touch(mode, exist_ok=False)
        if is_shared(path.parent):
            path.chmod(mode)


def replace_file(path: Path, data: bytes, readers: Readers = "group") -> None:
    """Write so that a reader sees the old file or the new one, never a part."""
    draft = path.with_name(f".{path.name}.{os.urandom(4).hex()}")
    try:
        make_file(draft, readers)
        draft.write_bytes(data)
        system.replace(draft, path)
    finally:
        draft.unlink(missing_ok=True)
