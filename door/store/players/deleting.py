"""Removes a player's rows, from every table that points to them."""

from sqlalchemy import exists, select

from door.store.db import batches, schema
from door.store.db.columns import metadata
from door.store.db.schema import feedback, identities, jobs, link_codes, players, plays, standings
from door.store.db.transaction import HALLS_CHANGED, Transaction
from door.store.halls import champions
from door.store.jobs import queue
from door.store.plays import tables

_PLAYS_AT_ONCE = 100  # each takes its results and its replay with it
_NAMELESS = "Deleted player"
# Standings go first, since they show. The job goes with the player, last of all.
_POINTERS = sorted(
    (
        key
        for table in metadata.sorted_tables
        for key in table.foreign_keys
        if key.references(players) and table is not jobs
    ),
    key=lambda key: (key.parent.table is not standings, key.parent.table is plays),
)
_GUESTS_AT_ONCE = 5
# A guest's letter keeps its writer until the sysop has dealt with it.
_DEPARTED_GUESTS = (
    select(players.c.id)
    .where(players.c.guest, ~exists().where(schema.nodes.c.player_id == players.c.id))
    .where(~exists().where(feedback.c.player_id == players.c.id, feedback.c.answer.is_(None)))
    .limit(_GUESTS_AT_ONCE)
)


def delete_departed_guests(tx: Transaction, sparing: int = 0) -> bool:
    """Delete a few guests who have hung up, and say whether any may be left."""
    departed = tx.values(_DEPARTED_GUESTS.where(players.c.id != sparing))
    for guest in departed:
        theirs_alone = select(schema.seats.c.table_id).filter_by(player_id=guest)
        tx.delete(schema.shared_tables, schema.shared_tables.c.id.in_(theirs_alone))
        delete(tx, guest)
    return len(departed) == _GUESTS_AT_ONCE


def delete(tx: Transaction, player: int) -> None:
    """The player is gone at once. If they leave many rows behind, a job clears those."""
    tables.vacate_seats(tx, player)
    for joining in tx.values(select(jobs.c.player_id).where(jobs.c.into_id == player)):
        tx.delete(jobs, player_id=joining)
        _leave_to_a_job(tx, joining)
    if delete_more(tx, player):
        _leave_to_a_job(tx, player)


def delete_more(tx: Transaction, player: int) -> bool:
    """Delete one batch of a player's rows, and say whether any is left."""
    tx.announcements.add(HALLS_CHANGED)
    done = 0
    for key in _POINTERS:
        column, table = key.parent, key.parent.table
        if key.ondelete != "CASCADE":
            done += batches.update_some(tx, table, column == player, **{column.name: None})
        elif table is plays:
            gone = batches.delete_some(tx, table, column == player, most=_PLAYS_AT_ONCE)
            done += gone * batches.ROWS // _PLAYS_AT_ONCE
        else:
            done += batches.delete_some(tx, table, column == player)
        if done >= batches.ROWS:
            return True
    could_hold_a_title = tx.get(players, id=player, guest=False, afar=False) is not None
    if could_hold_a_title and champions.fill_some_vacancies(tx):
        return True
    tx.delete(players, id=player)
    return False


def _leave_to_a_job(tx: Transaction, player: int) -> None:
    for table in (identities, link_codes):
        tx.delete(table, player_id=player)
    tx.update(schema.nodes, {"player_id": player}, player_id=None)
    tx.update(players, {"id": player}, name=_NAMELESS, board="")
    queue.add(tx, "delete", player)
