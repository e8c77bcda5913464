"""Copies other boards' challenges, their tries at ours and their lines into our own tables."""

from typing import Any

import msgspec
from sqlalchemy import select

from door.base.clock import DAY
from door.base.names import clean_text
from door.interbbs.core import items
from door.interbbs.core.items import SetAside
from door.interbbs.store import boards, membership, people
from door.interbbs.store.places import SECOND_TRY, Scored
from door.store import all_boards
from door.store.db import interbbs_schema as tables
from door.store.db import schema
from door.store.db.transaction import Transaction
from door.store.halls import folding
from door.store.plays import modes
from door.store.rivals import challenges, leaving, takes
from door.store.rivals.challenges import Run
from door.store.talk import hearing, saying

TOLD_CHALLENGE = "challenge"  # the kind of its row in `told`
LONGEST_OPEN = 31  # days
LINE_LIFE = 7 * DAY  # a line that arrives later than this is not put on the wall


def has_copy(tx: Transaction, player: Any, key: bytes) -> bool:
    return tx.get(tables.copies, player_id=player.id, key=key) is not None


def taker_here(tx: Transaction, item: items.Challenge) -> int | None:
    """Give the id of this board's player for whom the challenge was left, if there is one."""
    if item.to and item.to.board == membership.get(tx).public_key:
        return people.local_id(tx, item.to.key)
    return None


def is_for_us(tx: Transaction, board: int, item: items.Challenge) -> bool:
    """Whether anyone on this board could take the challenge."""
    if board == boards.own(tx).id or item.end_day <= tx.today:
        return False
    return item.to is None or taker_here(tx, item) is not None


def _has_been_on_show(tx: Transaction, player: Any, item: items.Challenge) -> bool:
    """Whether the challenge came so late that the replay of its play has already opened."""
    best = items.Best(item.player, item.played)
    is_in_a_hall = tx.get(tables.places, player_id=player.id, key=best.key) is not None
    return is_in_a_hall and shown_from(item.played) <= all_boards.earliest_day(tx)


def shown_from(played: items.Played) -> int:
    """The day on which a play's replay opens. Word of any challenge will have come by then."""
    return played.day + 2


def add_challenge(tx: Transaction, player: Any, item: items.Challenge, run: Run | None) -> bool:
    """Note another board's challenge. Says whether it is now on offer here.

    One with no `run` is not for us, and is noted only to keep the replay of its play shut.
    """
    if has_copy(tx, player, item.key):
        return False
    end_day, copy = min(item.end_day, item.played.day + LONGEST_OPEN), None
    if run and player.stand_in and not _has_been_on_show(tx, player, item):
        game, to = tx.games[item.played.game], taker_here(tx, item)
        copy = tx.insert(
            schema.challenges,
            player_id=player.stand_in,
            house="",
            to_id=to,
            game=game.name,
            rules_version=game.rules_version,
            day=item.played.day,
            end_day=end_day,
            at=min(item.played.at, tx.now),
            run=msgspec.to_builtins(run),
        )
        remark = _add_remark(tx, player, hearing.CHALLENGE, item.line, item.played.at, copy)
        if tx.settings.challenges.enabled:
            leaving.announce(tx, copy, game, remark)
    about = {"play": item.played.key, "end_day": end_day, "challenge_id": copy}
    tx.insert(tables.copies, player_id=player.id, key=item.key, **about)
    return copy is not None


def our_challenge(tx: Transaction, item: items.Take) -> Any:
    """Give the row of the challenge that was taken, if it is this board's and is still kept."""
    if item.challenge.board != membership.get(tx).public_key:
        return None
    told = tx.get(tables.told, kind=TOLD_CHALLENGE, key=item.challenge.key)
    return told and tx.get(schema.challenges, id=told.challenge_id, game=item.played.game)


def add_take(tx: Transaction, player: Any, item: items.Take, scored: Scored) -> bool:
    """Store a try at one of our challenges as a play by its stand-in. Says whether it is new."""
    challenge, taker = our_challenge(tx, item), player.stand_in
    if not (challenge and taker):
        return False
    if earlier := tx.get(schema.takes, challenge_id=challenge.id, player_id=taker):
        if tx.get(schema.plays, id=earlier.play_id).began_at == item.played.at:
            return False
        raise SetAside(SECOND_TRY)
    if challenge.to_id not in (None, taker):
        raise SetAside("is a try at a challenge that was left for another")
    game = tx.games[challenge.game]
    play = tx.insert(
        schema.plays,
        player_id=taker,
        game=game.name,
        slot_day=takes.SLOT_DAY,
        slot_number=takes.next_slot_number(tx, taker, game),
        allotted=False,
        season_id=folding.NO_SEASON,
        day=tx.today,
        began_at=item.played.at,
        ended_at=tx.now,
        mode=modes.AFAR,
        too_fast=scored.too_fast,
        challenge_id=challenge.id,
    )
    document = folding.as_stored(scored.result)
    tx.insert(
        schema.results, play_id=play, season_id=folding.NO_SEASON, at=tx.now, document=document
    )
    takes.begin(tx, taker, challenge.id, play)
    takes.settle(tx, tx.get(schema.plays, id=play), scored.result)
    return True


def add_line(tx: Transaction, player: Any, item: items.Line) -> None:
    """Put another board's line on the wall, within this board's own limits on writers."""
    if not (player.stand_in and tx.settings.interbbs.wall) or item.at < tx.now - LINE_LIFE:
        return
    if not has_copy(tx, player, item.key) and not saying.has_filled_the_wall(tx, player.stand_in):
        remark = _add_remark(tx, player, hearing.WALL, item.text, item.at)
        about = {"end_day": tx.today + LONGEST_OPEN, "remark_id": remark}
        tx.insert(tables.copies, player_id=player.id, key=item.key, **about)


def withdraw(tx: Transaction, board: int, key: bytes) -> None:
    theirs = select(tables.copies).join(tables.players).where(tables.players.c.board_id == board)
    for copy in tx.all(theirs.where(tables.copies.c.key == key)):
        if copy.remark_id and tx.get(schema.remarks, id=copy.remark_id, removed=False):
            saying.remove(tx, copy.remark_id)
        if copy.challenge_id:
            challenges.withdraw(tx, id=copy.challenge_id)


def _add_remark(
    tx: Transaction, player: Any, kind: str, text: str, at: int, subject: int | None = None
) -> int | None:
    if not (line := clean_text(text)[: saying.LINE_LIMIT]):
        return None
    when = {"at": min(at, tx.now), "running": tx.running}
    return tx.insert(
        schema.remarks, player_id=player.stand_in, kind=kind, subject=subject, text=line, **when
    )
