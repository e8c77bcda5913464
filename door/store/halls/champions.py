"""Each season's champions, and the title that goes with the Descent's.

A champion who has been recorded stands until a play of theirs is struck, they are deleted, or a
game that was begun in the season ends after it and passes them.
"""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import bindparam, exists, select

from door.catalog import with_descent
from door.descent.awards import CHAMPION
from door.descent.game import DESCENT
from door.kit import Game
from door.store.db import schema
from door.store.db.transaction import Transaction
from door.store.descent import awards
from door.store.halls import halls, seasons
from door.store.halls.halls import Entry
from door.store.halls.seasons import Season

_SEASONS_AT_ONCE = 10

_named = schema.champions
_PLACED = select(schema.standings.c.player_id).where(
    schema.standings.c.game == bindparam("game"),
    schema.standings.c.hall == bindparam("hall"),
    schema.standings.c.period == schema.seasons.c.id,
    schema.standings.c.merit.is_not(None),
)
_HOLDER = select(_named.c.player_id).filter_by(
    season_id=schema.seasons.c.id, game=bindparam("game")
)
_HOLDER_PLACED = _PLACED.where(
    schema.standings.c.player_id == _HOLDER.correlate(schema.seasons).scalar_subquery()
)
_VACANT = select(schema.seasons.c.id).where(exists(_PLACED), ~exists(_HOLDER_PLACED))


class Champion(Struct, frozen=True):
    season: Season
    game: str
    entry: Entry


def of_seasons(tx: Transaction, past: list[Season]) -> list[Champion]:
    """Who led each game's first hall when each of these seasons ended."""
    return [champion for champion, _ in _found(tx, past)]


def name(tx: Transaction, past: list[Season]) -> bool:
    """Record these seasons' champions, and say whether any is new.

    Call it before any change to those seasons' halls.
    """
    is_any_new = False
    for champion, is_named in _found(tx, past):
        player = champion.entry.player
        if not is_named and not tx.get(schema.jobs, player_id=player):  # or their lead is in doubt
            _crown(tx, champion.season.id, champion.game, player)
            is_any_new = True
    return is_any_new


def name_if_over(tx: Transaction, season_id: int) -> None:
    if season := _if_over(tx, season_id):
        name(tx, [season])


def fill_vacancies(tx: Transaction) -> None:
    """After a strike or a deletion, once the halls have been worked out again."""
    while fill_some_vacancies(tx):
        pass


def fill_some_vacancies(tx: Transaction) -> bool:
    """One batch of `fill_vacancies`. Says whether any may be left."""
    vacant: set[int] = set()
    for game in _with_champions(tx):
        vacant.update(tx.values(_VACANT, game=game.name, hall=game.halls[0].key))
    filled = 0
    for season in seasons.finished(tx):
        if season.id in vacant and name(tx, [season]):
            filled += 1
        if filled == _SEASONS_AT_ONCE:
            return True
    return False


def count_late_result(tx: Transaction, play: Any, season_id: int) -> None:
    """A game that was begun before a season's last midnight can still win that season."""
    if _if_over(tx, season_id) is None:
        return
    for game in filter(None, (tx.games.get(play.game), DESCENT)):
        leaders = halls.top(tx, game, game.halls[0], season_id, 1) if game.halls else []
        if leaders and leaders[0].player == play.player_id and leaders[0].at == tx.now:
            _crown(tx, season_id, game.name, play.player_id)


def vacate_for_play(tx: Transaction, play_id: int) -> None:
    """Vacate the titles that this play may have helped to win."""
    play = tx.get(schema.plays, id=play_id)
    scored_in = tx.values(select(schema.results.c.season_id).filter_by(play_id=play_id))
    games = [play.game, DESCENT.name] if play.lanterns else [play.game]
    helped = (_named.c.season_id.in_({play.season_id, *scored_in}), _named.c.game.in_(games))
    _vacate(tx, *helped, _named.c.player_id == play.player_id)


def forget_early(tx: Transaction) -> None:
    """Take back the titles that a wrong clock gave out before their season was over."""
    _vacate(tx, _named.c.season_id.not_in([each.id for each in seasons.finished(tx)]))


def news_topic(game: str, season_id: int) -> str:
    return f"champion {game} {season_id}"


def _with_champions(tx: Transaction) -> list[Game]:
    games = with_descent(tx.games).values()
    return [game for game in games if game.halls and game.halls[0].seasonal]


def _if_over(tx: Transaction, season_id: int) -> Season | None:
    season = seasons.get(tx, season_id)
    return season if season and season.is_over(tx.today) else None


def _crown(tx: Transaction, season_id: int, game: str, player: int) -> None:
    key = {"season_id": season_id, "game": game}
    _vacate(
        tx, _named.c.season_id == season_id, _named.c.game == game, _named.c.player_id != player
    )
    tx.put(_named, key, player_id=player)
    tx.update(schema.feed, {"topic": news_topic(game, season_id)}, player_id=player)
    if game == DESCENT.name:
        awards.give(tx, player, [CHAMPION], None)


def _vacate(tx: Transaction, *conditions: Any) -> None:
    holders = tx.values(select(_named.c.player_id).where(*conditions).filter_by(game=DESCENT.name))
    tx.delete(_named, *conditions)
    for player in holders:
        if tx.get(_named, game=DESCENT.name, player_id=player) is None:
            tx.delete(schema.awards, player_id=player, key=CHAMPION.key)


def _found(tx: Transaction, past: list[Season]) -> Iterator[tuple[Champion, bool]]:
    """Each season's champions, and for each whether the title has been recorded yet."""
    query = select(_named).where(_named.c.season_id.in_([season.id for season in past]))
    named = {(row.season_id, row.game): row.player_id for row in tx.all(query)} if past else {}
    games = _with_champions(tx)
    for season in past:
        for game in games:
            hall, player = game.halls[0], named.get((season.id, game.name))
            entry = next(iter(halls.top(tx, game, hall, season.id, 1)), None)
            if entry and player and entry.player != player:
                entry = halls.own(tx, game, hall, season.id, player) or entry
            if entry:
                yield Champion(season, game.name, replace(entry, rank=1)), entry.player == player
