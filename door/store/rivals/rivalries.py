"""The running score of each pair, and of each player against each house rival."""

from collections.abc import Collection
from typing import Any

from msgspec import Struct
from sqlalchemy import bindparam, select

from door.descent.house_rivals import HOUSE_RIVALS, HouseRival
from door.store.board_tags import shown_name
from door.store.db.schema import players, rivalries
from door.store.db.transaction import Transaction

HOUSE = {rival.key: rival for rival in HOUSE_RIVALS}
_LEAD_TO_PASS = 2
_MOVED_AT_ONCE = 50
_OF_PLAYER = (
    select(rivalries, players.c.name, players.c.board)
    .outerjoin_from(rivalries, players, players.c.id == rivalries.c.rival_id)
    .where(rivalries.c.player_id == bindparam("player"))
    .order_by(rivalries.c.at.desc(), rivalries.c.id.desc())
    .limit(bindparam("most"))
    .offset(bindparam("skipped"))
)


class Rival(Struct, frozen=True):
    """A player, or else a house rival."""

    player: int | None
    house: str
    name: str


class Score(Struct, frozen=True):
    wins: int = 0
    losses: int = 0
    draws: int = 0

    @property
    def meetings(self) -> int:
        return self.wins + self.losses + self.draws

    @property
    def reversed(self) -> "Score":
        return Score(self.losses, self.wins, self.draws)

    @property
    def sentence(self) -> str:
        if self == Score():
            return "You have not met before."
        state = {1: "lead", 0: "are level at", -1: "trail"}[verdict_of(self.wins, self.losses)]
        drawn = f", with {self.draws} drawn" if self.draws else ""
        return f"You {state} {self.wins}-{self.losses}{drawn}."


def verdict_of(ours: Any, theirs: Any) -> int:
    """1 if ours is the greater, -1 if theirs is, and 0 for a draw."""
    return int(ours > theirs) - int(ours < theirs)


def rival(tx: Transaction, player: int) -> Rival:
    row = tx.get(players, id=player)
    return named(tx, player, row.name, row.board)


def named(tx: Transaction, player: int | None, name: str, board: str, house: str = "") -> Rival:
    """The rival in a row that has been joined to `players`. With no player, it is the house's."""
    return Rival(player, "", shown_name(tx, name, board)) if player else of_the_house(house)


def of_the_house(key: str) -> Rival:
    return Rival(None, key, HOUSE[key].full_name)


def score(tx: Transaction, player: int, against: Rival) -> Score:
    row = tx.get(rivalries, **_key(player, against.player, against.house))
    return _score(row) if row else Score()


def of_player(
    tx: Transaction, player: int, most: int, skipped: int = 0
) -> list[tuple[Rival, Score]]:
    """A player's rivals and their scores against each, the latest met first."""
    return [
        (named(tx, row.rival_id, row.name, row.board, row.house), _score(row))
        for row in tx.all(_OF_PLAYER, player=player, most=most, skipped=skipped)
    ]


def scores_against(tx: Transaction, player: int, others: Collection[int]) -> dict[int, Score]:
    """By the other player. Those whom they have never met are left out."""
    query = select(rivalries).filter_by(player_id=player).where(rivalries.c.rival_id.in_(others))
    return {row.rival_id: _score(row) for row in tx.all(query)}


def next_house_rival(tx: Transaction, player: int) -> HouseRival:
    """The weakest house rival whom the player does not yet lead by two wins."""
    for each in HOUSE_RIVALS:
        so_far = score(tx, player, of_the_house(each.key))
        if so_far.wins - so_far.losses < _LEAD_TO_PASS:
            return each
    return HOUSE_RIVALS[-1]


def enter(tx: Transaction, player: int, against: Rival, verdict: int) -> None:
    one = Score(int(verdict > 0), int(verdict < 0), int(verdict == 0))
    _add(tx, player, against.player, against.house, one, tx.now)
    if against.player:
        _add(tx, against.player, player, "", one.reversed, tx.now)


def hand_over_some(tx: Transaction, giver: int, taker: int) -> bool:
    """In a merge, add one batch of scores to the kept player's. Says whether any may be left."""
    rows = tx.all(select(rivalries).filter_by(player_id=giver).limit(_MOVED_AT_ONCE))
    for row in rows:
        _add(tx, taker, row.rival_id, row.house, _score(row), row.at)
        tx.delete(rivalries, id=row.id)
        if row.rival_id:
            _add(tx, row.rival_id, taker, "", _score(row).reversed, row.at)
            tx.delete(rivalries, player_id=row.rival_id, rival_id=giver)
    return len(rows) == _MOVED_AT_ONCE


def _add(tx: Transaction, player: int, other: int | None, house: str, more: Score, at: int) -> None:
    if player == other:  # they have been merged
        return
    key = _key(player, other, house)
    old = tx.get(rivalries, **key)
    sums = {name: getattr(more, name) + getattr(old, name, 0) for name in Score.__struct_fields__}
    tx.put(rivalries, key, at=max(at, old.at) if old else at, **sums)


def _key(player: int, other: int | None, house: str) -> dict[str, Any]:
    return {"player_id": player, "house": house} | ({"rival_id": other} if other else {})


def _score(row: Any) -> Score:
    return Score(row.wins, row.losses, row.draws)
