"""Calls and plays, day by day."""

from collections import defaultdict
from datetime import date

from msgspec import Struct
from sqlalchemy import func, select

from door.store.db.schema import calls, players, plays
from door.store.db.transaction import Transaction
from door.store.plays import modes


class Day(Struct, frozen=True):
    day: date
    calls: int
    callers: int
    new_players: int
    plays: int
    games: dict[str, int]  # plays of each


def by_day(tx: Transaction, days: int) -> list[Day]:
    """The last days up to today, less those before the first player came."""
    newcomers = select(players.c.first_day, func.count()).where(~players.c.guest, ~players.c.afar)
    joined = dict(tx.all(newcomers.group_by(players.c.first_day)))
    counts = select(calls.c.day, func.count(), func.count(calls.c.player_id.distinct()))
    first = tx.today - days + 1
    called = {
        day: (count, callers)
        for day, count, callers in tx.all(counts.where(calls.c.day >= first).group_by(calls.c.day))
    }
    played: defaultdict[int, dict[str, int]] = defaultdict(lambda: dict.fromkeys(tx.games, 0))
    kinds = (plays.c.day, plays.c.game)
    query = select(*kinds, func.count()).where(plays.c.day >= first)
    query = query.where(plays.c.mode.not_in((modes.GUEST, modes.AFAR)))
    for day, game, count in tx.all(query.group_by(*kinds)):
        played[day][game] = count
    found = []
    opened = min([tx.today, *joined, *called])
    for day in range(max(first, opened), tx.today + 1):
        count, callers = called.get(day, (0, 0))
        plays_in_all = sum(played[day].values())
        found.append(
            Day(
                date.fromordinal(day), count, callers, joined.get(day, 0), plays_in_all, played[day]
            )
        )
    return found
