"""Which halls a result enters, and what it does to a row of the standings."""

from collections.abc import Iterator, Sequence
from operator import itemgetter
from typing import Any

import msgspec
from msgspec import Struct

from door.catalog.guard import HookFailed
from door.descent import rules
from door.descent.game import DESCENT, room_result
from door.kit import Game, Hall, Result
from door.store.db.transaction import Transaction
from door.store.halls import halls
from door.store.halls.halls import ALL_TIME
from door.store.plays.allotments import DAILY_NUMBER
from door.store.plays.daily import streak_hall
from door.store.plays.modes import MAKE_UP, VARIANT

KEY = ("player_id", "game", "period", "hall", "entry")
NO_SEASON = 0  # for a make-up room whose day was in a season that has ended
RANKING = itemgetter("merit", "tie", "result_id")

Row = dict[str, Any]


class Scored(Struct, frozen=True):
    """A result, with what decides the halls that it enters."""

    id: int
    at: int
    season: int
    result: Result
    play: Any  # its row in `plays`


def as_stored(result: Result) -> dict[str, Any]:
    """The result as a document. A figure that a game gave as True or False becomes a number."""
    figures = {name: int(figure) for name, figure in result.figures.items()}
    document: dict[str, Any] = msgspec.to_builtins(msgspec.structs.replace(result, figures=figures))
    return document


def stored_result(document: dict[str, Any]) -> Result:
    return msgspec.convert(document, Result)


def is_plain_daily(play: Any) -> bool:
    """A daily that was no room, as when the Descent is off. A win still keeps the streak."""
    return bool(play.slot_number == DAILY_NUMBER and not play.mode)


def counts_in_the_descent(play: Any) -> bool:
    return play.lanterns is not None or is_plain_daily(play)


def as_depth(scored: Scored) -> Scored:
    """A room's result as the Descent's halls take it."""
    play = scored.play
    if play.lanterns is None:
        return scored
    feet = rules.room_feet(play.lanterns, play.mode == MAKE_UP)
    result = room_result(play.game, feet, scored.result.day)
    return msgspec.structs.replace(scored, season=play.season_id, result=result)


def _lasting_halls(game: Game, play: Any) -> Sequence[Hall]:
    if game is DESCENT:
        return game.halls if play.slot_number == DAILY_NUMBER else ()
    if play.mode == VARIANT and game.room:
        return game.room.halls
    return game.halls if play.slot_number > DAILY_NUMBER and not play.mode else ()


def is_pace_checked(game: Game, play: Any) -> bool:
    """Whether this play could gain by being pasted."""
    if play.slot_number == DAILY_NUMBER or play.mode not in ("", VARIANT):
        return bool(play.mode or (game.daily and game.daily.timed))
    return any(hall.timed for hall in _lasting_halls(game, play))


def _as_taken_by(hall: Hall, scored: Scored) -> Result:
    """A timed hall gets a too-fast play as an empty result, so that it still breaks a run."""
    return Result(day=scored.result.day) if hall.timed and scored.play.too_fast else scored.result


def places(game: Game, scored: Scored) -> Iterator[tuple[Hall, int]]:
    """Each hall that a result enters, with the period in which it does."""
    if game is DESCENT and is_plain_daily(scored.play):
        if scored.result.won and not scored.play.too_fast:
            yield streak_hall(game), ALL_TIME
        return
    for hall in _lasting_halls(game, scored.play):
        if scored.play.allotted or not hall.allotted_only:
            yield hall, ALL_TIME
            if hall.seasonal and scored.season != NO_SEASON:
                yield hall, scored.season
    if scored.play.slot_number == DAILY_NUMBER and scored.play.mode != MAKE_UP and game.daily:
        yield game.daily, halls.daily_period(scored.play.slot_day)
        if (alone := folded(game.daily, {}, scored, set())) and alone["merit"] is not None:
            yield streak_hall(game), ALL_TIME


def key_of(game: Game, hall: Hall, period: int, scored: Scored) -> Row:
    entry = scored.play.id if hall.row_per_play else 0
    return dict(zip(KEY, (scored.play.player_id, game.name, period, hall.key, entry), strict=True))


def folded(hall: Hall, old: Row, scored: Scored, failed: set[str]) -> Row | None:
    """The row after this result, or None if it stays as it is. A new row is just its key.

    A hall that cannot take the result stays as it is, and its key joins `failed`.
    """
    before = msgspec.json.encode(old.get("tally", {}))
    try:
        tally = hall.tally(msgspec.json.decode(before), _as_taken_by(hall, scored))
        if msgspec.json.encode(tally) == before:
            return None
        standing = hall.standing(tally)
    except HookFailed:
        failed.add(hall.key)
        return None
    if standing and halls.is_nothing(hall, standing) and not hall.takes_any:
        standing = None
    merit, tie = (halls.merit(hall, standing.value), standing.tie) if standing else (None, 0)
    if merit is None and hall.row_per_play:
        return None
    new = old | {"tally": tally, "merit": merit, "tie": tie}
    if (merit, tie) != (old.get("merit"), old.get("tie")):
        new |= {"result_id": scored.id, "at": scored.at, "play_id": scored.play.id}
        new["label"] = scored.result.label
    return new


def surplus(hall: Hall, theirs: list[Row]) -> list[Row]:
    """A player's rows beyond the hall's size, which can never be shown and so are not kept."""
    return sorted(theirs, key=RANKING)[hall.size :]


def halls_behind(tx: Transaction, game: Game) -> list[str]:
    """The keys of the halls that have missed a result since they were last rebuilt."""
    return tx.json_fact(f"halls behind {game.name}", list[str]) or []


def note_halls_behind(tx: Transaction, game: Game, keys: set[str]) -> None:
    if keys:
        set_halls_behind(tx, game, keys.union(halls_behind(tx, game)))


def set_halls_behind(tx: Transaction, game: Game, keys: set[str]) -> None:
    tx.set_json_fact(f"halls behind {game.name}", sorted(keys))
