"""The process that the day's first call starts. Its arguments are the day and the settings file."""

import logging
import shutil
import sys
from contextlib import closing
from pathlib import Path

from door.base.clock import HOUR, SECOND, Clock
from door.catalog import installed_games
from door.settings import LiveSettings, Settings
from door.store.db.sessions import Store
from door.store.plays.pruning import prune
from door.upkeep.archive import UNFINISHED, write_backup
from door.upkeep.logs import log_to_file

log = logging.getLogger("door.upkeep.daily_job")  # its __name__ is __main__

BACKUPS_KEPT = 7


def back_up(settings: Settings, day: str, now: int) -> None:
    folder = settings.data_folder / "backups"
    for killed in folder.glob(f"{UNFINISHED}*"):
        if killed.stat().st_mtime * SECOND < now - 12 * HOUR:
            shutil.rmtree(killed, ignore_errors=True)
    path = folder / f"daily-{day}.zip"
    for line in write_backup(settings, path, now):
        log.warning("%s", line)
    log.info("backed up to %s", path)
    others = sorted(set(folder.glob("daily-????-??-??.zip")) - {path}, reverse=True)
    for old in others[BACKUPS_KEPT - 1 :]:
        old.unlink(missing_ok=True)


def main(day: str, config: str = "") -> None:
    path = Path(config) if config else None
    live = LiveSettings(path, installed_games(), forgiving=True)
    settings = live.current
    log_to_file(settings)
    try:
        with closing(Store(live, installed_games())) as store:
            log.info("pruned %d replays", prune(store))
    except Exception as error:
        log.error("the replays were not pruned: %s", error)
    try:
        back_up(settings, day, Clock().now())
    except Exception as error:
        log.error("the daily backup failed: %s", error)


if __name__ == "__main__":
    main(*sys.argv[1:])
