"""Keeps the pasts of linked players apart, so that a link gains nothing in any hall.

Each past is folded alone up to the link. There the better row in each hall goes on.
"""

from collections import defaultdict, deque
from typing import Any

from sqlalchemy import func, select

from door.kit import Game
from door.store.db.schema import links, results
from door.store.db.transaction import Transaction
from door.store.halls import folding
from door.store.halls.folding import RANKING, Row
from door.store.plays.daily import STREAK

Place = tuple[str, int]  # a hall's key, and a period
Rows = defaultdict[Place, dict[int, Row]]  # by entry


def last_result(tx: Transaction) -> int:
    return tx.value(select(func.max(results.c.id))) or 0


def note_link(tx: Transaction, absorbed: int, kept: int) -> None:
    tx.update(links, {"player_id": absorbed}, player_id=kept)
    tx.insert(
        links,
        player_id=kept,
        absorbed=absorbed,
        kept=kept,
        last_result=last_result(tx),
        day=tx.today,
    )


class LinkedPasts:
    """One player's rows in one game, as their results are folded in order."""

    def __init__(self, tx: Transaction, game: Game, player: int) -> None:
        self._player, self._halls = player, {hall.key: hall for hall in game.every_hall()}
        self._links = deque(tx.all(select(links).filter_by(player_id=player).order_by(links.c.id)))
        self._became: dict[int, int] = {}
        self._rows: defaultdict[int, Rows] = defaultdict(lambda: defaultdict(dict))

    def rows_for(self, result: int, played_as: int | None) -> Rows:
        """The rows of the past that this result belongs to."""
        while self._links and self._links[0].last_result < result:
            self._join(self._links.popleft())
        who = played_as or self._player
        while who in self._became:
            who = self._became[who]
        return self._rows[who]

    def rows_now(self) -> Rows:
        while self._links:
            self._join(self._links.popleft())
        return self._rows[self._player]

    def _join(self, link: Any) -> None:
        self._became[link.absorbed] = link.kept
        for place, joining in self._rows.pop(link.absorbed, {}).items():
            rows = self._rows[link.kept][place]
            for entry, row in joining.items():
                both = (rows.get(entry, row), row)
                rows[entry] = min(both, key=lambda each: _ranking_on(link.day, each))
            for row in folding.surplus(self._halls.get(place[0], STREAK), list(rows.values())):
                del rows[row["entry"]]


def _ranking_on(day: int, row: Row) -> tuple[int, ...]:
    """The lowest is best. A streak that had lapsed by that day ranks below any that had not."""
    if row["merit"] is None:
        return (2,)
    has_lapsed = row["hall"] == STREAK.key and -row["tie"] < day - 1  # its tie is its last day
    return (int(has_lapsed), *RANKING(row))
