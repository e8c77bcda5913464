"""Fills a league's logs, halls, challenges and wall, as if other boards' packets had been taken."""

from collections.abc import Iterator
from random import Random
from typing import Any
from unittest.mock import patch

from msgspec.structs import replace
from sqlalchemy import select

from benchmarks.everything import history
from benchmarks.interbbs import OtherBoard, Plays
from door import RELEASE
from door.base.clock import DAY
from door.descent.game import DEPTH, DESCENT, LANTERNS
from door.descent.rules import FEET_PER_LANTERN
from door.interbbs import joining
from door.interbbs.core import items, packets
from door.interbbs.store import boards, halls, logs, membership, people, places, telling
from door.store import all_boards
from door.store.db import interbbs_schema as tables
from door.store.db import schema
from door.store.db.transaction import Transaction
from door.store.halls.halls import ALL_TIME, daily_period
from door.store.retention import CHALLENGE_DAYS, INTERBBS_DAYS
from door.store.rivals import rivalries

PLAYERS_A_BOARD = 20
CHANCE_OF_CALLING = 0.25  # on any one day, and whoever calls takes every room
_CALLS_A_DAY = round(PLAYERS_A_BOARD * CHANCE_OF_CALLING)
_CHALLENGE_LIFE = 7


def found(tx: Transaction, random: Random) -> None:
    """Boards with one seed get one secret, and so the same rooms."""
    with patch("secrets.token_bytes", random.randbytes):
        joining.create(tx, "The Long League", "HERE")


def fill(tx: Transaction, other_boards: int, days: int, plays: Plays, random: Random) -> None:
    """A league keeps this month's tries and the last's, and its bests for good."""
    us = boards.own(tx)
    boards.describe(tx, us, telling.description(tx), 1)
    telling.tell_all_but_plays(tx, repeated=None)
    for player, key in telling.keys_of_travellers(tx).items():
        people.name(tx, us, items.Player(key, f"Caller{player - 1}"), 1, is_own=True)
    bests, journals = _a_best_of_each_game(plays), {us.id: {}}
    for game, best in bests.items():
        logs.append(tx, [best])
        journals[us.id][game] = boards.holding(boards.own(tx)).highest
    for number in range(other_boards):
        other = OtherBoard(membership.get(tx).league, number, _CALLS_A_DAY, random)
        board = _add_board(tx, other, number, random)
        journals[board] = _add_log(tx, other, min(days, INTERBBS_DAYS), plays, bests)
    tx.delete(tables.unchecked)
    kept = range(max(tx.today - days, halls.months(tx)[-1].key), tx.today + 1)
    for player in tx.all(select(tables.players)):
        rows = _places_of(tx, player.id, kept, journals[player.board_id], random)
        tx.db.execute(tables.places.insert(), list(rows))
    for board in boards.every(tx):
        for day in kept:
            places.score_day(tx, board.id, day)
    _add_challenges_and_lines(tx, other_boards, min(days, CHALLENGE_DAYS), random)
    _add_rivals(tx, days, random)
    all_boards.set_news(tx, {tx.today - 1: halls.news_of(tx, tx.today - 1)})


def _a_best_of_each_game(plays: Plays) -> dict[str, items.Best]:
    """One play stands behind all of a game's places. It is old enough for anyone to watch."""
    older = (replace(each.played, day=plays.day - _CHALLENGE_LIFE) for each in plays.own_deals)
    return {played.game: items.Best(bytes(8), played) for played in older}


def _add_log(
    tx: Transaction, other: OtherBoard, days: int, plays: Plays, bests: dict[str, items.Best]
) -> dict[str, int]:
    """Gives the number of the entry that holds each game's best."""
    log, numbers = [], {}
    for ago in reversed(range(days)):
        log += other.entries(plays, tx.today - ago, tx.now - ago * DAY)
    for game, best in bests.items():
        log += other.signed([best], tx.now)
        numbers[game] = log[-1].number
    logs.add(tx, [(entry, packets.weight_of(entry)) for entry in log])
    return numbers


def _add_board(tx: Transaction, other: OtherBoard, number: int, random: Random) -> int:
    board = boards.known_as(tx, other.keys.public)
    member = items.Member(f"B{number}", f"Board {number}", RELEASE, 0, tx.now, False)
    boards.describe(tx, board, member, 1)
    for each in range(PLAYERS_A_BOARD):
        people.name(tx, board, items.Player(random.randbytes(16), f"Far{each}"), 1, is_own=False)
    return board.id


def _places_of(
    tx: Transaction, player: int, days: range, journals: dict[str, int], random: Random
) -> Iterator[Any]:
    def row(game: str, hall: str, period: int, value: int, key: bytes) -> dict[str, Any]:
        where = {"player_id": player, "key": key, "game": game, "hall": hall, "period": period}
        rank = {"merit": -value, "tie": 0, "at": tx.now - random.randrange(10**6)}
        return where | rank | {"shown": str(value), "number": journals.get(game, 0), "place": 0}

    feet = dict.fromkeys(map(places.month_of, days), 0)
    for day in days:
        if random.random() < CHANCE_OF_CALLING:
            lanterns = {game: random.randint(1, 3) for game in tx.games}
            for game, won in lanterns.items():
                yield row(game, places.ROOM, daily_period(day), won, random.randbytes(16))
            total = sum(lanterns.values())
            yield row(DESCENT.name, LANTERNS.key, daily_period(day), total, places.TOTAL)
            feet[places.month_of(day)] += total * FEET_PER_LANTERN
    for month, depth in feet.items():
        if depth:
            yield row(DESCENT.name, DEPTH.key, month, depth, places.TOTAL)
    for game in tx.games.values():
        for hall in places.halls_of_bests(game, is_variant=False):
            for period in (ALL_TIME, *feet) if hall.seasonal else (ALL_TIME,):
                yield row(game.name, hall.key, period, random.randrange(3000), random.randbytes(16))


def _add_challenges_and_lines(tx: Transaction, a_day: int, days: int, random: Random) -> None:
    """Each other board leaves an open challenge and writes on the wall, every day."""
    afar = tx.values(select(schema.players.c.id).filter_by(afar=True))
    alike = history.challenge(tx)
    for day in range(tx.today - days, tx.today + 1):
        dates = {"day": day, "end_day": day + _CHALLENGE_LIFE}
        senders = random.sample(afar, a_day)
        tx.db.execute(
            schema.challenges.insert(), [alike | dates | {"player_id": each} for each in senders]
        )
        tx.db.execute(schema.remarks.insert(), [history.wall_line(tx, each) for each in senders])


def _add_rivals(tx: Transaction, days: int, random: Random) -> None:
    """The heavy player has met someone at a challenge every day."""
    others = tx.values(select(schema.players.c.id).where(schema.players.c.id != history.HEAVY))
    for other in random.choices(others, k=days):
        rivalries.enter(tx, history.HEAVY, rivalries.rival(tx, other), random.choice((-1, 0, 1)))
