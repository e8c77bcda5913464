"""What follows a commit without holding up a caller: bulletins, long jobs and the daily job."""

import subprocess
import sys
import threading

from door.base.system import system
from door.store.all_boards import SYNC_WANTED
from door.store.db.sessions import Store
from door.store.db.transaction import FIRST_CALL_OF_DAY, HALLS_CHANGED, JOBS_WAITING
from door.store.descent.rooms import ROOMS_WANTED
from door.upkeep.bulletins import keep_bulletins
from door.upkeep.logs import failure_logged

JOBS_ONLY = "jobs"  # given to the daily job in place of a day, to have it finish long jobs only


def after_commit(store: Store, announcements: set[str]) -> None:
    """Start whatever work the last commit asked for. It returns at once, and never raises."""
    if ROOMS_WANTED in announcements:
        with failure_logged("the Descent's dealer did not start"):
            _start(store, "door.upkeep.dealer")
    if SYNC_WANTED in announcements:
        with failure_logged("the InterBBS sync did not start"):
            _start(store, "door.upkeep.interbbs_sync")
    if announcements & {FIRST_CALL_OF_DAY, JOBS_WAITING}:
        today = store.settings.current.day(store.clock.now()).isoformat()
        day = today if FIRST_CALL_OF_DAY in announcements else JOBS_ONLY
        with failure_logged("the daily job did not start"):
            _start(store, "door.upkeep.daily_job", day)
    if announcements & {HALLS_CHANGED, FIRST_CALL_OF_DAY}:
        with failure_logged("the bulletins were not written"):
            keep_bulletins(store)


def _start(store: Store, *module_and_arguments: str) -> None:
    """Run a module in a process that outlives a door, and holds nothing of the caller's line."""
    settings = store.settings.current
    command = [sys.executable, "-P", "-m", *module_and_arguments]
    if settings.path:
        command.append(str(settings.path))
    job = system.start_in_background(
        command,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    # Something must collect its exit status, or it would stay as a zombie.
    threading.Thread(target=job.wait, name="daily job", daemon=True).start()
