"""Reads the halls of all boards, for the screens, the bulletins, the web and the paper."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import Any

from msgspec import Struct
from sqlalchemy import ColumnElement, bindparam, func, select, tuple_

from door.base.names import with_board
from door.catalog import with_descent
from door.descent.game import DEPTH, DESCENT, LANTERNS
from door.interbbs.store import membership, people
from door.interbbs.store.places import ROOM, TOTAL, Source, halls_of_bests, month_of
from door.kit import Game, Hall, counted
from door.store.db import interbbs_schema as tables
from door.store.db.interbbs_schema import days, places
from door.store.db.queries import NO_LIMIT
from door.store.db.transaction import Transaction
from door.store.halls.halls import ALL_TIME, daily_period

BOARDS_RULE = "Each day, a board scores its best caller's lanterns. The smaller board wins a tie."
_ROOM_SIZE = 12

_RANKING = (places.c.merit, places.c.tie, places.c.at)
_IN_HALL = (
    places.c.game == bindparam("game"),
    places.c.hall == bindparam("hall"),
    places.c.period == bindparam("period"),
)
_NAMED = select(
    places, tables.players.c.name, tables.players.c.board_id, tables.boards.c.shown_tag
).select_from(places.join(tables.players).join(tables.boards))
_PLACES = _NAMED.where(*_IN_HALL, places.c.merit < bindparam("worst")).order_by(
    *_RANKING, tables.boards.c.key, tables.players.c.key, places.c.key
)
# This leaves out the game, or SQLite would search the whole hall in place of the player's rows.
_THEIRS = _NAMED.where(
    places.c.player_id == bindparam("player"),
    places.c.hall == bindparam("hall"),
    places.c.period == bindparam("period"),
).order_by(*_RANKING, places.c.key)
_IS_AHEAD = tuple_(*_RANKING) < tuple_(*(bindparam(c.name, type_=c.type) for c in _RANKING))
_PLAYS_AHEAD = select(func.count()).select_from(places).where(*_IN_HALL, _IS_AHEAD)
_PLAYERS_AHEAD = select(func.count(places.c.player_id.distinct())).where(*_IN_HALL, _IS_AHEAD)


def _boards_ranked_by(lanterns: ColumnElement[int]) -> Any:
    boards, players = tables.boards, tables.months.c.players
    return (
        select(boards.c.key, boards.c.shown_tag, boards.c.name, lanterns, players)
        .join_from(tables.months, boards)
        .where(tables.months.c.month == bindparam("month"), lanterns > 0)
        .order_by(lanterns.desc(), players, boards.c.key)
    )


_BOARDS = (
    _boards_ranked_by(tables.months.c.lanterns)
    .limit(bindparam("most"))
    .offset(bindparam("skipped"))
)
_BOARDS_ON_A_DAY = _boards_ranked_by(
    select(func.sum(days.c.lanterns))
    .where(days.c.board_id == tables.months.c.board_id)
    .where(days.c.day.between(tables.months.c.month, bindparam("day")))
    .scalar_subquery()
)


class Period(Struct, frozen=True):
    name: str
    key: int


class WiderHall(Struct, frozen=True):
    """A hall that ranks the players of all boards."""

    game: Game
    key: str
    title: str
    periods: list[Period]
    size: int
    row_per_play: bool = False


class Place(Struct, frozen=True):
    rank: int
    player: int  # an id in `interbbs_players`
    name: str
    tag: str
    shown: str
    at: int
    play: Source | None  # None for a total of many plays

    @property
    def full_name(self) -> str:
        return with_board(self.name, self.tag)


class BoardPlace(Struct, frozen=True):
    rank: int
    tag: str
    name: str
    lanterns: int
    players: int
    is_own: bool


class Listing(Struct, frozen=True):
    hall: WiderHall
    period: Period
    places: list[Place]


class WiderScores(Struct, frozen=True):
    """Every hall of all boards, as it stood at one moment."""

    league: str
    month: str
    games: list[tuple[Game, list[Listing]]]
    boards: list[BoardPlace]


def months(tx: Transaction) -> list[Period]:
    """Give this month and the last."""
    first = month_of(tx.today)
    return [Period(f"{date.fromordinal(day):%B %Y}", day) for day in (first, month_of(first - 1))]


def halls_of(tx: Transaction, game: Game) -> list[WiderHall]:
    """List a game's halls of all boards. Totals are left out, as boards allot different games."""
    two_days = [
        Period("Today", daily_period(tx.today)),
        Period("Yesterday", daily_period(tx.today - 1)),
    ]
    if game is DESCENT:
        return [
            WiderHall(game, DEPTH.key, "The race", months(tx), DEPTH.size),
            WiderHall(game, LANTERNS.key, LANTERNS.title, two_days, LANTERNS.size),
        ]

    def of_bests(hall: Hall) -> WiderHall:
        periods = [*(months(tx)[:1] if hall.seasonal else ()), Period("All time", ALL_TIME)]
        return WiderHall(game, hall.key, hall.title, periods, hall.size, hall.row_per_play)

    found = [*map(of_bests, halls_of_bests(game, is_variant=False))]
    if game.room:
        found += map(of_bests, halls_of_bests(game, is_variant=True))
        if game.name in membership.get(tx).league.games:
            found.insert(0, WiderHall(game, ROOM, "The room", two_days, _ROOM_SIZE))
    return found


def top(tx: Transaction, hall: WiderHall, period: int, size: int | None = None) -> list[Place]:
    found: list[Place] = []
    for row in _rows(tx, hall, period):
        if hall.row_per_play or all(row.player_id != each.player for each in found):
            found.append(_place(len(found) + 1, row))
            if len(found) == (size or hall.size):
                break
    return found


def own(tx: Transaction, hall: WiderHall, period: int, player: int) -> Place | None:
    """Find the place of one of this board's players in a hall of all boards."""
    known = people.of_local(tx, player)
    return best_of(tx, hall, period, known.id) if known else None


def best_of(tx: Transaction, hall: WiderHall, period: int, player: int) -> Place | None:
    """Find a player's best place, however far down it is."""
    where = _where(hall, period)
    theirs = tx.all(_THEIRS, player=player, hall=hall.key, period=period)
    row = next((each for each in theirs if each.game == hall.game.name), None)
    if row is None or row.merit >= where["worst"]:
        return None
    has_one_row_each = hall.game is DESCENT or hall.key == ROOM
    ahead = _PLAYS_AHEAD if hall.row_per_play or has_one_row_each else _PLAYERS_AHEAD
    return _place(1 + tx.value(ahead, **where, merit=row.merit, tie=row.tie, at=row.at), row)


def board_table(
    tx: Transaction, month: int, most: int = NO_LIMIT, skipped: int = 0
) -> list[BoardPlace]:
    """Rank the boards for a month, by `BOARDS_RULE`."""
    return _board_places(tx, tx.all(_BOARDS, month=month, most=most, skipped=skipped), skipped)


def read_wider_scores(tx: Transaction) -> WiderScores:
    def listings(game: Game) -> list[Listing]:
        return [
            Listing(hall, period, top(tx, hall, period.key))
            for hall in halls_of(tx, game)
            for period in hall.periods
        ]

    league, month = membership.get(tx).league, months(tx)[0]
    games = [game for game in with_descent(tx.games).values() if tx.settings.options(game).enabled]
    games.sort(key=lambda game: game is not DESCENT)
    scores = [(game, listings(game)) for game in games]
    return WiderScores(league.name, month.name, scores, board_table(tx, month.key))


def news_of(tx: Transaction, day: int) -> list[str]:
    """Write a day's news for the next day's paper. A board that is alone in its league has none."""
    table = _board_places(tx, tx.all(_BOARDS_ON_A_DAY, month=month_of(day), day=day))
    if all(board.is_own for board in table):
        return []
    news = []
    _, days_lanterns = halls_of(tx, DESCENT)
    if best := top(tx, days_lanterns, daily_period(day), size=1):
        lanterns = counted(int(best[0].shown), "lantern")
        news.append(f"{best[0].full_name} led all boards yesterday, with {lanterns}.")
    leader, month = table[0], f"{date.fromordinal(day):%B}"
    standing = f"{leader.tag} heads the boards for {month}, with {leader.lanterns}"
    if ours := next((board for board in table[1:] if board.is_own), None):
        standing += f"; we are number {ours.rank}, with {ours.lanterns}"
    return [*news, f"{standing}."]


def _board_places(tx: Transaction, rows: Sequence[Any], skipped: int = 0) -> list[BoardPlace]:
    our_key = membership.get(tx).public_key
    return [
        BoardPlace(rank, tag, name, lanterns, players, is_own=key == our_key)
        for rank, (key, tag, name, lanterns, players) in enumerate(rows, skipped + 1)
    ]


def _where(hall: WiderHall, period: int) -> dict[str, Any]:
    worst = 0 if hall.key == ROOM else 2**63 - 1  # a try with no lantern has no place
    return {"game": hall.game.name, "hall": hall.key, "period": period, "worst": worst}


def _rows(tx: Transaction, hall: WiderHall, period: int) -> Iterator[Any]:
    """Read a hall's rows a page at a time, since we cannot tell how many belong to one player."""
    page, skipped = 4 * hall.size, 0
    while rows := tx.all(_PLACES.limit(page).offset(skipped), **_where(hall, period)):
        yield from rows
        if len(rows) < page:
            return
        skipped += page


def _place(rank: int, row: Any) -> Place:
    play = None if row.key == TOTAL else Source(row.board_id, row.number, row.place)
    return Place(rank, row.player_id, row.name, row.shown_tag, row.shown, row.at, play)
