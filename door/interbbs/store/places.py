"""Enters checked results in the halls of all boards. The order in which they come never matters."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, timedelta
from typing import Any

from msgspec import Struct
from sqlalchemy import bindparam, func, select

from door import kit
from door.catalog.guard import HookFailed
from door.descent import rules
from door.descent.game import DEPTH, DESCENT, LANTERNS
from door.interbbs.core.items import Best, RoomTry, SetAside, Standing
from door.kit import Game, Hall
from door.store.db import interbbs_schema as tables
from door.store.db.interbbs_schema import places
from door.store.db.transaction import HALLS_CHANGED, Transaction
from door.store.halls import halls
from door.store.halls.halls import ALL_TIME, daily_period

ROOM, MAKE_UP = "(room)", "(make-up)"  # the halls that hold each try
TOTAL = b""  # the key of a row that stands for many plays
SECOND_TRY = "is a second try"
_UNRANKED = 2**61  # puts a try that no hall of its game ranks behind those that one does

_PLAYER = places.c.player_id == bindparam("player")
_TRIES = select(places.c.hall, places.c.period, places.c.merit, places.c.at).where(
    _PLAYER,
    places.c.hall.in_((ROOM, MAKE_UP)),
    places.c.period.between(bindparam("latest"), bindparam("earliest")),
)
_DAYS = select(func.abs(places.c.period)).where(_PLAYER, places.c.key == TOTAL)
_TOTALS_OF_BOARD = (
    select(func.min(places.c.merit).label("best"), func.count().label("players"))
    .join_from(tables.players, places)
    .where(tables.players.c.board_id == bindparam("board"), places.c.key == TOTAL)
    .where(places.c.hall == bindparam("hall"), places.c.period == bindparam("period"))
)
_LANTERNS_OF_BOARD = select(func.sum(tables.days.c.lanterns)).where(
    tables.days.c.board_id == bindparam("board"),
    tables.days.c.day.between(bindparam("first"), bindparam("last")),
)


class Source(Struct, frozen=True):
    """Where in the logs an item is."""

    board: int
    number: int
    place: int


class Scored(Struct, frozen=True):
    """What this board's own copy of the game made of a play."""

    result: kit.Result
    took: int
    too_fast: bool
    lanterns: int = 0


def month_of(day: int) -> int:
    """The first day of the month. A league's seasons are months, whatever each member's own are."""
    return date.fromordinal(day).replace(day=1).toordinal()


def oldest_kept(today: int) -> int:
    """The earliest day whose places are kept, which is the first day of last month."""
    return month_of(month_of(today) - 1)


def _last_of_month(day: int) -> int:
    return month_of((date.fromordinal(month_of(day)) + timedelta(31)).toordinal()) - 1


def halls_of_bests(game: Game, is_variant: bool) -> list[Hall]:
    """List the halls of a game, or of its variant, that rank single plays."""
    own = game.room.halls if is_variant and game.room else game.halls
    return [hall for hall in own if halls.has_single_plays(hall)]


def standing_in(hall: Hall, scored: Scored) -> kit.Standing | None:
    """How a play stands in a hall, or None if it earns no place there."""
    if hall.timed and scored.too_fast:
        return None
    with suppress(HookFailed):
        standing = hall.standing(hall.tally({}, scored.result))
        if standing and (hall.takes_any or not halls.is_nothing(hall, standing)):
            return standing
    return None


def periods_of(hall: Hall, day: int) -> Iterator[int]:
    yield ALL_TIME
    if hall.seasonal:
        yield month_of(day)


def enter_best(
    tx: Transaction, player: Any, item: Best, scored: Scored, is_variant: bool, source: Source
) -> bool:
    """Enter a play in its game's halls. Gives False if it is only being repeated."""
    key, played = item.key, item.played
    if old := tx.get(places, player_id=player.id, key=key):
        if old.number >= source.number:
            return False
        tx.delete(places, player_id=player.id, key=key)
    for hall in halls_of_bests(tx.games[played.game], is_variant):
        if standing := standing_in(hall, scored):
            rank = {"merit": halls.merit(hall, standing.value), "tie": standing.tie}
            row = _row(player, key, played.game, played.at, source) | rank
            for period in periods_of(hall, played.day):
                tx.insert(places, **row, hall=hall.key, period=period, shown=hall.show(standing))
    tx.announcements.add(HALLS_CHANGED)
    return old is None


def enter_try(tx: Transaction, player: Any, item: RoomTry, scored: Scored, source: Source) -> bool:
    """Enter a try at a room. Says whether it is new.

    Of two tries at one room, the one that is earlier in its board's log stands.
    """
    game = tx.games[item.played.game]
    tie, shown = _rank_in_room(game, scored)
    if old := tx.get(places, player_id=player.id, key=item.key):
        is_repeat = (old.at, old.merit, old.tie) == (item.played.at, -scored.lanterns, tie)
        if (old.number, old.place) <= (source.number, source.place):
            if is_repeat:
                return False
            raise SetAside(SECOND_TRY)
        tx.delete(places, player_id=player.id, key=item.key)
        if not is_repeat:
            its_place = {"board_id": source.board, "number": old.number, "place": old.place}
            tx.put(tables.set_aside, its_place, standing=Standing.REFUSED, reason=SECOND_TRY)
    row = _row(player, item.key, game.name, item.played.at, source)
    where = {"hall": MAKE_UP if item.make_up else ROOM, "period": daily_period(item.day)}
    tx.insert(places, **row, **where, merit=-scored.lanterns, tie=tie, shown=shown)
    return old is None


def _rank_in_room(game: Game, scored: Scored) -> tuple[int, str]:
    """Give the figure that breaks a tie on lanterns, and the words that show the try.

    The game's own hall for its room decides, or else the score, or else the time.
    """
    assert game.room
    lanterns = kit.counted(scored.lanterns, "lantern")
    for hall in filter(None, (game.daily, *game.room.halls)):
        if halls.has_single_plays(hall) and (standing := standing_in(hall, scored)):
            return halls.merit(hall, standing.value), f"{lanterns}, {hall.show(standing)}"
    if not game.daily and (score := scored.result.figures.get("score")) is not None:
        return -score, f"{lanterns}, {score:,}"
    return _UNRANKED + scored.took, f"{lanterns}, {kit.stopwatch(scored.took)}"


def _row(player: Any, key: bytes, game: str, at: int, source: Source) -> dict[str, Any]:
    where = {"number": source.number, "place": source.place}
    return {"player_id": player.id, "key": key, "game": game, "at": at} | where


def withdraw(tx: Transaction, board: int, key: bytes) -> None:
    theirs = select(tables.players.c.id).filter_by(board_id=board)
    for row in tx.all(select(places).where(places.c.player_id.in_(theirs), places.c.key == key)):
        tx.delete(places, player_id=row.player_id, key=key)
        if row.hall in (ROOM, MAKE_UP):
            add_up(tx, row.player_id, -row.period)
            score_day(tx, board, -row.period)
        tx.announcements.add(HALLS_CHANGED)


def add_up(tx: Transaction, player: int, day: int) -> None:
    """Work out a player's lanterns for a day, and their depth for its month, from their tries."""
    month = month_of(day)
    span = {"earliest": daily_period(month), "latest": daily_period(_last_of_month(day))}
    by_day = defaultdict(list)
    for row in tx.all(_TRIES, player=player, **span):
        if row.merit:
            by_day[-row.period].append(row)
    feet = sum(map(_feet, by_day.values()))
    _set_total(tx, player, DEPTH, month, feet, [row for rows in by_day.values() for row in rows])
    on_the_day = [row for row in by_day[day] if row.hall == ROOM]
    lanterns = _feet(on_the_day) // rules.FEET_PER_LANTERN
    _set_total(tx, player, LANTERNS, daily_period(day), lanterns, on_the_day)
    tx.announcements.add(HALLS_CHANGED)


def _feet(tries: list[Any]) -> int:
    return rules.day_feet(rules.room_feet(-row.merit, row.hall == MAKE_UP) for row in tries)


def _set_total(
    tx: Transaction, player: int, hall: Hall, period: int, value: int, tries: list[Any]
) -> None:
    key = {"player_id": player, "key": TOTAL, "hall": hall.key, "period": period}
    if not value:
        tx.delete(places, **key)
        return
    rank = {"merit": -value, "tie": 0, "at": max(row.at for row in tries)}
    shown = hall.show(kit.Standing(value))
    tx.put(places, key, game=DESCENT.name, shown=shown, number=0, place=0, **rank)


def days_of(tx: Transaction, player: int) -> list[int]:
    """List the days on which a player won lanterns, and the first of each month that they raced."""
    return list(tx.values(_DAYS, player=player))


def score_day(tx: Transaction, board: int, day: int) -> None:
    """Work out a board's score for a day, which is its best player's lanterns, and its month's."""
    key = {"board_id": board, "day": day}
    totals = tx.first(_TOTALS_OF_BOARD, board=board, hall=LANTERNS.key, period=daily_period(day))
    if totals.best:
        tx.put(tables.days, key, lanterns=-totals.best)
    else:
        tx.delete(tables.days, **key)
    _score_month(tx, board, month_of(day))


def _score_month(tx: Transaction, board: int, month: int) -> None:
    key = {"board_id": board, "month": month}
    if lanterns := tx.value(
        _LANTERNS_OF_BOARD, board=board, first=month, last=_last_of_month(month)
    ):
        race = tx.first(_TOTALS_OF_BOARD, board=board, hall=DEPTH.key, period=month)
        tx.put(tables.months, key, lanterns=lanterns, players=race.players)
    else:
        tx.delete(tables.months, **key)
