"""Keeps a replay shut while it would give away a deal that someone can still take."""

from typing import Any

from door.base.errors import Refused
from door.store.db.transaction import Transaction
from door.store.descent import tries
from door.store.halls.folding import MAKE_UP
from door.store.plays import daily
from door.store.plays.allotments import DAILY_NUMBER
from door.store.rivals import challenges


def check_open(tx: Transaction, play: Any, viewer: int | None) -> None:
    """Every replay, cast and list of replays passes here. `viewer` is None for a stranger."""
    if play.mode == MAKE_UP and tries.make_up_is_open(tx, play.game, play.slot_day):
        raise Refused("Nobody sees a make-up room while someone could still take it.")
    if play.slot_number <= DAILY_NUMBER and daily.is_open(tx, play.game, play.slot_day):
        kind = "room" if play.mode and not _has_daily(tx, play.game) else "daily game"
        raise Refused(f"Nobody sees a {kind} until its day is over. Come back tomorrow!")
    if play.ended_at is None:
        raise Refused("That game is still being played.")
    challenges.check_may_replay(tx, play.id, viewer)


def _has_daily(tx: Transaction, name: str) -> bool:
    return name in tx.games and tx.games[name].daily is not None
