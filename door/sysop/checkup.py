"""Looks for what would stop a board that has good settings. It makes and changes nothing."""

import os
import shlex
import stat
from importlib.util import find_spec
from pathlib import Path

from msgspec import Struct

from door.base.errors import Refused, TrapdoorError, needs_extra
from door.catalog import Games
from door.settings import Settings
from door.store.db import snapshots
from door.store.db.schema import REVISION
from door.sysop import game_checks
from door.terminal.ansi_art import SIZE_LIMIT, read_art


class Findings(Struct):
    problems: list[str] = []
    warnings: list[str] = []  # these matter only to a second Unix user


def examine(settings: Settings, games: Games, now: int) -> Findings:
    findings = Findings()
    _check_folder(settings.data_folder, findings)
    if database := settings.sqlite_path:
        for ending in ("", "-wal", "-shm"):
            _check_file(Path(f"{database}{ending}"), findings)
    if not findings.problems:
        _check_database(settings, games, now, findings)
    if settings.board.bulletins:
        _check_folder(settings.resolve(settings.board.bulletins), findings)
    for key in ("title_art", "goodbye_art"):
        if typed := getattr(settings.board, key):
            _check_art(key, settings.resolve(typed), findings)
    if settings.ssh.enabled and find_spec("asyncssh") is None:
        findings.problems.append(needs_extra("[ssh]", "ssh"))
    findings.problems += game_checks.declared_problems(games)
    return findings


def _check_folder(folder: Path, findings: Findings) -> None:
    # Unlike Path.exists, this does not raise inside a folder that is closed to us.
    nearest = next(each for each in (folder, *folder.parents) if os.path.lexists(each))
    if not nearest.is_dir():
        findings.problems.append(f"{nearest} is not a folder; move it, or name another place")
    elif not os.access(nearest, os.W_OK | os.X_OK):
        findings.problems.append(f"{nearest}: this user cannot write in it; {_share(nearest)}")
    elif nearest == folder and ~folder.stat().st_mode & (stat.S_IRWXG | stat.S_ISGID):
        fault = "the group cannot write in it, or would not own its new files"
        findings.warnings.append(f"{folder}: {fault}; {_share(folder)}")


def _check_file(path: Path, findings: Findings) -> None:
    try:
        status = path.stat()
    except OSError:  # not made yet, or its folder is at fault
        return
    if not os.access(path, os.R_OK | os.W_OK):
        findings.problems.append(f"{path}: this user cannot write it; {_share(path)}")
    elif ~status.st_mode & (stat.S_IRGRP | stat.S_IWGRP):
        findings.warnings.append(f"{path}: the group cannot write it; {_share(path)}")
    elif status.st_gid != (group := path.parent.stat().st_gid):
        cure = f"run chgrp {group} {shlex.quote(str(path))}"
        findings.warnings.append(f"{path}: its group is not its folder's; {cure}")


def _share(path: Path) -> str:
    change = f"chmod {'g+rwxs' if path.is_dir() else 'g+rw'} {shlex.quote(str(path))}"
    return f"put each user in its group, and run {change}"


def _check_database(settings: Settings, games: Games, now: int, findings: Findings) -> None:
    try:
        found = snapshots.survey(settings, now)
        if found.revision == REVISION:
            findings.problems += snapshots.look(settings, games, now, game_checks.stored_problems)
        elif found.is_newer:
            place = snapshots.place_of(settings)
            findings.problems.append(f"{place} is from a newer release; upgrade Trapdoor")
    except TrapdoorError as trouble:
        findings.problems.append(f"{trouble}; see to [board] `database`, or restore a backup")


def _check_art(key: str, path: Path, findings: Findings) -> None:
    try:
        with path.open("rb") as file:
            read_art(file.read(SIZE_LIMIT + 1))
    except OSError as error:
        cure = 'name a file that this user can read, or ""'
        findings.problems.append(f"[board] `{key}` {path}: {error.strerror}; {cure}")
    except Refused as reason:
        findings.problems.append(f"[board] `{key}` {path}: {reason}")
