"""What this board has to tell the others.

It is found by comparing the board's own tables with what has been told. So nothing else in the door
need report to the league, and a restored board simply tells it again.
"""

from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import count
from typing import Any

from sqlalchemy import exists, select

from door import RELEASE
from door.base.clock import DAY, SECOND
from door.base.names import name_key, with_board
from door.interbbs.core import items
from door.interbbs.core.packets import digest
from door.interbbs.store import boards, halls, logs, membership, people
from door.interbbs.store.copies import LINE_LIFE
from door.interbbs.store.people import TOLD_PLAYER
from door.interbbs.store.places import Source
from door.store.db import interbbs_schema as tables
from door.store.db import schema
from door.store.db.interbbs_schema import told
from door.store.db.transaction import Transaction
from door.store.halls.halls import ALL_TIME
from door.store.talk import hearing, voices

REPEAT_EVERY = 30 * DAY  # well within the time for which entries are kept

_players, _remarks = schema.players, schema.remarks
_TRAVELLERS = select(_players).where(_players.c.travels, ~_players.c.guest, ~_players.c.afar)
_TOLD_PLAYERS = select(told).filter_by(kind=TOLD_PLAYER)
_STANDING = select(told.c.id, told.c.key).where(told.c.key.is_not(None))
_TAKEN_BACK = (
    _STANDING.join(schema.plays, schema.plays.c.id == told.c.play_id).where(schema.plays.c.struck),
    _STANDING.join(_remarks, _remarks.c.id == told.c.remark_id).where(_remarks.c.removed),
    _STANDING.join(schema.challenges, schema.challenges.c.id == told.c.challenge_id).where(
        schema.challenges.c.end_day < told.c.day
    ),
)


def to_repeat(tx: Transaction) -> list[items.Item] | None:
    """Give all that still stands if it is time to say it again, and otherwise None.

    It is apart from `tell_all_but_plays` so that the search runs in a read, which holds up nobody.
    """
    if 0 <= tx.running - membership.get(tx).repeated_at < REPEAT_EVERY:
        return None
    return list(_all_that_stands(tx))


def tell_all_but_plays(tx: Transaction, repeated: list[items.Item] | None) -> None:
    said = [*_of_the_board(tx), *_of_players(tx), *_taken_back(tx), *_lines(tx)]
    if repeated is not None:
        membership.change(tx, repeated_at=tx.running)
        said = [*repeated, *said]
    logs.append(tx, said)


def description(tx: Transaction, has_left: bool = False) -> items.Member:
    us, name = membership.get(tx), tx.settings.board.name
    return items.Member(us.tag, name, RELEASE, _winter_offset(tx), us.joined_at, has_left)


def keys_of_travellers(tx: Transaction) -> dict[int, bytes]:
    """Give the league's key for each of our players whose results travel, by their id."""
    return {row.player_id: row.key for row in tx.all(_TOLD_PLAYERS) if row.player_id}


def _winter_offset(tx: Transaction) -> int:
    """The board's least offset from UTC in a year, in minutes.

    With the summer's offset, a day would seem to end too early once the clocks had gone back.
    """
    moments = (
        datetime.fromtimestamp((tx.now + days * DAY) // SECOND, UTC) for days in (0, 120, 240)
    )
    offsets = [moment.astimezone(tx.settings.zone).utcoffset() for moment in moments]
    least = min(int(offset.total_seconds()) // 60 if offset else 0 for offset in offsets)
    return max(membership.FURTHEST_WEST, min(least, 14 * 60))


def _of_the_board(tx: Transaction) -> Iterator[items.Item]:
    """Yield this board's description, if it has changed or has not been sent for a day."""
    row, now = boards.own(tx), description(tx)
    has_changed = (row.tag, row.release, row.offset) != (now.tag, now.release, now.offset)
    if has_changed or not 0 <= tx.running - membership.get(tx).announced_at < DAY:
        membership.change(tx, announced_at=tx.running)
        yield now


def _of_players(tx: Transaction) -> Iterator[items.Item]:
    """Yield the players who have begun to travel, changed their names or stopped travelling."""
    us, travellers = boards.own(tx).id, {row.id: row for row in tx.all(_TRAVELLERS)}
    for row in tx.all(_TOLD_PLAYERS):
        player = travellers.pop(row.player_id, None)
        if player is None:
            tx.delete(told, player=row.key)
            yield items.Withdrawn(row.key)
        elif people.is_withdrawn(tx, us, row.key):
            # They left after the backup from which this board was restored. Ask them again.
            tx.delete(told, player=row.key)
            tx.update(_players, {"id": player.id}, travels=None)
        elif (known := people.find(tx, us, row.key)) is None or known.name != player.name:
            yield items.Player(row.key, player.name)
    for player in travellers.values():
        key = _new_key(tx, us, player)
        tx.insert(told, kind=TOLD_PLAYER, player=key, key=key, player_id=player.id, day=tx.today)
        yield items.Player(key, player.name)


def _new_key(tx: Transaction, us: int, player: Any) -> bytes:
    """Make a player's key from their name, so that it comes out the same after a restore."""
    name, secret = name_key(with_board(player.name, player.board)), membership.get(tx).private_key
    keys = (digest("player", secret, name, number) for number in count())
    return next(
        key
        for key in keys
        if not (people.is_withdrawn(tx, us, key) or tx.get(told, kind=TOLD_PLAYER, key=key))
    )


def _taken_back(tx: Transaction) -> Iterator[items.Item]:
    """Yield a withdrawal for each struck play, removed line and challenge that was ended early."""
    for query in _TAKEN_BACK:
        for row in tx.all(query):
            tx.db.execute(told.update().filter_by(id=row.id).values(key=None))
            yield items.Withdrawn(row.key)


def _lines(tx: Transaction) -> Iterator[items.Item]:
    if not tx.settings.interbbs.wall:
        return
    travellers = keys_of_travellers(tx)
    untold = (
        select(_remarks)
        .filter_by(kind=hearing.WALL, removed=False)
        .where(
            _remarks.c.player_id.in_(select(told.c.player_id)),
            _remarks.c.running > tx.running - LINE_LIFE,
        )
        .where(~exists().where(told.c.remark_id == _remarks.c.id))
        .order_by(_remarks.c.id)
    )
    for remark in tx.all(untold):
        if may_be_heard(tx, remark.player_id):
            player = travellers[remark.player_id]
            line = items.Line(player, remark.at, remark.text)
            tx.insert(
                told, kind="line", player=player, key=line.key, remark_id=remark.id, day=tx.today
            )
            yield line


def may_be_heard(tx: Transaction, player: int) -> bool:
    return not (voices.is_silenced(tx, player) or tx.get(_players, id=player).banned)


def _all_that_stands(tx: Transaction) -> Iterator[items.Item]:
    """Yield what a board needs if it joins after the entries that said it have been pruned."""
    us = boards.own(tx).id
    for row in tx.all(select(tables.withdrawn).filter_by(board_id=us)):
        yield items.Withdrawn(row.key)
    if membership.get(tx).is_founder:
        for board in boards.every(tx):
            if board.state == boards.PUT_OUT:
                yield items.PutOut(board.key)
    for row in tx.all(select(tables.players).filter_by(board_id=us)):
        yield items.Player(row.key, row.name)
    for source in _bests_that_stand(tx, us):
        if kept := logs.items_in(tx, us, source.number):
            yield items.decode(kept[source.place])


def _bests_that_stand(tx: Transaction, us: int) -> set[Source]:
    """Find each of our players' best in each all-time hall, and any other of ours on show."""
    ours = tx.values(select(tables.players.c.id).filter_by(board_id=us))
    found: list[halls.Place | None] = []
    for game in tx.games.values():
        for hall in halls.halls_of(tx, game):
            if hall.periods[-1].key == ALL_TIME:
                found += halls.top(tx, hall, ALL_TIME)
                found += (halls.best_of(tx, hall, ALL_TIME, player) for player in ours)
    return {each.play for each in found if each and each.play and each.play.board == us}
