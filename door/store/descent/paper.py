"""Gathers the facts for the daily paper."""

from collections.abc import Sequence
from itertools import permutations

from sqlalchemy import bindparam, select

from door.base.errors import Refused
from door.base.reasons import Reason
from door.descent import paper, rules
from door.descent.game import DEPTH, DESCENT, LANTERNS
from door.descent.paper import Climber, News, Paper, Reader
from door.store.db import schema
from door.store.db.transaction import Transaction
from door.store.descent import climbs, progress, rivals, rooms, tries, wire
from door.store.descent.climbs import Climb
from door.store.halls import halls, standings
from door.store.halls.halls import ALL_TIME, Entry
from door.store.players import players
from door.store.plays.modes import MAKE_UP

_MAKING_UP = select(schema.plays.c.player_id).where(
    schema.plays.c.player_id.in_(bindparam("players", expanding=True)),
    schema.plays.c.slot_day >= bindparam("oldest"),
    schema.plays.c.day >= bindparam("since"),
    schema.plays.c.mode == MAKE_UP,
)


def is_published(tx: Transaction) -> bool:
    return bool(rooms.games_with_rooms(tx))


def todays(tx: Transaction, player: int | None = None) -> Paper:
    """Today's paper. With a player, it has their personal lines too."""
    if not is_published(tx):
        raise Refused(Reason.NO_PAPER)
    yesterday, reader = tx.today - 1, None
    if player is None:
        leaders = halls.top(tx, DESCENT, DEPTH, ALL_TIME)
        passes = _by_name(_callers_passes(tx, leaders))
    else:
        climb = climbs.climb_of(tx, player)
        reader = _reader(tx, player, climb)
        passes = _passes_near(tx, player, reader.name, climb)
    podium = [
        (None if place.rival else place.rank, place.name, place.lanterns)
        for place in rivals.podium(tx, yesterday)
    ]
    rivals_rooms: list[paper.Rooms] = [
        {tx.games[game].title: rules.room_feet(won, False) for game, won in each.rooms.items()}
        for each in rivals.results(tx, yesterday)
    ]
    twists = rooms.twists(tx, tx.today)
    news = News(
        day=tx.today,
        podium=podium,
        rivals=rivals_rooms,
        passing=passes[0] if passes else None,
        twists=[(tx.games[game].title, twist.title) for game, twist in twists.items()],
        reader=reader,
        wire=wire.lines(tx, player),
    )
    return paper.write(news)


def undelivered(tx: Transaction, player: int) -> Paper | None:
    """Today's paper, unless the player has had it, or is too new for it to mean anything."""
    is_new = tx.get(schema.players, id=player).first_day >= tx.today
    if is_new or progress.load(tx, player).paper_read == tx.today or not is_published(tx):
        return None
    return todays(tx, player)


def mark_delivered(tx: Transaction, player: int) -> None:
    progress.change(tx, player, paper_read=tx.today)


def _reader(tx: Transaction, player: int, climb: Climb) -> Reader:
    day = tries.day_of(tx, player, tx.today - 1)
    taken = {room.game.title: room.feet for room in day.rooms if room.is_spent and not room.made_up}
    week = climb.race.week_of(day.day)  # on a Monday, last week
    name = players.get(tx, player).name
    return Reader(name, taken, week if week.days else climb.week, climb.streak.days)


def _passes_near(
    tx: Transaction, player: int, name: str, climb: Climb
) -> list[tuple[Climber, Climber]]:
    """Who passed whom near the player. Their own passes come first, and callers before rivals."""
    near = [entry for entry, _ in climbs.neighbours(tx, player)]
    with_callers = _callers_passes(tx, near)
    own = [pair for pair in with_callers if player in (pair[0].player, pair[1].player)]
    with_rivals = sorted(climb.race.passes(tx.today - 1), key=lambda pair: None not in pair)
    return [
        *_by_name(own),
        *((passer or name, passed or name) for passer, passed in with_rivals),
        *_by_name(with_callers),
    ]


def _by_name(passes: Sequence[tuple[Entry, Entry]]) -> list[tuple[Climber, Climber]]:
    return [(passer.full_name, passed.full_name) for passer, passed in passes]


def _callers_passes(tx: Transaction, entries: Sequence[Entry]) -> list[tuple[Entry, Entry]]:
    """Which callers passed which yesterday, worked back from their depths today.

    A caller who has since made up a day is left out, as their depth then is not known.
    """
    yesterday = tx.today - 1
    making_up = tx.values(
        _MAKING_UP,
        players=[entry.player for entry in entries],
        oldest=yesterday - rules.LONGEST_MAKE_UP,
        since=yesterday,
    )

    def won(player: int, day: int) -> int:
        lanterns = standings.value_of(tx, DESCENT, LANTERNS, halls.daily_period(day), player)
        return lanterns * rules.FEET_PER_LANTERN

    known = [entry for entry in entries if entry.player not in making_up]
    ends = {each.player: each.standing.value - won(each.player, tx.today) for each in known}
    starts = {player: end - won(player, yesterday) for player, end in ends.items()}
    return [
        (one, other)
        for one, other in permutations(known, 2)
        if starts[one.player] < starts[other.player] and ends[one.player] > ends[other.player]
    ]
