"""Who may speak and who is heard: mutes, the sysop's silence, and refusing pages."""

from typing import Any

from sqlalchemy import exists, select

from door.base.errors import Refused
from door.base.reasons import Reason
from door.store.db.schema import mutes, players, voices
from door.store.db.transaction import Transaction
from door.store.nodes import signals
from door.store.players.players import Player

MOST_MUTED = 200


def is_muted(author: Any, listener: Any) -> Any:
    """A query's condition that the listener has muted the author. Each is a column or a value."""
    return exists().where(mutes.c.player_id == listener, mutes.c.muted_id == author)


def has_muted(tx: Transaction, listener: int, author: int) -> bool:
    return tx.get(mutes, player_id=listener, muted_id=author) is not None


def set_muted(tx: Transaction, listener: int, author: int, muted: bool) -> None:
    if listener == author:
        raise Refused(Reason.MUTING_ONESELF)
    tx.delete(mutes, player_id=listener, muted_id=author)
    if muted and tx.get(players, id=author):
        if len(muted_by(tx, listener)) >= MOST_MUTED:
            raise Refused(Reason.TOO_MANY_MUTED, count=MOST_MUTED)
        tx.insert(mutes, player_id=listener, muted_id=author)
        signals.send_to_player(tx, listener, signals.TALK_HIDDEN)


def muted_by(tx: Transaction, listener: int) -> list[Player]:
    query = select(players).join(mutes, mutes.c.muted_id == players.c.id)
    rows = tx.all(query.where(mutes.c.player_id == listener).order_by(players.c.name))
    return [Player(*row) for row in rows]


def is_silenced(tx: Transaction, player: int) -> bool:
    return tx.get(voices, player_id=player, silenced=True) is not None


def set_silenced(tx: Transaction, player: int, silenced: bool) -> None:
    tx.put(voices, {"player_id": player}, silenced=silenced)
    signals.send(tx, None, signals.TALK_HIDDEN)


def everyone_silenced(tx: Transaction) -> list[Player]:
    query = select(players).join(voices).where(voices.c.silenced).order_by(players.c.name)
    return [Player(*row) for row in tx.all(query)]


def refuses_pages(tx: Transaction, player: int) -> bool:
    return tx.get(voices, player_id=player, refuses_pages=True) is not None


def set_refusing_pages(tx: Transaction, player: int, refusing: bool) -> None:
    tx.put(voices, {"player_id": player}, refuses_pages=refusing)


def hand_over(tx: Transaction, giver: int, taker: int) -> None:
    """In a merge, the kept player takes on the other's silence and mutes."""
    if is_silenced(tx, giver):
        set_silenced(tx, taker, True)
    if refuses_pages(tx, giver):
        set_refusing_pages(tx, taker, True)
    theirs = select(mutes).where((mutes.c.player_id == giver) | (mutes.c.muted_id == giver))
    for pair in tx.all(theirs):
        listener, author = (taker if each == giver else each for each in pair)
        if listener != author and not has_muted(tx, listener, author):
            tx.insert(mutes, player_id=listener, muted_id=author)
