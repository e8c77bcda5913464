"""This board's plays and challenges that the others have yet to be told of."""

from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec import Struct
from sqlalchemy import exists, select

from door import kit
from door.interbbs.core import items
from door.interbbs.journals import start_in
from door.interbbs.referee import OwnPlay, Ready
from door.interbbs.store import boards, logs, membership, people, places, telling
from door.interbbs.store.copies import TOLD_CHALLENGE
from door.store import all_boards
from door.store.db import interbbs_schema as tables
from door.store.db import schema
from door.store.db.interbbs_schema import told
from door.store.db.schema import challenges, plays
from door.store.db.transaction import Transaction
from door.store.halls import halls
from door.store.journals import journals
from door.store.journals.entries import CannotRebuild
from door.store.plays import modes
from door.store.plays.allotments import DAILY_NUMBER
from door.store.retention import JOURNAL_DAYS
from door.store.talk import hearing


class Untold(Struct, frozen=True):
    play: int
    challenge: int | None = None  # its id, if the play is to be sent as a challenge


def untold(tx: Transaction) -> list[Untold]:
    """List what has not been sent. Challenges go first, to keep their plays' replays shut."""
    left = select(challenges.c.play_id, challenges.c.id).where(
        challenges.c.end_day > tx.today,
        challenges.c.play_id.is_not(None),
        _is_traveller(challenges.c.player_id),
        ~exists().where(told.c.challenge_id == challenges.c.id),
    )
    ended = select(plays.c.id).where(
        plays.c.day >= tx.today - JOURNAL_DAYS,
        plays.c.ended_at.is_not(None),
        _is_traveller(plays.c.player_id),
        ~exists().where(told.c.play_id == plays.c.id),
    )
    return [
        *(Untold(*row) for row in tx.all(left.order_by(challenges.c.id))),
        *map(Untold, sorted(tx.values(ended))),
    ]


def _is_traveller(player: Any) -> Any:
    """As an `IN`, it would have SQLite go through every play that each traveller ever made."""
    return exists().where(told.c.player_id == player)


def to_make_ready(tx: Transaction, each: Untold) -> OwnPlay | None:
    """Load a play with its journal for the referee, or give None if it is not to be sent."""
    play = tx.get(plays, id=each.play)
    if play is None or play.struck or play.table_id or play.game not in tx.games:
        return None
    if not (each.challenge or _could_travel(tx, play)):
        return None
    game = tx.games[play.game]
    try:
        (journal,) = journals.of_play(tx, play.id)
        options = msgspec.convert(
            start_in(journal.heading.start).options, game.options, str_keys=True
        )
    except (ValueError, CannotRebuild, msgspec.ValidationError):  # it has no journal, or a bad one
        return None
    if not all_boards.are_default_rules(game, options):
        return None
    return OwnPlay(journal, play.day, play.ended_at)


def _could_travel(tx: Transaction, play: Any) -> bool:
    if play.mode in (modes.ROOM, modes.MAKE_UP):
        spell = all_boards.current(tx)
        is_shared = bool(spell and spell.covers(play.slot_day) and play.game in spell.games)
        is_recent = play.slot_day >= places.oldest_kept(tx.today)
        return is_shared and is_recent and play.slot_number == DAILY_NUMBER
    if play.mode == modes.CHALLENGE:
        return _challenge_from_afar(tx, play) is not None
    if play.mode not in ("", modes.VARIANT) or modes.is_a_days_deal(play):
        return False
    return bool(places.halls_of_bests(tx.games[play.game], play.mode == modes.VARIANT))


def tell(tx: Transaction, found: Sequence[tuple[Untold, Ready | None]]) -> None:
    """Add these plays to our log. One that is not worth sending is only marked as told."""
    said, travellers = [], telling.keys_of_travellers(tx)
    for each, ready in found:
        play = tx.get(plays, id=each.play)
        if play is None or (player := travellers.get(play.player_id)) is None:
            continue
        item: items.WithPlay | None
        if each.challenge is None:
            item = _of_play(tx, play, player, ready) if ready else None
            about = {"kind": "play", "play_id": play.id, "day": tx.today}
        elif challenge := tx.get(challenges, id=each.challenge):
            item = _of_challenge(tx, challenge, player, ready.played) if ready else None
            about = {"kind": TOLD_CHALLENGE, "challenge_id": challenge.id, "day": challenge.end_day}
        else:
            continue
        tx.insert(told, player=player, key=item.key if item else None, **about)
        if item:
            said.append(item)
    logs.append(tx, said)


def _of_play(tx: Transaction, play: Any, player: bytes, ready: Ready) -> items.WithPlay | None:
    """Make the item for a play, or give None if it would show in no hall."""
    if play.mode in (modes.ROOM, modes.MAKE_UP):
        is_make_up = play.mode == modes.MAKE_UP
        return items.RoomTry(player, play.slot_day, is_make_up, ready.deal, ready.played)
    if play.mode == modes.CHALLENGE:
        challenge = _challenge_from_afar(tx, play)
        return items.Take(player, challenge, ready.played) if challenge else None
    known = people.find(tx, boards.own(tx).id, player)
    for hall in places.halls_of_bests(tx.games[play.game], play.mode == modes.VARIANT):
        if (standing := places.standing_in(hall, ready.scored)) is None:
            continue
        for period in places.periods_of(hall, play.day):
            if _would_show(tx, known, play.game, hall, period, standing):
                return items.Best(player, ready.played)
    return None


def _would_show(
    tx: Transaction, player: Any, game: str, hall: kit.Hall, period: int, standing: kit.Standing
) -> bool:
    """Whether it beats the player's own best or, in a hall of plays, the last that is shown."""
    rows = tables.places
    query = select(rows.c.merit, rows.c.tie).filter_by(game=game, hall=hall.key, period=period)
    query, rank = query.order_by(rows.c.merit, rows.c.tie), halls.merit(hall, standing.value)
    to_beat = [tx.first(query.filter_by(player_id=player.id).limit(1)) if player else None]
    if hall.row_per_play:
        to_beat.append(tx.first(query.offset(hall.size - 1).limit(1)))
    return any(row is None or (rank, standing.tie) < tuple(row) for row in to_beat)


def _of_challenge(
    tx: Transaction, challenge: Any, player: bytes, played: items.Played
) -> items.Challenge:
    """Make the item for a challenge. Even a local one is sent, so that its replay stays shut."""
    to, line = None, ""
    if challenge.to_id:
        nobody = items.Elsewhere(membership.get(tx).public_key, bytes(8))
        to = _elsewhere(tx, tx.get(tables.players, stand_in=challenge.to_id)) or nobody
    said = tx.get(schema.remarks, kind=hearing.CHALLENGE, subject=challenge.id, removed=False)
    is_for_others = to is None or to.board != membership.get(tx).public_key
    if said and is_for_others and telling.may_be_heard(tx, challenge.player_id):
        line = said.text
    return items.Challenge(player, to, challenge.end_day, line, played)


def _challenge_from_afar(tx: Transaction, play: Any) -> items.Elsewhere | None:
    copy = tx.get(tables.copies, challenge_id=play.challenge_id or 0)
    return _elsewhere(tx, tx.get(tables.players, id=copy.player_id), copy.key) if copy else None


def _elsewhere(tx: Transaction, player: Any, key: bytes | None = None) -> items.Elsewhere | None:
    """Name a key in the log of this player's board. It is the player's own key by default."""
    if player is None:
        return None
    return items.Elsewhere(tx.get(tables.boards, id=player.board_id).key, key or player.key)
