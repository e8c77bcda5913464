"""Folds each result into the standings, and rebuilds them from the plays."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import takewhile
from operator import itemgetter
from typing import Any

import msgspec
from msgspec import Struct
from sqlalchemy import bindparam, select

from door.kit import Game, Hall, Result
from door.store.db.schema import plays, results, standings
from door.store.db.transaction import HALLS_CHANGED, Transaction
from door.store.halls import halls
from door.store.halls.halls import ALL_TIME, Entry
from door.store.players import news
from door.store.plays.allotments import DAILY_NUMBER
from door.store.plays.daily import STREAK

_KEY = ("player_id", "game", "period", "hall", "entry")
_ENTRIES = select(standings).where(*(standings.c[name] == bindparam(name) for name in _KEY[:-1]))
_STANDING = itemgetter("merit", "tie", "result_id")

Row = dict[str, Any]


class Scored(Struct, frozen=True):
    """A result, with what decides the halls that it enters."""

    id: int
    at: int
    season: int
    result: Result
    play: Any  # its row in `plays`


def enter(tx: Transaction, game: Game, scored: Scored) -> None:
    posted = False
    for hall, period in _places(game, scored):
        key = _key(game, hall, period, scored)
        old = row._asdict() if (row := tx.get(standings, **key)) else None
        new = _folded(hall, old or key, scored)
        if new is None:
            continue
        moved = new["result_id"] == scored.id and new["merit"] is not None
        shows = moved and hall is not STREAK and _makes_the_hall(tx, hall, old, new)
        before = halls.top(tx, game, hall, period) if shows else None
        if old:
            tx.update(standings, key, **{name: new[name] for name in new.keys() - key.keys()})
        else:
            tx.insert(standings, **new)
        if hall is STREAK:
            tx.announcements.add(HALLS_CHANGED)
        elif before is not None:
            tx.announcements.add(HALLS_CHANGED)
            if period == (scored.season if hall.seasonal else ALL_TIME):
                _tell_the_overtaken(tx, game, hall, before, new)
            if period == ALL_TIME and not posted:
                posted = _post_record(tx, game, hall, before, new)
        if hall.row_per_play:
            _trim(tx, hall, key)
    if scored.result.won and not posted:
        outcome = scored.result.outcome or "won"
        daily = "'s daily" if scored.play.slot_number == DAILY_NUMBER else ""
        text = f"{outcome} in {game.title}{daily}"
        news.post(tx, scored.play.player_id, text, scored.play.id, topic=f"win {game.name}")


def rebuild(tx: Transaction, game: Game, player: int | None = None) -> None:
    """Fold a game's results afresh: everyone's, or one player's."""
    query = (
        select(plays, results.c.id.label("result_id"), results.c.at, results.c.document)
        .add_columns(results.c.season_id.label("result_season"))
        .join_from(results, plays)
        .where(plays.c.game == game.name, ~plays.c.struck)
        .order_by(results.c.id)
    )
    whose = {} if player is None else {"player_id": player}
    places: defaultdict[tuple[int, str, int], dict[int, Row]] = defaultdict(dict)  # by entry
    for row in tx.db.execute(query.where(*(plays.c[name] == whose[name] for name in whose))):
        result = msgspec.convert(row.document, Result)
        scored = Scored(row.result_id, row.at, row.result_season, result, row)
        for hall, period in _places(game, scored):
            key = _key(game, hall, period, scored)
            theirs = places[row.player_id, hall.key, period]
            if new := _folded(hall, theirs.get(key["entry"], key), scored):
                theirs[key["entry"]] = new
                for surplus in _surplus(hall, list(theirs.values())):
                    del theirs[surplus["entry"]]
    tx.delete(standings, game=game.name, **whose)
    if rows := [row for theirs in places.values() for row in theirs.values()]:
        tx.db.execute(standings.insert(), rows)
    tx.announcements.add(HALLS_CHANGED)


def _places(game: Game, scored: Scored) -> Iterator[tuple[Hall, int]]:
    if scored.play.slot_number > DAILY_NUMBER:
        for hall in game.halls:
            if scored.play.allotted or not hall.allotted_only:
                yield hall, ALL_TIME
                if hall.seasonal:
                    yield hall, scored.season
    elif scored.play.slot_number == DAILY_NUMBER and game.daily:
        yield game.daily, halls.daily_period(scored.play.slot_day)
        if game.daily.standing(game.daily.tally({}, scored.result)):
            yield STREAK, ALL_TIME


def _key(game: Game, hall: Hall, period: int, scored: Scored) -> Row:
    entry = scored.play.id if hall.row_per_play else 0
    return dict(zip(_KEY, (scored.play.player_id, game.name, period, hall.key, entry), strict=True))


def _folded(hall: Hall, old: Row, scored: Scored) -> Row | None:
    """The row after this result, or None if it stays as it is. A new row is just its key."""
    before = msgspec.json.encode(old.get("tally", {}))
    tally = hall.tally(msgspec.json.decode(before), scored.result)
    if msgspec.json.encode(tally) == before:
        return None
    standing = hall.standing(tally)
    merit, tie = (halls.merit(hall, standing.value), standing.tie) if standing else (None, 0)
    if merit is None and hall.row_per_play:
        return None
    new = old | {"tally": tally, "merit": merit, "tie": tie}
    if (merit, tie) != (old.get("merit"), old.get("tie")):
        new |= {"result_id": scored.id, "at": scored.at, "play_id": scored.play.id}
        new["label"] = scored.result.label
    return new


def _trim(tx: Transaction, hall: Hall, key: Row) -> None:
    theirs = [row._asdict() for row in tx.all(_ENTRIES, **key)]
    for row in _surplus(hall, theirs):
        tx.delete(standings, **{name: row[name] for name in _KEY})


def _surplus(hall: Hall, theirs: list[Row]) -> list[Row]:
    """A player keeps as many rows as could fill the hall, so none depends on another player's."""
    return sorted(theirs, key=_STANDING)[hall.size :]


def _beats(hall: Hall, row: Row, entry: Entry) -> bool:
    theirs = (halls.merit(hall, entry.standing.value), entry.standing.tie)
    return (row["merit"], row["tie"]) < theirs


def _makes_the_hall(tx: Transaction, hall: Hall, old: Row | None, new: Row) -> bool:
    """Whether the row was or will be in sight. Most are not, and need no more work."""
    last = halls.last_place(tx, new["game"], hall, new["period"])
    placed = (row for row in (old, new) if row and row["merit"] is not None)
    return last is None or any(_STANDING(row) <= last for row in placed)


def _tell_the_overtaken(
    tx: Transaction, game: Game, hall: Hall, before: list[Entry], row: Row
) -> None:
    """Only whoever held the place that was taken: those below merely slip."""
    player, topic = row["player_id"], f"{game.name} {hall.key}"
    # A standing can fall, and then still beats those who were behind it already.
    ahead = takewhile(lambda entry: hall.row_per_play or entry.player != player, before)
    loser = next((entry for entry in ahead if _beats(hall, row, entry)), None)
    if loser and loser.player != player:
        text = f"took your #{loser.rank} place in {game.title}: {hall.title}."
        news.notify(tx, loser.player, topic, text, about=player)


def _post_record(tx: Transaction, game: Game, hall: Hall, before: list[Entry], row: Row) -> bool:
    if not (hall.single_play or hall.row_per_play) or not before:
        return False
    if not _beats(hall, row, before[0]):
        return False
    leader = halls.top(tx, game, hall, ALL_TIME, 1)[0]
    text = f"set a {game.title} record: {hall.title}, {leader.shown}"
    news.post(tx, row["player_id"], text, row["play_id"])
    return True
