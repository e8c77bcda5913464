"""Two players become one, by the sysop's hand or with a one-time code."""

import secrets

from sqlalchemy import select

from door.base.clock import MINUTE
from door.base.errors import Refused
from door.base.reasons import Reason
from door.catalog import with_descent
from door.store.db import batches, schema
from door.store.db.schema import grants, jobs, link_codes, progress
from door.store.db.transaction import Transaction
from door.store.descent import awards
from door.store.halls import champions, linked_pasts, rebuilding, seasons
from door.store.jobs import queue
from door.store.nodes import signals
from door.store.players import deleting, guests, players, sysops
from door.store.players.players import Player
from door.store.plays import allotments, transfers
from door.store.rivals import challenges, rivalries
from door.store.talk import voices

CODE_MINUTES = 15
_CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # none that is mistaken for another
_MOVED = (
    schema.journals,
    schema.seats,
    schema.calls,
    schema.feedback,
    schema.feed,
    schema.remarks,
    schema.shown_names,
)


def make_code(tx: Transaction, player: int) -> str:
    guests.check_not_guest(tx, player)
    code = "".join(secrets.choice(_CODE_LETTERS) for _ in range(10))
    tx.delete(link_codes, player_id=player)
    tx.insert(
        link_codes, code=code, player_id=player, expires_at=tx.running + CODE_MINUTES * MINUTE
    )
    return f"{code[:5]}-{code[5:]}"


def owner_of(tx: Transaction, code: str, asker: int) -> Player:
    guests.check_not_guest(tx, asker)
    row = tx.get(link_codes, code="".join(filter(str.isalnum, code.upper())))
    if row is None or row.expires_at < tx.running:
        raise Refused(Reason.WRONG_LINK_CODE)
    if row.player_id == asker:
        raise Refused(Reason.OWN_LINK_CODE)
    return players.get(tx, row.player_id)


def redeem(tx: Transaction, code: str, player: int) -> Player:
    """Make `player` part of the code's owner."""
    owner = owner_of(tx, code, player)
    tx.delete(link_codes, player_id=owner.id)
    return merge(tx, player, owner.id)


def merge(tx: Transaction, absorbed: int, kept: int) -> Player:
    """The two are one player at once. If they have a long past, a job brings it together.

    Each way in keeps the rights, the password and the SSH keys that it had.
    """
    if absorbed == kept:
        raise Refused("those two are the same player")
    sysops.tie_new_entries(tx)
    one, other = players.get(tx, kept), players.get(tx, absorbed)
    signals.send_to_player(tx, absorbed, signals.RELOAD)
    champions.name(tx, seasons.finished(tx, 1))
    linked_pasts.note_link(tx, absorbed, kept)
    for table in (schema.identities, schema.nodes, schema.champions):
        tx.update(table, {"player_id": absorbed}, player_id=kept)
    for state in ("held", "waiting"):
        tx.update(schema.journals, {"player_id": absorbed, "state": state}, player_id=kept)
    tx.delete(link_codes, player_id=absorbed)
    tx.update(jobs, {"into_id": absorbed}, into_id=kept)
    transfers.transfer_recent(tx, absorbed, kept)
    _merge_progress(tx, absorbed, kept)
    awards.hand_over(tx, absorbed, kept)
    challenges.hand_over(tx, absorbed, kept)
    voices.hand_over(tx, absorbed, kept)
    batches.update_some(tx, schema.remarks, schema.remarks.c.to_id == absorbed, to_id=kept)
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
        travels=False if other.travels is False else one.travels,
    )
    tx.update(schema.players, {"id": absorbed}, name=one.name, board=one.board)
    if move_more(tx, absorbed, kept):
        queue.add(tx, "merge", absorbed, into=kept)
    return players.get(tx, kept)


def move_more(tx: Transaction, absorbed: int, kept: int) -> bool:
    """Move one batch of the absorbed player's past, and say whether any is left."""
    has_more_rivals = rivalries.hand_over_some(tx, absorbed, kept)
    moved = (
        batches.update_some(tx, table, table.c.player_id == absorbed, player_id=kept)
        for table in _MOVED
    )
    if sum(moved) >= batches.ROWS or has_more_rivals or transfers.transfer_some(tx, absorbed, kept):
        return True
    tx.delete(jobs, player_id=absorbed)
    rebuilt = [rebuilding.rebuild_soon(tx, game, kept) for game in with_descent(tx.games).values()]
    # Their old standings fill the halls until the new ones are ready.
    if not all(rebuilt) or deleting.delete_more(tx, absorbed):
        queue.add(tx, "delete", absorbed)
    return False


def _merge_progress(tx: Transaction, absorbed: int, kept: int) -> None:
    games = with_descent(tx.games)
    for row in tx.all(select(progress).where(progress.c.player_id == absorbed)):
        ours, game = players.progress_in(tx, kept, row.game), games.get(row.game)
        if ours and game and game.merge_progress:
            players.save_progress(tx, kept, row.game, game.merge_progress(ours, row.document))
        elif not ours:
            players.save_progress(tx, kept, row.game, row.document)
