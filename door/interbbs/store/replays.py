"""The replays of plays in the halls of all boards, which are made from their journals."""

from datetime import date

from msgspec.structs import replace

from door.base.errors import Refused
from door.base.names import with_board
from door.base.reasons import Reason
from door.interbbs import journals
from door.interbbs.core import items
from door.interbbs.store import copies, logs
from door.interbbs.store.halls import Place
from door.store.db import interbbs_schema as tables
from door.store.db.transaction import Transaction
from door.store.descent import rooms
from door.store.players import players
from door.store.plays import secrecy
from door.store.plays.replays import Replay


def has_replay(tx: Transaction, place: Place) -> bool:
    item = _item_of(tx, place)
    return item is not None and not _is_hidden(tx, place, item)


def load(tx: Transaction, place: Place, viewer: int) -> Replay:
    if (item := _item_of(tx, place)) is None:
        raise Refused(Reason.NO_REPLAY)
    if _is_hidden(tx, place, item):
        raise Refused(Reason.OPEN_ELSEWHERE)
    played, setup = item.played, None
    if isinstance(item, items.RoomTry) and (room := rooms.load(tx, _room_of(item))):
        setup = room.setup
    # The replay shows the player's present name, which has been made safe, and not the journal's.
    start = replace(journals.start_in(played.start), name=place.name)
    return Replay(
        play=0,
        game=played.game,
        name=with_board(place.name, place.tag),
        began_at=played.at,
        ended_on=date.fromordinal(played.day),
        chunks=[],
        journal=journals.journal_of(replace(played, start=journals.start_as_sent(start)), setup),
        result=played.result,
        lanterns=None,
        struck=False,
        at_table=False,
        opponents=[],
        names_now={},
        progress=players.progress_in(tx, viewer, played.game),
        viewer=viewer,
        is_own=False,
    )


def _item_of(tx: Transaction, place: Place) -> items.RoomTry | items.Best | None:
    """Find the item behind a place, if it is still kept and this board can play it again."""
    if place.play is None or not (kept := logs.items_in(tx, place.play.board, place.play.number)):
        return None
    item = items.decode(kept[place.play.place])
    assert isinstance(item, items.RoomTry | items.Best)
    if item.played.rules != tx.games[item.played.game].rules_version:
        return None
    if isinstance(item, items.RoomTry):
        room = rooms.load(tx, _room_of(item))
        return item if room and journals.digest_of_setup(room.setup) == item.deal else None
    return item


def _room_of(item: items.RoomTry) -> rooms.RoomKey:
    return rooms.RoomKey(item.day, item.make_up, item.played.game)


def _is_hidden(tx: Transaction, place: Place, item: items.RoomTry | items.Best) -> bool:
    if isinstance(item, items.RoomTry):
        return bool(secrecy.takers(tx, secrecy.DaysDeal(item.played.game, item.day, item.make_up)))
    left = tx.get(tables.copies, player_id=place.player, play=item.played.key)
    end_day = max(copies.shown_from(item.played), left.end_day if left else 0)
    return bool(secrecy.takers(tx, secrecy.AfarDeal(end_day, left and left.challenge_id)))
