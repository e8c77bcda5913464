"""The backup file: a zip of a manifest, the database as SQLite, and the sysop's own files.

Entries are read by these fixed names only. Every later release must go on reading format 1.
"""

import os
import stat
import tempfile
import zipfile
import zlib
from pathlib import Path
from typing import IO

import msgspec
from msgspec import Struct

from door import RELEASE
from door.base.errors import Refused
from door.base.files import is_shared, make_file, make_folder, readers_of_copy
from door.base.progress import Progress, part_of, unwatched
from door.base.ssh_keys import HOST_KEY_KINDS
from door.base.system import system
from door.settings import FILE_NAME, Settings
from door.store.db import snapshots
from door.store.db.backups import MANIFEST, Mark
from door.store.db.schema import REVISION
from door.store.db.upgrade import is_newer

FORMAT = 1
DATABASE, SETTINGS = "trapdoor.db", FILE_NAME
TITLE, GOODBYE, HOST_KEY = "title.ans", "goodbye.ans", "ssh_host_key"
HOST_KEYS = tuple(HOST_KEY + ending for ending in HOST_KEY_KINDS)
UNFINISHED = ".unfinished-backup-"

_ART = (TITLE, GOODBYE)
_FILE_LIMIT = 16 * 1024 * 1024
_PIECE = 1024 * 1024
_SQLITE_OPENING = b"SQLite format 3\0"
_DAMAGE = (
    zipfile.BadZipFile, zlib.error, msgspec.DecodeError,
    EOFError, KeyError, RuntimeError, ValueError,
)  # fmt: skip


class _Manifest(Struct, frozen=True):
    format: int
    schema: str = ""
    release: str = ""
    made: str = ""
    files: list[str] = []
    mark: Mark | None = None


class Written(Struct, frozen=True):
    mark: Mark
    left_out: list[str]  # a sentence for each of the sysop's files that it lacks
    flaw: str | None  # what is wrong with its database, if `restore` would refuse it


def own_files(settings: Settings) -> dict[str, str]:
    """Give the paths that the settings name, as they are typed there, by their entries in a zip."""
    keys = {HOST_KEY + ending: settings.ssh.host_key + ending for ending in HOST_KEY_KINDS}
    return {TITLE: settings.board.title_art, GOODBYE: settings.board.goodbye_art} | keys


def write_backup(
    settings: Settings, path: Path, now: int, progress: Progress = unwatched
) -> Written:
    """Write a backup, which appears whole or not at all, and is as private as its contents."""
    paths = _paths_by_entry(settings)
    files, left_out = _gather(paths)
    make_folder(path.parent)
    with tempfile.TemporaryDirectory(prefix=UNFINISHED, dir=path.parent) as folder:
        scratch = Path(folder)
        if is_shared(path.parent):  # so that the other user can clear it after a kill
            scratch.chmod(path.parent.stat().st_mode & ~stat.S_IRWXO)
        schema = snapshots.take(settings, scratch / DATABASE, now)
        progress(0.4)
        made, mark = settings.iso_time(now), snapshots.mark_of(scratch / DATABASE)
        flaw = snapshots.flaw_in(scratch / DATABASE) if schema == REVISION else None
        manifest = _Manifest(FORMAT, schema, RELEASE, made, list(files), mark)
        draft = scratch / "draft"
        originals = [scratch / DATABASE, *(paths[entry] for entry in files if entry not in _ART)]
        make_file(draft, readers_of_copy(originals, scratch))
        with draft.open("wb") as stream:
            with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
                archive.writestr(MANIFEST, msgspec.json.encode(manifest))
                _pack(scratch / DATABASE, archive, part_of(progress, 0.6, 1))
                for entry, data in files.items():
                    archive.writestr(entry, data)
            stream.flush()
            os.fsync(stream.fileno())
        system.replace(draft, path)
    return Written(mark, left_out, flaw)


def _pack(snapshot: Path, archive: zipfile.ZipFile, progress: Progress) -> None:
    entry = zipfile.ZipInfo.from_file(snapshot, DATABASE)
    entry.compress_type = archive.compression
    with snapshot.open("rb") as source, archive.open(entry, "w") as target:
        _copy(source, target, entry.file_size, progress)


def _copy(source: IO[bytes], target: IO[bytes], size: int, progress: Progress) -> None:
    copied = 0
    while piece := source.read(_PIECE):
        copied += target.write(piece)
        progress(copied / size)


def _paths_by_entry(settings: Settings) -> dict[str, Path]:
    paths = {entry: settings.resolve(path) for entry, path in own_files(settings).items() if path}
    if settings.path:
        paths[SETTINGS] = settings.path
    return paths


def _gather(paths: dict[str, Path]) -> tuple[dict[str, bytes], list[str]]:
    files, left_out = {}, []
    for entry, path in paths.items():
        try:
            if path.stat().st_size > _FILE_LIMIT:
                left_out.append(f"{path} is not in the backup: it is too large")
            else:
                files[entry] = path.read_bytes()
        except OSError as error:
            if entry not in HOST_KEYS or not isinstance(error, FileNotFoundError):
                left_out.append(f"{path} is not in the backup: {error.strerror}")
    return files, left_out


def read_backup(path: Path, snapshot: Path, progress: Progress = unwatched) -> dict[str, bytes]:
    """Unpack the database to `snapshot`, and give the other files by their entries.

    The bare database that an upgrade or a restore sets aside is a backup too.
    """
    with path.open("rb") as stream:
        try:
            if stream.read(len(_SQLITE_OPENING)) == _SQLITE_OPENING:
                snapshots.copy_file(path, snapshot)  # `restore` checks it as it does any snapshot
                return {}
            with zipfile.ZipFile(stream) as archive:
                return _unpack(archive, snapshot, progress)
        except (*_DAMAGE, *snapshots.FAULTS):
            raise Refused("it is damaged, cut off or not a Trapdoor backup; try another") from None


def _unpack(archive: zipfile.ZipFile, snapshot: Path, progress: Progress) -> dict[str, bytes]:
    for entry in archive.infolist():  # zipfile would report these as a failing disk
        if entry.header_offset < 0 or entry.compress_type > zipfile.ZIP_DEFLATED:
            raise ValueError("the list of entries is damaged")
    manifest = msgspec.json.decode(_small(archive, MANIFEST), type=_Manifest)
    if manifest.format > FORMAT or is_newer(manifest.schema):
        raise Refused(f"it is from a newer release ({manifest.release}); upgrade Trapdoor first")
    with archive.open(DATABASE) as source, snapshot.open("wb") as target:
        _copy(source, target, archive.getinfo(DATABASE).file_size, progress)
    known = (SETTINGS, TITLE, GOODBYE, *HOST_KEYS)
    return {entry: _small(archive, entry) for entry in known if entry in manifest.files}


def _small(archive: zipfile.ZipFile, entry: str) -> bytes:
    if archive.getinfo(entry).file_size > _FILE_LIMIT:
        raise ValueError(f"{entry} is too large")
    return archive.read(entry)
