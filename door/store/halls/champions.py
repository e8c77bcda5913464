"""Each season's champions. One who has been named stands until a play of theirs is struck."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import select

from door.catalog import with_descent
from door.descent.game import DESCENT
from door.store.db import schema
from door.store.db.transaction import Transaction
from door.store.halls import halls, seasons
from door.store.halls.halls import Entry
from door.store.halls.seasons import Season

_named = schema.champions


class Champion(Struct, frozen=True):
    season: Season
    game: str
    entry: Entry


def of_seasons(tx: Transaction, past: list[Season]) -> list[Champion]:
    """Who led each game's first hall when each of these seasons ended."""
    return [champion for champion, _ in _found(tx, past)]


def name(tx: Transaction, past: list[Season]) -> None:
    """Before anything that could change these seasons' halls."""
    for champion, is_named in _found(tx, past):
        player = champion.entry.player
        if not is_named and not tx.get(schema.jobs, player_id=player):  # or their lead is in doubt
            tx.put(
                _named, {"season_id": champion.season.id, "game": champion.game}, player_id=player
            )


def name_if_over(tx: Transaction, season_id: int) -> None:
    if (row := tx.get(schema.seasons, id=season_id)) and (season := Season(*row)).is_over(tx.today):
        name(tx, [season])


def unname(tx: Transaction, play_id: int) -> None:
    """The titles that this play may have helped to win go to whoever leads without it."""
    play = tx.get(schema.plays, id=play_id)
    scored_in = tx.values(select(schema.results.c.season_id).filter_by(play_id=play_id))
    games = [play.game, *[DESCENT.name] * bool(play.lanterns)]
    helped = (_named.c.season_id.in_({play.season_id, *scored_in}), _named.c.game.in_(games))
    tx.delete(_named, *helped, player_id=play.player_id)


def forget_early(tx: Transaction) -> None:
    """Those that a wrong clock named before their season was over."""
    tx.delete(_named, _named.c.season_id.not_in([each.id for each in seasons.finished(tx)]))


def _found(tx: Transaction, past: list[Season]) -> Iterator[tuple[Champion, bool]]:
    """Each with whether they have been named."""
    query = select(_named).where(_named.c.season_id.in_([season.id for season in past]))
    named = {(row.season_id, row.game): row.player_id for row in tx.all(query)} if past else {}
    games = [game for game in with_descent(tx.games).values() if game.halls]
    for season in past:
        for game in (each for each in games if each.halls[0].seasonal):
            hall, player = game.halls[0], named.get((season.id, game.name))
            entry = next(iter(halls.top(tx, game, hall, season.id, 1)), None)
            if entry and player and entry.player != player:
                entry = halls.own(tx, game, hall, season.id, player) or entry
            if entry:
                yield Champion(season, game.name, replace(entry, rank=1)), entry.player == player
