"""Who may take which room, and how they did.

A try is a play in its game's daily slot for the room's day, so the plays' unique constraint allows
one, whether it is taken on the day or made up later.
"""

from collections import Counter, defaultdict
from typing import Any, Literal

from msgspec import Struct
from sqlalchemy import bindparam, select

from door.base.errors import Refused
from door.base.reasons import Reason
from door.descent import rules
from door.kit import Game, Result
from door.store.db.schema import players, plays, results
from door.store.db.transaction import Transaction
from door.store.descent import rooms
from door.store.descent.rooms import DealtRoom, RoomKey
from door.store.halls.folding import stored_result
from door.store.plays import daily, secrecy
from door.store.plays.allotments import DAILY_NUMBER
from door.store.plays.modes import MAKE_UP, ROOM

PRACTICE_DAYS = 7

_TRIES = select(plays).where(
    plays.c.player_id == bindparam("player"),
    plays.c.game.in_(bindparam("games", expanding=True)),
    plays.c.slot_day.between(bindparam("first"), bindparam("last")),
    plays.c.slot_number == DAILY_NUMBER,
)
_LAST_RESULT = (
    select(results.c.document)
    .where(results.c.play_id == bindparam("play"))
    .order_by(results.c.id.desc())
    .limit(1)
)


class Room(Struct, frozen=True):
    """A room as one player finds it."""

    game: Game
    state: Literal["undealt", "failed", "open", "playing", "taken"]
    lanterns: int = 0
    made_up: bool = False
    play: int | None = None
    too_fast: bool = False
    season: int | None = None  # the one that the try counts for

    @property
    def feet(self) -> int:
        return rules.room_feet(self.lanterns, self.made_up)

    @property
    def is_spent(self) -> bool:
        return self.state in ("playing", "taken")

    @property
    def is_left(self) -> bool:
        """The player can still take it, or go on with it."""
        return self.state in ("undealt", "open", "playing")


class PastDay(Struct, frozen=True):
    feet: int
    made_up: bool  # none of its rooms was taken on the day


class Day(Struct, frozen=True):
    day: int
    make_up: bool
    rooms: list[Room]

    @property
    def feet(self) -> int:
        return rules.day_feet(room.feet for room in self.rooms)

    @property
    def most_feet(self) -> int:
        return rules.day_feet(rules.room_feet(rules.MOST_LANTERNS, False) for _ in self.rooms)

    @property
    def total(self) -> str:
        return f"{self.feet / rules.FEET_PER_LANTERN:g} of {rules.in_lanterns(self.most_feet)}"

    @property
    def doorways(self) -> tuple[tuple[int, int | None], ...]:
        """Each room's colour and lanterns, as the title picture takes them."""
        return tuple(
            (room.game.palette.accent, room.lanterns if room.is_spent else None)
            for room in self.rooms
        )

    @property
    def left(self) -> int:
        return sum(room.is_left for room in self.rooms)

    @property
    def taken(self) -> int:
        return sum(room.state == "taken" for room in self.rooms)

    @property
    def most_to_make_up(self) -> int:
        """The feet that one more make-up room could add."""
        best = rules.room_feet(rules.MOST_LANTERNS, make_up=True)
        return rules.day_feet([best, *(room.feet for room in self.rooms)]) - self.feet

    def room_of(self, game: Game) -> Room | None:
        return next((room for room in self.rooms if room.game.name == game.name), None)


def _tries(tx: Transaction, player: int, first: int, last: int) -> list[Any]:
    names = [game.name for game in rooms.games_with_rooms(tx)]
    return list(tx.all(_TRIES, player=player, games=names, first=first, last=last))


def day_of(tx: Transaction, player: int, day: int | None = None) -> Day:
    """Today's rooms, or an earlier day's with its make-up rooms in place of those not taken."""
    day = day or tx.today
    make_up = day < tx.today
    tried = {row.game: row for row in _tries(tx, player, day, day)}
    failed = rooms.has_failed(tx, day, make_up)

    def room(game: Game) -> Room:
        if row := tried.get(game.name):
            return Room(
                game,
                "playing" if row.ended_at is None else "taken",
                lanterns=0 if row.struck else row.lanterns or 0,
                made_up=row.mode == MAKE_UP,
                play=row.id,
                too_fast=row.too_fast,
                season=row.season_id,
            )
        if game.name not in failed:
            return Room(game, "undealt")
        return Room(game, "failed" if failed[game.name] else "open")

    return Day(day, make_up, [*map(room, rooms.games_with_rooms(tx))])


def first_day_of(tx: Transaction, player: int) -> int:
    """The first day on which the player could have taken a room."""
    first_call: int = tx.get(players, id=player).first_day
    return max(first_call, rooms.first_day(tx))


def past_days(tx: Transaction, player: int, first: int) -> dict[int, PastDay]:
    """The days from `first` to today for which the player has taken a room."""
    by_day = defaultdict(list)
    for row in _tries(tx, player, first, tx.today):
        if row.lanterns is not None and not row.struck:
            by_day[row.slot_day].append(row)
    return {
        day: PastDay(
            rules.day_feet(rules.room_feet(row.lanterns, row.mode == MAKE_UP) for row in rows),
            all(row.mode == MAKE_UP for row in rows),
        )
        for day, rows in by_day.items()
    }


def days_to_make_up(tx: Transaction, player: int) -> dict[int, int]:
    """Each day that can be made up, with how many more of its rooms would add to it in full."""
    window, offered = rooms.make_up_days(tx), len(rooms.games_with_rooms(tx))
    first = max(window.start, first_day_of(tx, player))
    tried = _tries(tx, player, first, window.stop - 1) if first < window.stop else []
    in_all = Counter(row.slot_day for row in tried)
    on_the_day = Counter(row.slot_day for row in tried if row.mode != MAKE_UP)
    full = min(offered, rules.ROOMS_COUNTED)
    return {
        day: max(0, full - in_all[day])
        for day in range(first, window.stop)
        if on_the_day[day] < full and in_all[day] < offered
    }


def check_may_take(tx: Transaction, player: int, game: Game, day: int, mode: str) -> None:
    if mode == ROOM and day != tx.today:
        raise Refused(Reason.NEW_ROOMS)
    if daily.tried(tx, player, game, day):
        raise Refused(Reason.ROOM_TRIED)
    if mode == MAKE_UP and day not in days_to_make_up(tx, player):
        raise Refused(Reason.TOO_LATE_TO_MAKE_UP)


def dealt(tx: Transaction, key: RoomKey) -> tuple[DealtRoom, int]:
    """A room and its seed. It is refused if the room is not ready."""
    if not tx.settings.descent.enabled:
        raise Refused(Reason.DESCENT_OFF)
    if (deal := rooms.load(tx, key)) is None:
        raise Refused(Reason.ROOM_NOT_READY)
    return deal, rooms.seed(tx, key)


def practice_days(tx: Transaction) -> range:
    """The days whose rooms can be practised, the latest first."""
    return range(tx.today - 1, max(tx.today - PRACTICE_DAYS, rooms.first_day(tx)) - 1, -1)


def check_may_practise(tx: Transaction, game: Game, day: int) -> None:
    if secrecy.takers(tx, secrecy.DaysDeal(game.name, day)):
        raise Refused(Reason.ROOM_STILL_OPEN)


def result_of(tx: Transaction, play: int) -> Result:
    return stored_result(tx.value(_LAST_RESULT, play=play) or {})
