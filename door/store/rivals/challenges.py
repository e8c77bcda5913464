"""Challenges as they were left: which are open to whom."""

from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec import Struct
from sqlalchemy import Integer, bindparam, exists, func, select, union_all

from door.kit import Game, Result, Setup
from door.store.db.schema import challenges, players, takes
from door.store.db.transaction import Transaction
from door.store.halls.folding import stored_result
from door.store.rivals import rivalries
from door.store.rivals.rivalries import Rival
from door.store.talk import hearing, voices

_LISTED = 20

_CHALLENGER, _CHALLENGED = players.alias(), players.alias()
_WITH_NAMES = (
    select(challenges, _CHALLENGER.c.name, _CHALLENGER.c.board)
    .add_columns(_CHALLENGED.c.name.label("to_name"), _CHALLENGED.c.board.label("to_board"))
    .outerjoin_from(challenges, _CHALLENGER, _CHALLENGER.c.id == challenges.c.player_id)
    .outerjoin(_CHALLENGED, _CHALLENGED.c.id == challenges.c.to_id)
    .where(challenges.c.id.in_(bindparam("ids", expanding=True)))
)
_NEWEST = select(challenges).order_by(challenges.c.id.desc()).limit(_LISTED)
_LAST = select(func.max(challenges.c.id))
_OF_GAMES = challenges.c.game.in_(bindparam("games", expanding=True))
_PLAYER = bindparam("player", type_=Integer)
_OPEN = select(challenges.c.id, challenges.c.game, challenges.c.rules_version).where(
    _OF_GAMES,
    challenges.c.end_day > bindparam("today"),
    challenges.c.player_id.is_distinct_from(_PLAYER),
    ~exists().where(takes.c.challenge_id == challenges.c.id, takes.c.player_id == _PLAYER),
    ~voices.is_muted(challenges.c.player_id, _PLAYER),
)
_LATEST_OPEN = (
    _OPEN.add_columns(challenges.c.to_id, challenges.c.end_day)
    .order_by(challenges.c.end_day.desc(), challenges.c.id.desc())
    .limit(_LISTED)
)
_OPEN_TO = union_all(
    _LATEST_OPEN.where(challenges.c.to_id == _PLAYER).subquery().select(),
    _LATEST_OPEN.where(challenges.c.to_id.is_(None)).subquery().select(),
)


class Run(Struct, frozen=True, kw_only=True):
    """A deal, and how the challenger played it."""

    seed: str  # in hexadecimal, as it is too long for some databases' JSON
    setup: Setup
    content: str  # a digest of what it was dealt from
    pace: list[tuple[int, int]]  # each change of progress, by milliseconds from `Begin`
    took: int
    result: dict[str, Any]


class Challenge(Struct, frozen=True, kw_only=True):
    id: int
    game: Game
    challenger: Rival
    to: Rival | None  # None is anyone
    at: int
    days_left: int  # with today; 0 once it has closed
    run: Run
    line: str

    @property
    def result(self) -> Result:
        return stored_result(self.run.result)

    @property
    def summary(self) -> str:
        return summary_of(self.game, self.result)


def summary_of(game: Game, result: Result) -> str:
    return (game.challenge.summary(result) if game.challenge else result.outcome) or "gave up"


def on_offer(tx: Transaction, games: Sequence[Game]) -> list[Game]:
    if not tx.settings.challenges.enabled:
        return []
    return [game for game in games if game.challenge and tx.settings.options(game).enabled]


def get(tx: Transaction, challenge: int, viewer: int) -> Challenge | None:
    return next(iter(load(tx, [challenge], viewer)), None)


def load(tx: Transaction, ids: Sequence[int], viewer: int) -> list[Challenge]:
    """In the order of the ids. Any that has gone, or whose game has, is left out."""
    if not ids:
        return []
    rows = {row.id: row for row in tx.all(_WITH_NAMES, ids=ids) if row.game in tx.games}
    lines = hearing.with_challenges(tx, viewer, ids)
    return [_challenge(tx, rows[each], lines.get(each, "")) for each in ids if each in rows]


def _challenge(tx: Transaction, row: Any, line: str) -> Challenge:
    return Challenge(
        id=row.id,
        game=tx.games[row.game],
        challenger=rivalries.named(tx, row.player_id, row.name, row.board, row.house),
        to=rivalries.named(tx, row.to_id, row.to_name, row.to_board) if row.to_id else None,
        at=row.at,
        days_left=max(0, row.end_day - tx.today),
        run=msgspec.convert(row.run, Run),
        line=line,
    )


def open_to(tx: Transaction, player: int, games: Sequence[Game]) -> list[int]:
    """The ids of the challenges that a player can take, with any left for them alone first."""
    rules = {game.name: game.rules_version for game in on_offer(tx, games)}
    rows = tx.all(_OPEN_TO, player=player, games=list(rules), today=tx.today) if rules else ()
    in_order = sorted(rows, key=lambda row: (row.to_id is None, -row.end_day, -row.id))
    return [row.id for row in in_order if row.rules_version == rules[row.game]]


def left_by(tx: Transaction, player: int, games: Sequence[Game]) -> list[int]:
    query = _NEWEST.filter_by(player_id=player).where(_OF_GAMES)
    return list(tx.values(query, games=[game.name for game in games]))


def taken_by(tx: Transaction, player: int, games: Sequence[Game]) -> list[int]:
    query = _NEWEST.join(takes).where(takes.c.player_id == player, _OF_GAMES)
    return list(tx.values(query, games=[game.name for game in games]))


def last_left(tx: Transaction) -> int | None:
    challenge: int | None = tx.value(_LAST)
    return challenge


def withdraw(tx: Transaction, /, **key: int) -> None:
    tx.update(challenges, key, end_day=tx.today)


def hand_over(tx: Transaction, giver: int, taker: int) -> None:
    """In a merge, the kept player gets the other's. If both took one, only the first try stands."""
    theirs = select(takes).where(takes.c.player_id.in_((giver, taker))).order_by(takes.c.play_id)
    taken = set()
    for take in tx.all(theirs):
        if take.challenge_id in taken:
            tx.delete(takes, play_id=take.play_id)
        taken.add(take.challenge_id)
    tx.update(takes, {"player_id": giver}, player_id=taker)
    tx.update(challenges, {"player_id": giver}, player_id=taker)
    tx.update(challenges, {"to_id": giver}, to_id=taker)
    tx.delete(challenges, player_id=taker, to_id=taker)
