"""Does the waiting jobs. Any number of processes may try at once."""

import time

from door.base.progress import Progress, unwatched
from door.catalog import with_descent
from door.store.db.schema import jobs
from door.store.db.sessions import REST_SECONDS, Store
from door.store.db.transaction import Transaction
from door.store.halls import champions, rebuilding
from door.store.jobs import queue, redating
from door.store.players import deleting, merging


def finish_jobs(store: Store, progress: Progress = unwatched) -> None:
    store.write_in_batches(redating.redate_some)
    at_first = store.read(queue.plays_concerned) or 1
    while job := store.read(queue.first):
        progress(1 - store.read(queue.plays_concerned) / at_first)
        if job.kind == "rebuild":
            if game := with_descent(store.games).get(job.game):
                rebuilding.rebuild_in_steps(store, game, job.player_id)
            store.write(_finish_rebuild, job.id)
        elif store.write(_step, job.id):
            time.sleep(REST_SECONDS)


def _finish_rebuild(tx: Transaction, job_id: int) -> None:
    tx.delete(jobs, id=job_id)
    if queue.first(tx) is None:
        champions.fill_vacancies(tx)


def _step(tx: Transaction, job_id: int) -> bool:
    """Do one batch of a merge or a deletion. Says whether any is left."""
    if (job := tx.get(jobs, id=job_id)) is None:
        return False
    if job.kind == "merge":
        return merging.move_more(tx, job.player_id, job.into_id)
    return deleting.delete_more(tx, job.player_id)
