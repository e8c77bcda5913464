"""Who may see a deal. `takers` is the rule, and all that shows a deal asks it as it shows.

A deal is hidden from everyone while anyone can take it, because a viewer may have a spare handle.
In an InterBBS league, that is until its last day has ended on every member.
"""

from collections.abc import Collection
from typing import Any

from msgspec import Struct
from sqlalchemy import bindparam, select

from door.descent.rules import LONGEST_MAKE_UP
from door.store import all_boards
from door.store.db.schema import challenges, plays, takes
from door.store.db.transaction import Transaction
from door.store.plays import modes
from door.store.plays.allotments import DAILY_NUMBER

_AT_A_DAYS_DEAL = select(plays.c.player_id, plays.c.mode).where(
    plays.c.game == bindparam("game"),
    plays.c.slot_day == bindparam("day"),
    plays.c.slot_number <= DAILY_NUMBER,
    plays.c.day.between(bindparam("day"), bindparam("last_day")),
    plays.c.ended_at.is_(None),
)
_AT_A_CHALLENGE = select(takes.c.player_id).where(
    takes.c.challenge_id == bindparam("challenge"), takes.c.verdict.is_(None)
)
_PLAYS = (
    select(plays, challenges.c.id.label("left_as"))
    .outerjoin_from(plays, challenges, challenges.c.play_id == plays.c.id)
    .where(plays.c.id.in_(bindparam("plays", expanding=True)))
)


class DaysDeal(Struct, frozen=True):
    """A daily or a room."""

    game: str
    day: int
    make_up: bool = False


class ChallengeDeal(Struct, frozen=True):
    challenge: int


class AfarDeal(Struct, frozen=True):
    """A play in the halls of all boards, which may be a challenge on any of them."""

    end_day: int  # the first day on which it can no longer be a challenge
    challenge: int | None  # this board's copy of the challenge, if it has one


SharedDeal = DaysDeal | ChallengeDeal | AfarDeal


class Takers(Struct, frozen=True):
    """Who can still take a deal, or is in the middle of it."""

    anyone: bool = False
    players: frozenset[int] = frozenset()

    def __bool__(self) -> bool:
        return self.anyone or bool(self.players)

    def besides(self, player: int) -> bool:
        return self.anyone or bool(self.players - {player})


def takers(tx: Transaction, deal: SharedDeal | None) -> Takers:
    """Who can still take a deal. A deal of None was only its own player's, and has no takers.

    Once a deal has no takers, it never has any again.
    """
    if deal is None:
        return Takers()
    if isinstance(deal, DaysDeal):
        return _takers_of_a_days_deal(tx, deal)
    if isinstance(deal, AfarDeal) and deal.end_day > all_boards.earliest_day(tx):
        return Takers(anyone=True)
    return _takers_of_a_challenge(tx, deal.challenge) if deal.challenge else Takers()


def _takers_of_a_days_deal(tx: Transaction, deal: DaysDeal) -> Takers:
    # We allow for the longest make-up there can be, since the sysop may yet raise `make_up_days`.
    last_day = deal.day + LONGEST_MAKE_UP if deal.make_up else deal.day
    if all_boards.earliest_day(tx) <= last_day:
        return Takers(anyone=True)
    open_tries = tx.all(_AT_A_DAYS_DEAL, game=deal.game, day=deal.day, last_day=last_day)
    at_it = (row.player_id for row in open_tries if (row.mode == modes.MAKE_UP) == deal.make_up)
    return Takers(players=frozenset(at_it))


def _takers_of_a_challenge(tx: Transaction, challenge: int) -> Takers:
    if (row := tx.get(challenges, id=challenge)) is None:
        return Takers()
    players = set(tx.values(_AT_A_CHALLENGE, challenge=challenge))
    if row.end_day > all_boards.earliest_day(tx):
        if row.to_id is None:
            return Takers(anyone=True)
        if tx.get(takes, challenge_id=challenge, player_id=row.to_id) is None:
            players.add(row.to_id)
    return Takers(players=frozenset(players))


def hidden_deal(tx: Transaction, play_id: int, viewer: int | None) -> SharedDeal | None:
    """The open deal that this play would give away. A viewer of None is the public."""
    play = tx.first(_PLAYS, plays=[play_id])
    deal = _deal_of(play) if play else None
    if isinstance(deal, ChallengeDeal) and viewer is not None:
        left = tx.get(challenges, id=deal.challenge)
        if viewer == play.player_id or (left and viewer == left.player_id):
            return None  # they have played it, and would learn nothing
    return deal if takers(tx, deal) else None


def public_among(tx: Transaction, play_ids: Collection[int]) -> set[int]:
    """Those of these plays that anyone may see."""
    rows = tx.all(_PLAYS, plays=list(play_ids)) if play_ids else ()
    deals = {row.id: _deal_of(row) for row in rows if row.ended_at is not None}
    hidden = {deal for deal in set(deals.values()) if takers(tx, deal)}
    return {play for play, deal in deals.items() if deal not in hidden}


def reveal(tx: Transaction, play_id: int, viewer: int | None) -> bool:
    """Whether a play may be shown to another. If so, it can never be left as a challenge."""
    if hidden_deal(tx, play_id, viewer):
        return False
    tx.update(plays, {"id": play_id}, seen=True)
    return True


def _deal_of(play: Any) -> SharedDeal | None:
    if modes.is_a_days_deal(play):
        return DaysDeal(play.game, play.slot_day, play.mode == modes.MAKE_UP)
    challenge = play.challenge_id or play.left_as
    return ChallengeDeal(challenge) if challenge else None
