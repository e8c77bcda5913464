"""Every member's players.

Another board's player has a stand-in among this board's own, marked `afar`, with no way to log in.
So challenges, running scores, the wall and mutes treat them as they treat anyone.
"""

from typing import Any

from sqlalchemy import select

from door.base.names import clean_name, with_board
from door.interbbs.core.items import Player
from door.interbbs.store import membership, places
from door.store.db import interbbs_schema as tables
from door.store.db import schema
from door.store.db.transaction import HALLS_CHANGED, Transaction
from door.store.nodes import signals
from door.store.players import deleting

TOLD_PLAYER = "player"  # the kind of their row in `told`


def find(tx: Transaction, board: int, key: bytes) -> Any:
    return tx.get(tables.players, board_id=board, key=key)


def of_local(tx: Transaction, player: int) -> Any:
    """Give the league's row for one of this board's own players, if their results travel."""
    told = tx.get(tables.told, player_id=player)
    us = tx.get(tables.boards, key=membership.get(tx).public_key)
    return told and find(tx, us.id, told.player)


def local_id(tx: Transaction, key: bytes) -> int | None:
    """Give the id of this board's player who has this key in the league."""
    told = tx.get(tables.told, kind=TOLD_PLAYER, key=key)
    return told.player_id if told else None


def is_withdrawn(tx: Transaction, board: int, key: bytes) -> bool:
    return tx.get(tables.withdrawn, board_id=board, key=key) is not None


def name(tx: Transaction, board: Any, item: Player, number: int, is_own: bool) -> None:
    """Add or rename a player as entry `number` says, unless a later entry has named them."""
    known, shown = find(tx, board.id, item.key), clean_name(item.name) or "Caller"
    if known and known.number > number:
        return
    full_name = with_board(shown, tx.get(tables.boards, id=board.id).shown_tag)
    stand_in = known.stand_in if known else None
    if stand_in:
        tx.update(schema.players, {"id": stand_in}, name=full_name)
    elif not is_own:
        stand_in = tx.insert(
            schema.players, name=full_name, board="", first_day=tx.today, afar=True
        )
    key = {"board_id": board.id, "key": item.key}
    tx.put(tables.players, key, name=shown, number=number, stand_in=stand_in)
    if known and known.name != shown:
        tx.announcements.add(HALLS_CHANGED)


def retag(tx: Transaction, board: int, tag: str) -> None:
    """Rename a board's stand-ins, whose names end with its tag."""
    for player in tx.all(select(tables.players).filter_by(board_id=board)):
        if player.stand_in:
            tx.update(schema.players, {"id": player.stand_in}, name=with_board(player.name, tag))


def remove(tx: Transaction, player: Any) -> None:
    """Remove a player from the league, with their places, challenges and lines."""
    days = places.days_of(tx, player.id)
    tx.delete(tables.players, id=player.id)
    for day in days:
        places.score_day(tx, player.board_id, day)
    if player.stand_in:
        deleting.delete(tx, player.stand_in)
        signals.send(tx, None, signals.TALK_HIDDEN)
    tx.announcements.add(HALLS_CHANGED)
