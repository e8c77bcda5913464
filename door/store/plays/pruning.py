"""Drops the oldest recordings that no hall shows, once they outgrow `replay_megabytes`."""

from sqlalchemy import func, select

from door.catalog import with_descent
from door.store.db.schema import plays, recordings, standings
from door.store.db.sessions import Store
from door.store.db.transaction import Transaction
from door.store.halls import halls

LAST_KEPT = 3
MEGABYTE = 1024 * 1024
BATCH = 25  # plays in one write


def prune(store: Store) -> int:
    """Drop the surplus, and give how many plays lost theirs.

    They are chosen in a read, so that callers wait only for brief writes.
    """
    surplus = store.read(_surplus)
    if surplus:
        store.write_in_batches(_drop_some, surplus.copy())
    return len(surplus)


def _surplus(tx: Transaction) -> list[int]:
    """List the plays whose recordings do not fit, the oldest first."""
    sizes = (
        select(recordings.c.play_id, func.sum(func.length(recordings.c.chunk)).label("size"))
        .group_by(recordings.c.play_id)
        .subquery()
    )
    newest = (plays.c.ended_at.desc(), plays.c.id.desc())
    age = func.row_number().over(partition_by=plays.c.player_id, order_by=newest)
    finished = (
        select(plays.c.id, sizes.c.size, age)
        .join_from(plays, sizes, sizes.c.play_id == plays.c.id)
        .where(plays.c.ended_at.is_not(None))
        .order_by(*newest)
    )
    shown, room, surplus = _in_halls(tx), tx.settings.board.replay_megabytes * MEGABYTE, []
    for play, size, place in tx.db.execute(finished):
        if place > LAST_KEPT and play not in shown:
            room -= size
            if room < 0:
                surplus.append(play)
    return surplus[::-1]


def _in_halls(tx: Transaction) -> set[int]:
    """The plays in any hall of any period. A game that is not installed keeps them all."""
    absent = standings.c.game.not_in([*with_descent(tx.games)])
    shown = set(tx.values(select(standings.c.play_id).where(absent)))
    order = (standings.c.merit, standings.c.tie, standings.c.result_id)
    rank = func.row_number().over(partition_by=standings.c.period, order_by=order)
    for game in tx.games.values():
        for hall in game.every_hall():
            if halls.has_single_plays(hall):
                ranked = (
                    select(standings.c.play_id, rank.label("rank"))
                    .filter_by(game=game.name, hall=hall.key)
                    .where(standings.c.merit.is_not(None))
                    .subquery()
                )
                shown.update(tx.values(select(ranked.c.play_id).where(ranked.c.rank <= hall.size)))
    return shown


def _drop_some(tx: Transaction, surplus: list[int]) -> bool:
    tx.delete(recordings, recordings.c.play_id.in_(surplus[:BATCH]))
    del surplus[:BATCH]
    return bool(surplus)
