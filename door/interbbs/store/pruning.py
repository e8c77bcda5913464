"""Removes rows that are too old, and all the rows of a league that this board has left."""

import msgspec
from sqlalchemy import func, select

from door.base.clock import DAY
from door.catalog import with_descent
from door.interbbs.core import logs
from door.interbbs.store import people
from door.interbbs.store.logs import links_of
from door.interbbs.store.places import MAKE_UP, ROOM, oldest_kept
from door.store.db import batches
from door.store.db import interbbs_schema as tables
from door.store.db.interbbs_schema import entries, places
from door.store.db.transaction import Transaction
from door.store.halls.halls import daily_period
from door.store.retention import INTERBBS_DAYS, JOURNAL_DAYS

_PRUNED_ON = "interbbs pruned on"


def is_due(tx: Transaction) -> bool:
    """Give True the first time that it is asked each day, and False after that."""
    if tx.fact(_PRUNED_ON) == str(tx.today):
        return False
    tx.set_fact(_PRUNED_ON, str(tx.today))
    return True


def prune_log(tx: Transaction, board_id: int) -> bool:
    """Delete one batch of a log's oldest entries. Says whether any may be left.

    The log's floor rises past them, so that no neighbour sends them back.
    """
    is_kept = entries.c.arrived_at >= tx.running - INTERBBS_DAYS * DAY
    numbers = select(entries.c.number).filter_by(board_id=board_id).order_by(entries.c.number)
    first_kept = tx.value(numbers.where(is_kept).limit(1)) or logs.HIGHEST + 1
    if not (old := tx.values(numbers.where(entries.c.number < first_kept).limit(batches.ROWS))):
        return False
    for table in (entries, tables.unchecked, tables.set_aside):
        tx.delete(table, table.c.number <= old[-1], board_id=board_id)
    holding = logs.holding_of(links_of(tx, board_id), old[-1])
    tx.update(tables.boards, {"id": board_id}, holding=msgspec.to_builtins(holding))
    return True


def prune_some(tx: Transaction) -> bool:
    """Delete one batch of old rows, other than entries. Says whether any may be left."""
    today = tx.settings.day(tx.ago(0)).toordinal()
    oldest, told = oldest_kept(today), tables.told
    # Naming every game and hall lets the index find the old rows, where there may be millions.
    games = with_descent(tx.games)
    keys = {ROOM, MAKE_UP, *(hall.key for game in games.values() for hall in game.every_hall())}
    in_a_hall = places.c.game.in_(list(games)) & places.c.hall.in_(sorted(keys))
    is_an_old_day = places.c.period.between(daily_period(oldest - 1), -1)
    is_an_old_month = places.c.period.between(1, oldest - 1)
    is_an_unsent_play = told.c.play_id.is_not(None) & told.c.key.is_(None)
    rules = (
        (places, in_a_hall & is_an_old_day),
        (places, in_a_hall & is_an_old_month),
        (tables.days, tables.days.c.day < oldest),
        (tables.months, tables.months.c.month < oldest),
        (tables.copies, tables.copies.c.end_day < oldest),
        (told, is_an_unsent_play & (told.c.day < today - JOURNAL_DAYS)),
        (tables.faults, tables.faults.c.at < tx.ago(INTERBBS_DAYS * DAY)),
    )
    return any(batches.delete_some(tx, table, is_over) for table, is_over in rules)


def players_to_forget(tx: Transaction) -> int:
    return int(tx.value(select(func.count()).select_from(tables.players)))


def forget_some(tx: Transaction) -> bool:
    """Delete one batch of the league's rows, of any age. Says whether any may be left."""
    if player := tx.first(select(tables.players)):
        people.remove(tx, player)
        return True
    rest = (entries, tables.set_aside, tables.told, tables.routes, tables.faults)
    return any(batches.delete_some(tx, table) for table in rest)
