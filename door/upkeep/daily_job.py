"""The process that backs up and tidies after the day's first call, and finishes long jobs.

Its arguments are the day, or `JOBS_ONLY`, and the settings file.
"""

import logging
import sys
from contextlib import closing

from door.base.clock import Clock
from door.catalog import installed_games
from door.store import retention
from door.store.db.errors import Damaged
from door.store.db.sessions import Store
from door.store.db.transaction import HALLS_CHANGED
from door.store.jobs.working import finish_jobs
from door.store.plays.pruning import prune
from door.upkeep.after_commit import JOBS_ONLY
from door.upkeep.bulletins import keep_bulletins
from door.upkeep.logs import begin_job, failure_logged
from door.upkeep.rotation import back_up

log = logging.getLogger("door.upkeep.daily_job")  # its __name__ is __main__


def tidy(store: Store, daily: bool) -> None:
    finish_jobs(store)
    if daily:
        retention.enforce(store)
        log.info("pruned %d replays", prune(store))
    if HALLS_CHANGED in store.announcements:
        keep_bulletins(store)


def main(day: str, config: str = "") -> None:
    live = begin_job(config, installed_games())
    if day != JOBS_ONLY:
        try:  # the backup goes first: it tests the database, and saves what tidying removes
            back_up(live.current, day, Clock().now())
        except Exception as error:
            log.error("the daily backup failed: %s", error)
            if isinstance(error, Damaged):
                return
    with (
        failure_logged("the database was not tidied"),
        closing(Store(live, installed_games())) as store,
    ):
        tidy(store, daily=day != JOBS_ONLY)


if __name__ == "__main__":
    main(*sys.argv[1:])
