"""Reads the halls from the standings, in a time that does not grow with the plays."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from sqlalchemy import bindparam, exists, func, select, tuple_

from door.base.names import with_board
from door.catalog import with_descent
from door.kit import Game, Hall, Standing
from door.store.board_tags import shown_tag
from door.store.db.schema import players, recordings, standings
from door.store.db.transaction import Transaction
from door.store.halls import seasons
from door.store.plays import secrecy, shown_names

ALL_TIME = 0
LEAGUE_RULE = "In each hall, last place is worth 1 point, and each above it 1 more."

_ORDER = (standings.c.merit, standings.c.tie, standings.c.result_id)
_IN_HALL = (
    standings.c.game == bindparam("game"),
    standings.c.hall == bindparam("hall"),
    standings.c.period == bindparam("period"),
    standings.c.merit.is_not(None),
)
_ENTRIES = (
    select(
        *_ORDER,
        standings.c.player_id,
        standings.c.entry,
        standings.c.label,
        standings.c.at,
        standings.c.play_id,
        players.c.name,
        players.c.board,
        exists().where(recordings.c.play_id == standings.c.play_id).label("recorded"),
    )
    .join_from(standings, players)
    .where(*_IN_HALL)
    .order_by(*_ORDER)
    .limit(bindparam("size"))
    .offset(bindparam("skipped", 0))
)
_OWN = _ENTRIES.where(standings.c.player_id == bindparam("player"))
_LAST = select(*_ORDER).where(*_IN_HALL).order_by(*_ORDER).offset(bindparam("above")).limit(1)
_AHEAD = select(func.count()).where(
    *_IN_HALL, tuple_(*_ORDER) < tuple_(*(bindparam(c.name, type_=c.type) for c in _ORDER))
)


class Entry(Struct, frozen=True):
    rank: int
    player: int
    name: str
    board: str  # the tag to show, if there is any need
    origin: str  # the board's tag in any case
    standing: Standing
    shown: str  # the standing as its hall prints it
    label: str
    at: int
    play: int | None  # if it stands for one play
    recorded: bool  # that play's replay is kept, and anyone may see it

    @property
    def full_name(self) -> str:
        return with_board(self.name, self.board)


def lasting_halls(game: Game) -> list[Hall]:
    """All of a game's halls but its daily's: its own, and then those of its room's variant."""
    return [*game.halls, *(game.room.halls if game.room else ())]


def main_period(tx: Transaction, hall: Hall) -> int:
    """The period in which a hall is shown first."""
    return seasons.current(tx).id if hall.seasonal else ALL_TIME


def daily_period(day: int) -> int:
    """A day's period is negative, so that it is never taken for a season's id."""
    return -day


def top(
    tx: Transaction, game: Game, hall: Hall, period: int, size: int | None = None, skipped: int = 0
) -> list[Entry]:
    place = {"game": game.name, "hall": hall.key, "period": period}
    rows = tx.all(_ENTRIES, **place, size=size or hall.size, skipped=skipped)
    return _entries(tx, hall, skipped + 1, rows)


def last_place(tx: Transaction, game: str, hall: Hall, period: int) -> tuple[int, ...] | None:
    """The merit, tie and result id of the hall's last place. None if the hall is not full."""
    row = tx.first(_LAST, game=game, hall=hall.key, period=period, above=hall.size - 1)
    return tuple(row) if row else None


def own(tx: Transaction, game: Game, hall: Hall, period: int, player: int) -> Entry | None:
    """A player's best row, however far down it is."""
    place = {"game": game.name, "hall": hall.key, "period": period}
    if (row := tx.first(_OWN, **place, player=player, size=1)) is None:
        return None
    ahead = tx.value(_AHEAD, **place, merit=row.merit, tie=row.tie, result_id=row.result_id)
    return _entries(tx, hall, ahead + 1, [row])[0]


class BoardScore(Struct, frozen=True):
    board: str  # "" for direct callers
    points: int
    firsts: int
    players: int

    @property
    def name(self) -> str:
        return self.board or "Direct callers"


def league(tx: Transaction) -> list[BoardScore]:
    """Board against board, by `LEAGUE_RULE`."""
    points, firsts, placed = Counter[str](), Counter[str](), set()
    for game in with_descent(tx.games).values():
        for hall in lasting_halls(game):
            for entry in top(tx, game, hall, main_period(tx, hall)):
                if is_nothing(hall, entry.standing):
                    continue
                points[entry.origin] += hall.size + 1 - entry.rank
                firsts[entry.origin] += entry.rank == 1
                placed.add((entry.origin, entry.player))
    heads = Counter(board for board, _ in placed)
    return [BoardScore(tag, sum_, firsts[tag], heads[tag]) for tag, sum_ in points.most_common()]


def is_nothing(hall: Hall, standing: Standing) -> bool:
    """Whether it is no better than 0, which scores no points and has no place in most halls."""
    return not hall.lowest_first and (standing.value, -standing.tie) <= (0, 0)


def merit(hall: Hall, value: int) -> int:
    """The value signed so that the lowest is always best. Applied twice, it gives the value."""
    return value if hall.lowest_first else -value


def has_single_plays(hall: Hall) -> bool:
    """Whether each entry stands for one play, and not for a total or a streak."""
    return hall.single_play or hall.row_per_play


def _entries(tx: Transaction, hall: Hall, first_rank: int, rows: Sequence[Any]) -> list[Entry]:
    recorded = [row.play_id for row in rows if row.recorded and has_single_plays(hall)]
    public = secrecy.public_among(tx, recorded)
    return [
        _entry(tx, hall, rank, row, row.play_id in public)
        for rank, row in enumerate(rows, first_rank)
    ]


def _entry(tx: Transaction, hall: Hall, rank: int, row: Any, has_replay: bool) -> Entry:
    standing, single = Standing(merit(hall, row.merit), row.tie), has_single_plays(hall)
    return Entry(
        rank=rank,
        player=row.player_id,
        name=row.name,
        board=shown_tag(tx, row.board),
        origin=row.board,
        standing=standing,
        shown=hall.show(standing),
        label=shown_names.label_now(tx, row.play_id, row.label) if single else "",
        at=row.at,
        play=row.play_id if single else None,
        recorded=has_replay,
    )
