"""The process that syncs with a league. Its argument is the settings file."""

import sys
from contextlib import closing

from door.catalog import installed_games
from door.interbbs.referee_process import RefereeProcess
from door.interbbs.syncing import sync
from door.store.db.sessions import Store
from door.upkeep.after_commit import after_commit
from door.upkeep.logs import begin_job, failure_logged


def main(config: str = "") -> None:
    live = begin_job(config, installed_games())
    with (
        failure_logged("InterBBS: the sync failed"),
        closing(Store(live, installed_games())) as store,
        closing(RefereeProcess()) as referee,
    ):
        sync(store, referee)
        after_commit(store, store.announcements)


if __name__ == "__main__":
    main(*sys.argv[1:])
