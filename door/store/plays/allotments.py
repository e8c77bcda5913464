"""How many games a player has left, and which slot the next one takes."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from itertools import count
from typing import Any

from msgspec import Struct
from sqlalchemy import bindparam, func, select

from door.kit import Game, Options
from door.store.db.schema import grants, plays, rates
from door.store.db.transaction import Transaction
from door.store.halls import seasons
from door.store.players import players

GRANTED_DAY = 0
DAILY_NUMBER = 0
MOST_GRANTED = 1000  # at one time
NO_LIMIT = 0

Taken = defaultdict[tuple[str, int], set[int]]  # the slots' numbers, by game and day

_TAKEN = select(plays.c.game, plays.c.slot_day, plays.c.slot_number).where(
    plays.c.player_id == bindparam("player"),
    plays.c.game.in_(bindparam("games", expanding=True)),
    plays.c.slot_day.between(bindparam("first"), bindparam("last")),
    plays.c.slot_number > 0,
)
_HIGHEST = select(func.max(plays.c.slot_number)).filter_by(
    player_id=bindparam("player"), game=bindparam("game"), slot_day=bindparam("day")
)
_RATES = select(rates).order_by(rates.c.from_day.desc())
_GRANTED = select(grants.c.game, grants.c.games).where(grants.c.player_id == bindparam("player"))


class Slot(Struct, frozen=True):
    day: int
    number: int
    allotted: bool


class Allotment(Struct, frozen=True):
    today: int | None  # None is no limit
    make_up: int
    granted: int
    next: Slot | None
    make_up_after: int | None = None  # the day that the game after the next makes up for

    @property
    def total(self) -> int | None:
        return None if self.today is None else self.today + self.make_up + self.granted


def allotment(tx: Transaction, player: int, game: Game, level: int | None) -> Allotment:
    return of_games(tx, player, [game], level)[0]


def of_games(
    tx: Transaction, player: int, games: Sequence[Game], level: int | None
) -> list[Allotment]:
    """Give the player's allotment in each of these games, with one reading of their plays."""
    sizes = {game.name: _sizes(tx, player, game, level) for game in games}
    days = {day for each in sizes.values() for day in each}
    limited = [game for game in games if sizes[game.name]]
    taken = _taken(tx, player, limited, min(days - {GRANTED_DAY}, default=tx.today), tx.today)
    if GRANTED_DAY in days:
        taken |= _taken(tx, player, limited, GRANTED_DAY, GRANTED_DAY)
    return [
        _limited(tx, game, sizes[game.name], {day: taken[game.name, day] for day in days})
        if sizes[game.name]
        else _unlimited(tx, player, game)
        for game in games
    ]


def _sizes(tx: Transaction, player: int, game: Game, level: int | None) -> dict[int, int]:
    """Give how many slots each day has, or nothing if there is no limit.

    They are in the order that they are spent: today's, then make-up games from the oldest, then
    granted ones.
    """
    options = tx.settings.options(game)
    if (limit := _limit_for(options, level)) == NO_LIMIT:
        return {}
    per_day = _lower(options.games_per_day, limit)
    sizes = {tx.today: limit} | _make_up_days(tx, player, game, per_day)
    if granted := tx.once(_granted, player).get(game.name):
        sizes[GRANTED_DAY] = granted
    return sizes


def _unlimited(tx: Transaction, player: int, game: Game) -> Allotment:
    number = (tx.value(_HIGHEST, player=player, game=game.name, day=tx.today) or 0) + 1
    allotted = is_allotted(number, tx.settings.options(game).games_per_day)
    return Allotment(None, 0, 0, Slot(tx.today, number, allotted))


def _limited(
    tx: Transaction, game: Game, sizes: dict[int, int], taken: dict[int, set[int]]
) -> Allotment:
    base = tx.settings.options(game).games_per_day
    left = {day: max(0, size - len(taken[day])) for day, size in sizes.items()}
    slot = None
    if (day := next((day for day, games in left.items() if games), None)) is not None:
        allotted = day != GRANTED_DAY and is_allotted(len(taken[day]) + 1, base)
        slot = Slot(day, _lowest_free(taken[day]), allotted)
    in_turn = [day for day, games in left.items() for _ in range(min(games, 2))]
    after = next((day for day in in_turn[1:2] if day not in (tx.today, GRANTED_DAY)), None)
    today, granted = left.pop(tx.today), left.pop(GRANTED_DAY, 0)
    return Allotment(today, sum(left.values()), granted, slot, after)


def is_allotted(number: int, per_day: int) -> bool:
    return per_day == NO_LIMIT or number <= per_day


def note_rates(tx: Transaction) -> None:
    """Write down a changed games_per_day, so that raising it grants nothing for days gone by."""
    known = {row.game: row.per_day for row in reversed(_rates(tx)) if row.from_day <= tx.today}
    for game in tx.games.values():
        per_day = tx.settings.options(game).games_per_day
        if known.get(game.name) != per_day:
            tx.put(rates, {"game": game.name, "from_day": tx.today}, per_day=per_day)


def rates_on(tx: Transaction, game: str, days: Collection[int]) -> dict[int, int]:
    """What games_per_day was on each of these days, less those before the game was installed."""
    history = [row for row in tx.once(_rates) if row.game == game]
    found = {day: next((row for row in history if row.from_day <= day), None) for day in days}
    return {day: row.per_day for day, row in found.items() if row}


def grant(tx: Transaction, player: int, game: str, games: int) -> None:
    before = _granted(tx, player).get(game, 0)
    tx.put(grants, {"player_id": player, "game": game}, games=before + games)


def _rates(tx: Transaction) -> Sequence[Any]:
    return tx.all(_RATES)


def _granted(tx: Transaction, player: int) -> dict[str, int]:
    return dict(tx.all(_GRANTED, player=player))


def _first_day(tx: Transaction, player: int) -> int:
    row = tx.once(players.row_of, player)
    return row.first_day if row else tx.today


def _limit_for(options: Options, level: int | None) -> int:
    reached = [floor for floor in options.games_by_level if level is not None and floor <= level]
    return options.games_by_level[max(reached)] if reached else options.games_per_day


def _lower(one: int, other: int) -> int:
    """The lower of two limits, where `NO_LIMIT` is higher than any."""
    return min(one or other, other or one)


def _make_up_days(tx: Transaction, player: int, game: Game, per_day: int) -> dict[int, int]:
    """Give how many games each day that can still be made up had to offer, the oldest first."""
    options = tx.settings.options(game)
    if not options.make_up:
        return {}
    joined = _first_day(tx, player)
    first = max(
        tx.today - options.make_up_days,
        joined if joined <= tx.today else 0,  # they first called while the clock was wrong
        seasons.current(tx).first_day,
    )
    then = rates_on(tx, game.name, range(first, tx.today)) if first < tx.today else {}
    return {day: _lower(rate, per_day) for day, rate in then.items()}


def _taken(tx: Transaction, player: int, games: Sequence[Game], first: int, last: int) -> Taken:
    taken: Taken = defaultdict(set)
    names = [game.name for game in games]
    rows = tx.all(_TAKEN, player=player, games=names, first=first, last=last) if names else ()
    for game, day, number in rows:
        taken[game, day].add(number)
    return taken


def _lowest_free(numbers: set[int]) -> int:
    return next(number for number in count(1) if number not in numbers)
