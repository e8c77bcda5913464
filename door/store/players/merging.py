"""Two players become one, by the sysop's hand or with a one-time code."""

import secrets
from collections import Counter
from itertools import groupby

from sqlalchemy import select

from door.base.clock import MINUTE
from door.base.errors import Refused
from door.store.db import schema
from door.store.db.schema import grants, link_codes, plays, progress
from door.store.db.transaction import Transaction
from door.store.halls import rebuilding
from door.store.nodes import nodes
from door.store.players import players
from door.store.players.players import Player
from door.store.plays import allotments
from door.store.plays.allotments import DAILY_NUMBER

CODE_MINUTES = 15
_CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # none that is mistaken for another
_MOVED = (schema.identities, schema.seats, schema.nodes, schema.calls, schema.feedback, schema.feed)


def make_code(tx: Transaction, player: int) -> str:
    code = "".join(secrets.choice(_CODE_LETTERS) for _ in range(10))
    tx.delete(link_codes, player_id=player)
    tx.insert(link_codes, code=code, player_id=player, expires_at=tx.now + CODE_MINUTES * MINUTE)
    return f"{code[:5]}-{code[5:]}"


def owner_of(tx: Transaction, code: str, asker: int) -> Player:
    row = tx.get(link_codes, code="".join(filter(str.isalnum, code.upper())))
    if row is None or row.expires_at < tx.now:
        raise Refused("That code is wrong, used or out of date.")
    if row.player_id == asker:
        raise Refused("That is your own code. Type it in when you come by the other way.")
    return players.get(tx, row.player_id)


def redeem(tx: Transaction, code: str, player: int) -> Player:
    """Make `player` part of the code's owner."""
    owner = owner_of(tx, code, player)
    tx.delete(link_codes, player_id=owner.id)
    return merge(tx, player, owner.id)


def merge(tx: Transaction, absorbed: int, kept: int) -> Player:
    if absorbed == kept:
        raise Refused("those two are the same player")
    one, other = players.get(tx, kept), players.get(tx, absorbed)
    nodes.signal_player(tx, absorbed, nodes.RELOAD)
    for table in _MOVED:
        tx.update(table, {"player_id": absorbed}, player_id=kept)
    _merge_plays(tx, absorbed, kept)
    _merge_progress(tx, absorbed, kept)
    for row in tx.all(select(grants).where(grants.c.player_id == absorbed)):
        allotments.grant(tx, kept, row.game, row.games)
    for row in tx.all(select(schema.notices).filter_by(player_id=absorbed, about_id=None)):
        key = {"player_id": kept, "topic": row.topic}
        tx.put(schema.notices, key, text=row.text, at=row.at)
    tx.update(
        schema.players,
        {"id": kept},
        first_day=min(one.first_day, other.first_day),
        last_call_at=max(one.last_call_at or 0, other.last_call_at or 0) or None,
        banned=one.banned or other.banned,
        watchable=one.watchable and other.watchable,
    )
    tx.delete(schema.players, id=absorbed)
    for game in tx.games.values():
        rebuilding.rebuild(tx, game, kept)
    return players.get(tx, kept)


def _merge_plays(tx: Transaction, absorbed: int, kept: int) -> None:
    """Share out each day's slots again, in the order played, so that totals gain no games."""
    rows = tx.all(
        select(plays)
        .where(plays.c.player_id.in_((absorbed, kept)))
        .order_by(plays.c.game, plays.c.slot_day, plays.c.id)
    )
    for (game, day), group in groupby(rows, lambda row: (row.game, row.slot_day)):
        of_day = list(group)
        if all(row.player_id == kept for row in of_day):
            continue
        ordinary = [row for row in of_day if row.slot_number > DAILY_NUMBER]
        per_day = allotments.rates_on(tx, game, [day]).get(day, 0) or len(ordinary)
        allotted = [row for row in ordinary if row.allotted]
        # The rate may have been lowered later that day, which takes nothing from either player.
        per_day = max([per_day, *Counter(row.player_id for row in allotted).values()])
        counted = [row.id for row in allotted[:per_day]]
        numbers = {row.id: number for number, row in enumerate(ordinary, 1)}
        # Only the first try at a daily stands.
        dailies = [row for row in of_day if row.id not in numbers]
        numbers |= {row.id: DAILY_NUMBER - later for later, row in enumerate(dailies)}
        for row in of_day:  # out of each other's way first
            tx.update(plays, {"id": row.id}, player_id=kept, slot_number=-(2**30) - row.id % 2**30)
        for play, number in numbers.items():
            tx.update(plays, {"id": play}, slot_number=number, allotted=play in counted)


def _merge_progress(tx: Transaction, absorbed: int, kept: int) -> None:
    for row in tx.all(select(progress).where(progress.c.player_id == absorbed)):
        ours, game = players.progress_in(tx, kept, row.game), tx.games.get(row.game)
        if ours and game and game.merge_progress:
            players.save_progress(tx, kept, row.game, game.merge_progress(ours, row.document))
        elif not ours:
            players.save_progress(tx, kept, row.game, row.document)
