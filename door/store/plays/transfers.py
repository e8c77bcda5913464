"""Hands one player's plays to another, sharing out the slots so that no day gains a game."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import groupby
from typing import Any

from sqlalchemy import bindparam, func, or_, select

from door.store.db import batches
from door.store.db.schema import plays
from door.store.db.transaction import Transaction
from door.store.plays import allotments
from door.store.plays.allotments import DAILY_NUMBER, GRANTED_DAY

_CHANGED = ("player_id", "slot_number", "allotted", "played_as")
_SLOT = select(*(plays.c[name] for name in ("id", "game", "slot_day", "ended_at", *_CHANGED)))
_AT_PLAY = plays.update().where(plays.c.id == bindparam("play"))


def transfer_recent(tx: Transaction, giver: int, taker: int) -> None:
    """Move the plays that decide how many games the taker has left."""
    days = max((tx.settings.options(game).make_up_days for game in tx.games.values()), default=0)
    recent = or_(plays.c.slot_day == GRANTED_DAY, plays.c.slot_day >= tx.today - days)
    query = _SLOT.where(plays.c.player_id == giver, recent)
    _transfer(tx, query.order_by(plays.c.slot_day.desc(), plays.c.game), taker)


def transfer_some(tx: Transaction, giver: int, taker: int) -> bool:
    """Move one batch of plays. Says whether any are left."""
    query = _SLOT.where(plays.c.player_id == giver)
    return _transfer(tx, query.order_by(plays.c.game, plays.c.slot_day), taker)


def _transfer(tx: Transaction, query: Any, taker: int) -> bool:
    rows = tx.all(query.order_by(plays.c.slot_number).limit(batches.ROWS))
    days = [(key, list(day)) for key, day in groupby(rows, lambda row: (row.game, row.slot_day))]
    more = len(rows) == batches.ROWS
    if more and len(days) > 1:
        days.pop()  # this batch may hold only some of the last day's plays
    by_game: defaultdict[str, dict[int, list[Any]]] = defaultdict(dict)
    for (game, day), given in days:
        by_game[game][day] = given
    for game, of_game in by_game.items():
        _transfer_days(tx, game, of_game, taker)
    return more


def _transfer_days(tx: Transaction, game: str, given: dict[int, list[Any]], taker: int) -> None:
    theirs = (plays.c.player_id == taker, plays.c.game == game, plays.c.slot_day.in_(list(given)))
    highest = select(plays.c.slot_day, func.max(plays.c.slot_number)).where(*theirs)
    last_numbers = dict(tx.all(highest.group_by(plays.c.slot_day)))
    rates = allotments.rates_on(tx, game, given)
    limited = plays.c.slot_day.in_([day for day, rate in rates.items() if rate])
    contested = or_(plays.c.slot_number <= DAILY_NUMBER, plays.c.allotted & limited)
    held = defaultdict(list)
    for row in tx.all(_SLOT.where(*theirs, contested)):
        held[row.slot_day].append(row)
    changes = []
    for day, rows in given.items():
        both = sorted([*rows, *held[day]], key=lambda row: row.id)
        last = max(DAILY_NUMBER, last_numbers.get(day, 0))
        numbers, surplus = _numbers(both, taker, last), _surplus(both, rates.get(day, 0))
        for row in both:
            slot = (
                taker,
                numbers.get(row.id, row.slot_number),
                row.allotted and row not in surplus,
            )
            if slot != (row.player_id, row.slot_number, row.allotted):
                played_as = row.played_as or (None if row.player_id == taker else row.player_id)
                changes.append((slot, row.id, played_as))
    # From the lowest number up, so that a later try at a daily has left before the first arrives.
    tx.db.execute(
        _AT_PLAY,
        [
            dict(zip(_CHANGED, (*slot, played_as), strict=True), play=play)
            for slot, play, played_as in sorted(changes)
        ],
    )


def _numbers(of_day: Sequence[Any], taker: int, last: int) -> dict[int, int]:
    """Give new slot numbers, by play. Only the first try at a daily stands."""
    dailies = [row for row in of_day if row.slot_number <= DAILY_NUMBER]
    given = [row for row in of_day if row.slot_number > DAILY_NUMBER and row.player_id != taker]
    numbers = {row.id: number for number, row in enumerate(given, last + 1)}
    tries = [row for row in dailies if row.slot_number == DAILY_NUMBER]
    numbers |= {row.id: -row.id for row in dailies if row not in tries[:1]}
    return numbers


def _surplus(of_day: Sequence[Any], per_day: int) -> Sequence[Any]:
    """Find the open plays of a day on which the two have together played over one allotment."""
    allotted = [row for row in of_day if row.allotted]
    # The rate may have been lowered later that day, which takes nothing from either player.
    most = max([per_day, *Counter(row.player_id for row in allotted).values()])
    return [row for row in allotted if row.ended_at is None and per_day and len(allotted) > most]
