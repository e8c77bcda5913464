"""Makes the daily backups, and deletes old ones.

A backup's age is judged by how far the board had come, and never by its date, so that a wrong clock
cannot cost a good backup.
"""

import logging
import os
import shutil
from itertools import count
from pathlib import Path

from door.base.clock import DAY, HOUR, SECOND
from door.base.system import system
from door.settings import Settings
from door.store.db import backups
from door.store.db.backups import DAILY, Mark
from door.store.db.errors import damaged
from door.store.db.survey import place_of
from door.upkeep.archive import UNFINISHED, write_backup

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
        raise damaged(settings, place_of(settings), f"{written.flaw}; its copy is {FLAWED}")
    earlier = _superseded(folder, written.mark)
    if path.exists() and path not in earlier:
        _keep(path)
    system.replace(draft, path)
    log.info("backed up to %s", path)
    earlier.pop(path, None)
    newest_first = sorted(earlier, key=lambda each: (earlier[each].progress, each), reverse=True)
    for old in newest_first[KEPT - 1 :]:
        # A clock that jumps about makes many backups in one day, so real days must pass too.
        if written.mark.running - earlier[old].running >= (KEPT - 1) * DAY:
            old.unlink(missing_ok=True)


def keep_all(settings: Settings) -> list[Path]:
    """Rename every daily backup so that it is never deleted. Gives the new paths."""
    return [_keep(each) for each in backups.folder(settings).glob(DAILY)]


def _superseded(folder: Path, new: Mark) -> dict[Path, Mark]:
    """Find the daily backups that hold nothing which the new one lacks, and keep the rest."""
    found = {}
    for path in sorted(folder.glob(DAILY)):
        if not os.access(path, os.R_OK):  # the other Unix user's, whose own job will see to it
            continue
        mark = backups.mark_of(path)
        if mark and mark.board in ("", new.board) and mark.progress <= new.progress:
            found[path] = mark
        else:
            log.warning("%s may hold what the board lacks, so it is now %s", path, _keep(path).name)
    return found


def _keep(backup: Path) -> Path:
    day = backup.stem.removeprefix("daily-")
    names = (backup.with_name(f"kept-{day}-{number}.zip") for number in count(1))
    return backup.rename(next(name for name in names if not name.exists()))
