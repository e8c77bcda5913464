"""What follows a commit without holding up a caller: bulletins, and the daily backup."""

import logging
import os
import subprocess
import sys
import threading

from door.store.db.sessions import Store
from door.store.db.transaction import FIRST_CALL_OF_DAY, HALLS_CHANGED
from door.upkeep.bulletins import keep_bulletins

log = logging.getLogger(__name__)

_LOWEST_PRIORITY = 19


def after_commit(store: Store, announcements: set[str]) -> None:
    """Quick, silent, and never raises."""
    if FIRST_CALL_OF_DAY in announcements:
        try:
            _start_daily_job(store)
        except Exception as error:
            log.error("the daily backup did not start: %s", error)
    if announcements & {HALLS_CHANGED, FIRST_CALL_OF_DAY}:
        try:
            keep_bulletins(store)
        except Exception as error:
            log.error("the bulletins were not written: %s", error)


def _start_daily_job(store: Store) -> None:
    """In a process of its own, which outlives a door and holds nothing of the caller's line."""
    settings = store.settings.current
    command = [sys.executable, "-P", "-m", "door.upkeep.daily_job"]
    command.append(settings.day(store.clock.now()).isoformat())
    if settings.path:
        command.append(str(settings.path))
    job = subprocess.Popen(
        command,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
    threading.Thread(target=job.wait, name="daily job", daemon=True).start()
    if os.name == "posix":
        os.setpriority(os.PRIO_PROCESS, job.pid, _LOWEST_PRIORITY)
