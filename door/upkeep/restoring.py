"""Brings a backup back. All is checked in a scratch folder before anything is changed."""

import json
import os
import re
import shutil
import tempfile
import time
from pathlib import Path, PurePath

from door.base.errors import Refused, SettingsError, Unavailable
from door.base.files import make_file, make_folder, readers_of_copy, replace_file
from door.base.progress import Progress, part_of, unwatched
from door.base.system import system
from door.catalog import Games
from door.kit import counted
from door.settings import FILE_NAME, Settings, read_settings
from door.settings.reading import parse_settings
from door.store.db import backups, snapshots
from door.store.db.survey import Survey, is_open_elsewhere, place_of, settings_for, survey
from door.upkeep import archive
from door.upkeep.archive import DATABASE, GOODBYE, HOST_KEY, HOST_KEYS, SETTINGS, TITLE

# For each entry: its key in the settings, and where it goes if they give no place that will do.
_HOMES = {
    DATABASE: ("database", "data/trapdoor.db"),
    TITLE: ("title_art", "art/title.ans"),
    GOODBYE: ("goodbye_art", "art/goodbye.ans"),
    HOST_KEY: ("host_key", "data/ssh_host_key"),
}
_SQLITE = "sqlite:///"
_SIDE_FILES = ("-wal", "-shm")
_CLOSING_SECONDS = 30.0


def restore_backup(
    backup: Path,
    config: Path | None,
    games: Games,
    now: int,
    force: bool,
    progress: Progress = unwatched,
) -> tuple[Settings, list[str]]:
    """Restore a backup. Gives the settings that now apply, and notes for the sysop.

    `config` is where the settings file is, or where it is to go.
    """
    notes: list[str] = []
    with tempfile.TemporaryDirectory() as scratch:
        snapshot = Path(scratch) / DATABASE
        try:
            files = archive.read_backup(backup, snapshot, part_of(progress, 0, 0.2))
            its_sysops = _sysops_listed_in(files.get(SETTINGS, b""))
            settings = _choose_settings(files, config, games, notes)
            notes += snapshots.make_ready(snapshot, settings, games, now, its_sysops)
        except (Refused, Unavailable) as reason:
            raise Refused(f"{backup}: {reason}. Nothing has been changed.") from None
        progress(0.8)
        places = _places(files, settings, notes)
        occupied = _check_vacant(settings, survey(settings_for(snapshot), now), now, force)
        for entry, path in places.items():
            if not force and path.exists() and path.read_bytes() != files[entry]:
                raise Refused(f"{path} differs from the backup's; add --force to replace it")
        for path in places.values():
            make_folder(path.parent)
            if not os.access(path.parent, os.W_OK):
                raise Refused(f"{path.parent}: this user cannot write there; nothing was restored")
        if occupied:
            notes.append(f"The database that was there is kept as {_set_aside(settings, now)}.")
        progress(0.9)
        _put_database(snapshot, settings, now)
        backups.note_board_exists(settings)
    for entry, path in places.items():
        replace_file(path, files[entry], "owner" if entry in HOST_KEYS else "group")
    return settings, notes


def _sysops_listed_in(its_settings: bytes) -> tuple[str, ...]:
    try:
        return parse_settings(its_settings, Path(FILE_NAME), None).sysop.players
    except SettingsError:
        return ()


def _choose_settings(
    files: dict[str, bytes], config: Path | None, games: Games, notes: list[str]
) -> Settings:
    """Give the settings to restore under. A file that is already here beats the backup's.

    The settings stay among `files` only if they are to be written.
    """
    if config and config.exists():
        files.pop(SETTINGS, None)
        notes.append(f"The settings in {config} stay as they are.")
        return read_settings(config, games)
    if config is None and SETTINGS not in files:
        return read_settings(None)
    path = config or Path(FILE_NAME).absolute()
    data = files.get(SETTINGS, b"")
    try:
        for entry, typed in _unsafe_paths(parse_settings(data, path, None)).items():
            data = _with_default_path(data, entry)
            notes.append(f"{typed} is now {_HOMES[entry][1]}, beside the settings.")
        settings = parse_settings(data, path, games)
        if _unsafe_paths(settings):
            raise SettingsError("a path in them leads out of their folder")
    except SettingsError as mistake:
        cure = "run `trapdoor init` first, and those will be used"
        raise Refused(f"its settings will not do ({mistake}); {cure}") from None
    files[SETTINGS] = data
    notes.append(f"The settings are in {path}.")
    return settings


def _unsafe_paths(settings: Settings) -> dict[str, str]:
    """Find the paths in a backup's settings that lead out of their folder, or to a hidden file."""
    # The other host keys have no setting: they follow the first.
    typed = {entry: path for entry, path in archive.own_files(settings).items() if entry in _HOMES}
    if settings.sqlite_path:
        typed[DATABASE] = settings.board.database.removeprefix(_SQLITE)
    return {
        entry: path
        for entry, path in typed.items()
        if PurePath(path).anchor or any(part[0] in ".~" for part in PurePath(path).parts)
    }


def _with_default_path(data: bytes, entry: str) -> bytes:
    """Set one entry's path to its default in a settings file, and keep the file's comments."""
    key, home = _HOMES[entry]
    value = json.dumps(_SQLITE + home if entry == DATABASE else home)
    line = rf"""(?m)^([^#\n]*\b{key}["']?\s*=\s*)("(?:[^"\\\n]|\\.)*"|'[^'\n]*')"""
    return re.sub(line.encode(), rb"\g<1>" + value.encode(), data)


def _places(files: dict[str, bytes], settings: Settings, notes: list[str]) -> dict[str, Path]:
    """Say where each of the backup's files is to go."""
    places = {}
    for entry, typed in archive.own_files(settings).items():
        if entry in files:
            if not typed:
                key, typed = _HOMES[entry]
                notes.append(f'To use the restored art, set {key} = "{typed}".')
            places[entry] = settings.resolve(typed)
    if SETTINGS in files and settings.path:
        places[SETTINGS] = settings.path
    return places


def _check_vacant(settings: Settings, backed_up: Survey, now: int, force: bool) -> bool:
    """Refuse to replace a database that is in use or, without `force`, one that holds a board.

    Says whether there is a database worth setting aside.
    """
    place = place_of(settings)
    try:
        found = survey(settings, now)
    except Unavailable:
        if not (database := settings.sqlite_path) or not os.access(database, os.R_OK | os.W_OK):
            raise
        if not force:
            raise Refused(
                f"{place} cannot be read; restoring would lose all that has happened there since"
                " the backup; to go ahead, add --force"
            ) from None
        return True
    if found.in_use_by:
        processes = ", ".join(map(str, found.in_use_by))
        raise Refused(
            f"{place} is in use (process {processes}); stop the server and let callers leave first"
        )
    if found.is_newer:
        raise Refused(f"{place} is from a newer release; restore to another `database`")
    if found.has_content and not force:
        raise Refused(
            f"{place} already holds a board, with {_contents(found)}; restoring would lose all that"
            f" has happened there since the backup, which has {_contents(backed_up)}; to go ahead,"
            " add --force"
        )
    if settings.sqlite_path and found.revision:
        _wait_until_closed(settings.sqlite_path)
    return found.has_content


def _contents(found: Survey) -> str:
    return f"{counted(found.players, 'player')} and {counted(found.plays, 'play')}"


def _wait_until_closed(database: Path) -> None:
    """Wait a little for the daily job, or a command, that still has the database open."""
    deadline = time.monotonic() + _CLOSING_SECONDS
    while is_open_elsewhere(database):
        if time.monotonic() > deadline:
            raise Refused(
                f"{database} is open in another program, such as the daily backup;"
                " try again when that has finished"
            )
        time.sleep(0.1)


def _set_aside(settings: Settings, now: int) -> Path:
    moment = f"{settings.local_time(now):%Y-%m-%d-%H%M%S}{now % 1000:03}"
    kept = backups.folder(settings) / f"before-restore-{moment}.db"
    if (database := settings.sqlite_path) is None:
        snapshots.take(settings, kept, now)
        return kept
    make_folder(kept.parent)
    for ending in ("", "-wal"):  # as plain files, for SQLite may be unable to read them
        if Path(f"{database}{ending}").exists():
            make_file(Path(f"{kept}{ending}"), readers_of_copy([database], kept.parent))
            shutil.copyfile(f"{database}{ending}", f"{kept}{ending}")
    return kept


def _put_database(snapshot: Path, settings: Settings, now: int) -> None:
    if (database := settings.sqlite_path) is None:
        snapshots.load(snapshot, settings, now)
        return
    draft = database.with_name(f".{database.name}.restoring")
    try:
        make_folder(draft.parent)
        make_file(draft, readers_of_copy(filter(Path.exists, [database]), draft.parent))
        with snapshot.open("rb") as source, draft.open("wb") as target:
            shutil.copyfileobj(source, target)
            target.flush()
            os.fsync(target.fileno())
        for ending in _SIDE_FILES:  # SQLite would apply the old database's log to the new one
            Path(f"{database}{ending}").unlink(missing_ok=True)
        system.replace(draft, database)
    finally:
        draft.unlink(missing_ok=True)
