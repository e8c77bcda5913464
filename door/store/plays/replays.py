"""The recordings of plays, and who may see them."""

from typing import Any

from msgspec import Struct
from sqlalchemy import exists, select

from door.base.errors import Refused
from door.base.names import with_board
from door.kit import Progress
from door.store.db.schema import plays, recordings, standings
from door.store.db.transaction import Transaction
from door.store.halls import halls
from door.store.players import players
from door.store.plays import seals
from door.store.plays.plays import LAST_RESULT

_RECENT_PLAYS = 200  # or a veteran whose replays are pruned would have their whole past searched


class Replay(Struct, frozen=True):
    game: str
    name: str
    began_at: int
    chunks: list[bytes]
    progress: Progress  # the viewer's, which decides the spoilers that they may see


class Recent(Struct, frozen=True):
    play: int
    began_at: int
    outcome: str


def add_chunk(tx: Transaction, play: int, chunk: bytes) -> None:
    if tx.get(plays, id=play):  # it may have been given back
        tx.insert(recordings, play_id=play, chunk=chunk)


def load(tx: Transaction, play_id: int, viewer: int | None) -> Replay:
    play = tx.get(plays, id=play_id)
    query = select(recordings.c.chunk).filter_by(play_id=play_id).order_by(recordings.c.id)
    if play is None or not (chunks := list(tx.values(query))):
        raise Refused("There is no replay of that game.")
    seals.check_open(tx, play, viewer)
    progress = {} if viewer is None else players.progress_in(tx, viewer, play.game)
    player = players.get(tx, play.player_id)
    name = player.full_name if viewer is None else with_board(player.name, tx.tag(player.board))
    return Replay(play.game, name, play.began_at, chunks, progress)


def load_for_strangers(tx: Transaction, play_id: int) -> Replay:
    """Of a player who forbids watching, only what a hall shows."""
    replay, play = load(tx, play_id, None), tx.get(plays, id=play_id)
    if not players.get(tx, play.player_id).watchable and not _is_in_a_hall(tx, play):
        raise Refused("That player keeps their games to themselves.")
    return replay


def recent(tx: Transaction, player: int, game: str, limit: int) -> list[Recent]:
    """A player's finished plays that still have a recording, the newest first."""
    theirs = select(plays.c.id).filter_by(player_id=player, game=game).order_by(plays.c.id.desc())
    oldest = tx.value(theirs.offset(_RECENT_PLAYS - 1).limit(1)) or 0
    rows = tx.all(
        select(plays.c.id, plays.c.began_at, LAST_RESULT)
        .filter_by(player_id=player, game=game)
        .where(plays.c.id >= oldest)
        .where(plays.c.ended_at.is_not(None), exists().where(recordings.c.play_id == plays.c.id))
        .order_by(plays.c.id.desc())
        .limit(limit)
    )
    return [Recent(play, at, (result or {}).get("outcome", "")) for play, at, result in rows]


def _is_in_a_hall(tx: Transaction, play: Any) -> bool:
    if (game := tx.games.get(play.game)) is None:
        return False
    by_key = {hall.key: hall for hall in halls.every_hall(game)}
    places = select(standings.c.hall, standings.c.period).filter_by(
        player_id=play.player_id, game=play.game, play_id=play.id
    )
    return any(
        entry.play == play.id
        for key, period in tx.all(places)
        if key in by_key
        for entry in halls.top(tx, game, by_key[key], period)
    )
