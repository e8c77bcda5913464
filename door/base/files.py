"""Files that a board and a server, as two Unix users of one group, can both write."""

import os
from contextlib import suppress
from pathlib import Path

from door.base.system import system

SHARED_FILE = 0o660
SHARED_FOLDER = 0o2770


def make_folder(folder: Path, mode: int = SHARED_FOLDER) -> None:
    """Make a folder and its parents, whatever the umask. One that exists is left as it is."""
    if not folder.parent.exists():
        make_folder(folder.parent, mode)
    with suppress(FileExistsError):
        folder.mkdir()
        folder.chmod(mode)


def make_file(path: Path) -> None:
    if not path.parent.is_dir():
        make_folder(path.parent)
    with suppress(FileExistsError):
        path.touch(SHARED_FILE, exist_ok=False)
        path.chmod(SHARED_FILE)


def replace_file(path: Path, data: bytes, mode: int = SHARED_FILE) -> None:
    """Write so that a reader sees the old file or the new one, never a part."""
    draft = path.with_name(f".{path.name}.{os.urandom(4).hex()}")
    try:
        draft.touch(0o600, exist_ok=False)
        draft.write_bytes(data)
        draft.chmod(mode)
        system.replace(draft, path)
    finally:
        draft.unlink(missing_ok=True)
