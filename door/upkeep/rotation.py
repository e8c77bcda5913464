"""The daily backups. They go by how far the board had come, and never by their dates."""

import logging
import shutil
import tempfile
from itertools import count
from pathlib import Path

from door.base.clock import DAY, HOUR, SECOND
from door.base.errors import TrapdoorError
from door.base.system import system
from door.settings import Settings
from door.store.db import backups, snapshots
from door.store.db.backups import DAILY, Mark
from door.upkeep.archive import DATABASE, UNFINISHED, read_backup, write_backup

log = logging.getLogger(__name__)

KEPT = 7
FLAWED = "flawed.zip"


def back_up(settings: Settings, day: str, now: int) -> None:
    folder = backups.folder(settings)
    for killed in folder.glob(f"{UNFINISHED}*"):
        if abs(now - killed.stat().st_mtime * SECOND) > 12 * HOUR and killed.is_dir():
            shutil.rmtree(killed, ignore_errors=True)
    draft, path = folder / ".daily.zip", folder / f"daily-{day}.zip"
    written = write_backup(settings, draft, now)
    for line in written.left_out:
        log.warning("%s", line)
    if written.flaw:
        system.replace(draft, folder / FLAWED)
        cure = backups.cure(settings, force=True)
        log.error("the database is damaged (%s), so its copy is %s; %s", written.flaw, FLAWED, cure)
        return
    earlier = _superseded(folder, written.mark)
    system.replace(draft, path)
    log.info("backed up to %s", path)
    earlier.pop(path, None)
    newest_first = sorted(earlier, key=lambda each: (earlier[each].progress, each), reverse=True)
    for old in newest_first[KEPT - 1 :]:
        # A clock that keeps changing its mind makes many days of one.
        if written.mark.running - earlier[old].running >= (KEPT - 1) * DAY:
            old.unlink(missing_ok=True)


def keep_all(settings: Settings) -> list[Path]:
    return [_keep(each) for each in backups.folder(settings).glob(DAILY)]


def _superseded(folder: Path, new: Mark) -> dict[Path, Mark]:
    """The dailies that hold nothing which the new one lacks. The others are kept for good."""
    found = {}
    for path in sorted(folder.glob(DAILY)):
        mark = backups.mark_of(path) or _worked_out(path)
        if mark and mark.board in ("", new.board) and mark.progress <= new.progress:
            found[path] = mark
        else:
            log.warning("%s may hold what the board lacks, so it is now %s", path, _keep(path).name)
    return found


def _worked_out(backup: Path) -> Mark | None:
    """The first release's backups carry no mark."""
    with tempfile.TemporaryDirectory(prefix=UNFINISHED, dir=backup.parent) as scratch:
        try:
            read_backup(backup, Path(scratch, DATABASE))
            return snapshots.mark_of(Path(scratch, DATABASE))
        except (TrapdoorError, PermissionError):
            return None


def _keep(backup: Path) -> Path:
    day = backup.stem.removeprefix("daily-")
    names = (backup.with_name(f"kept-{day}-{number}.zip") for number in count(1))
    return backup.rename(next(name for name in names if not name.exists()))
