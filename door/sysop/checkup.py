"""Looks for what would stop a board that has good settings. It makes and changes nothing."""

import errno
import os
import shlex
import shutil
import stat
import tempfile
from importlib.util import find_spec
from pathlib import Path

from msgspec import Struct

from door.base.errors import Refused, TrapdoorError, needs_extra
from door.base.files import is_shared
from door.base.system import system
from door.catalog import Games
from door.settings import Settings
from door.store import all_boards
from door.store.db import checking
from door.store.db.errors import SEE_CHECK
from door.store.db.schema import REVISION
from door.store.db.transaction import Transaction
from door.store.players import sysops
from door.sysop import game_checks
from door.sysop.mounts import network_file_system
from door.terminal.ansi_art import SIZE_LIMIT, read_art

_BLOCK, _TRIAL_BLOCKS = 64 * 1024, 16

_cure = system.cure_for_access


class Findings(Struct):
    problems: list[str] = []
    warnings: list[str] = []  # these matter only to a second Unix user
    is_from_older_release: bool = False


def examine(settings: Settings, games: Games, now: int) -> Findings:
    findings = Findings()
    _check_folder(settings.data_folder, findings)
    if database := settings.sqlite_path:
        for ending in ("", "-wal", "-shm"):
            _check_file(Path(f"{database}{ending}"), findings)
        if kind := network_file_system(_nearest(database.parent)):
            findings.problems.append(
                f"{database} is on a network file system ({kind}), where SQLite can lose results;"
                " move it to a local disk, or use PostgreSQL"
            )
    if not findings.problems:
        _check_room(settings, findings)
    if not findings.problems:
        _check_database(settings, games, now, findings)
    if settings.board.bulletins:
        _check_folder(settings.resolve(settings.board.bulletins), findings)
    for typed in filter(None, (settings.interbbs.inbox, *settings.interbbs.outboxes)):
        _check_mailers_folder(settings.resolve(typed), findings)
    for key in ("title_art", "goodbye_art"):
        if typed := getattr(settings.board, key):
            _check_art(key, settings.resolve(typed), findings)
    if settings.ssh.enabled and find_spec("asyncssh") is None:
        findings.problems.append(needs_extra("[ssh]", "ssh"))
    findings.problems += game_checks.declared_problems(games)
    return findings


def _nearest(folder: Path) -> Path:
    """The folder, or else the nearest one above it that exists."""
    # Unlike Path.exists, this does not raise inside a folder that is closed to us.
    return next(each for each in (folder, *folder.parents) if os.path.lexists(each))


def _is_for_two_users(folder: Path) -> bool:
    """Whether the sysop has at least begun to set the folder up for two Unix users."""
    return bool(folder.stat().st_mode & stat.S_ISGID) or is_shared(folder.parent)


def _check_folder(folder: Path, findings: Findings) -> None:
    nearest = _nearest(folder)
    if not nearest.is_dir():
        findings.problems.append(f"{nearest} is not a folder; move it, or name another place")
    elif not os.access(nearest, os.W_OK | os.X_OK):
        findings.problems.append(f"{nearest}: this user cannot write in it; {_cure(nearest)}")
    elif nearest == folder and _is_for_two_users(folder) and not is_shared(folder):
        fault = "the group cannot write in it, or would not own its new files"
        findings.warnings.append(f"{folder}: {fault}; {_cure(folder)}")


def _check_mailers_folder(folder: Path, findings: Findings) -> None:
    if os.path.lexists(folder):
        _check_folder(folder, findings)
    else:
        findings.problems.append(f"[interbbs] {folder} is not there; name your mailer's folder")


def _league_problems(tx: Transaction) -> list[str]:
    if all_boards.current(tx) and find_spec("nacl") is None:
        return [needs_extra("InterBBS", "interbbs")]
    return []


def _check_file(path: Path, findings: Findings) -> None:
    try:
        status = path.stat()
    except OSError:  # not made yet, or its folder is at fault
        return
    if not os.access(path, os.R_OK | os.W_OK):
        findings.problems.append(f"{path}: this user cannot write it; {_cure(path)}")
    elif not _is_for_two_users(path.parent):
        return
    elif ~status.st_mode & (stat.S_IRGRP | stat.S_IWGRP):
        findings.warnings.append(f"{path}: the group cannot write it; {_cure(path)}")
    elif status.st_gid != (group := path.parent.stat().st_gid):
        cure = f"run chgrp {group} {shlex.quote(str(path))}"
        findings.warnings.append(f"{path}: its group is not its folder's; {cure}")


def _check_room(settings: Settings, findings: Findings) -> None:
    """It tries a write, since a quota or a limit on files does not show as a full disk."""
    folder, database = _nearest(settings.data_folder), settings.sqlite_path
    try:
        with tempfile.TemporaryFile(dir=folder, buffering=0) as scratch:
            for _ in range(_TRIAL_BLOCKS):
                scratch.write(os.urandom(_BLOCK))
            os.fsync(scratch.fileno())
    except OSError as error:
        cure = "free some space" if error.errno in (errno.ENOSPC, errno.EDQUOT) else "see to that"
        findings.problems.append(f"{folder}: its disk takes no more: {error.strerror}; {cure}")
        return
    needed = 2 * database.stat().st_size if database and database.exists() else 0
    if (free := shutil.disk_usage(folder).free) < needed:
        findings.problems.append(
            f"{folder}: its disk has {free / 1e6:.0f} MB free, and the daily backup needs"
            f" {needed / 1e6:.0f} MB; free some space"
        )


def _check_database(settings: Settings, games: Games, now: int, findings: Findings) -> None:
    try:
        found = checking.try_database(settings, now)
        findings.is_from_older_release = found.is_older
        if found.revision == REVISION:
            findings.problems += checking.look(settings, games, game_checks.stored_problems)
            findings.problems += checking.look(settings, games, sysops.mistakes)
            findings.problems += checking.look(settings, games, _league_problems)
    except TrapdoorError as trouble:
        findings.problems.append(str(trouble).replace(SEE_CHECK, "see to [board] `database`"))


def _check_art(key: str, path: Path, findings: Findings) -> None:
    try:
        with path.open("rb") as file:
            read_art(file.read(SIZE_LIMIT + 1))
    except OSError as error:
        cure = 'name a file that this user can read, or ""'
        findings.problems.append(f"[board] `{key}` {path}: {error.strerror}; {cure}")
    except Refused as reason:
        findings.problems.append(f"[board] `{key}` {path}: {reason}")
