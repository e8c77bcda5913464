"""Where a player stands in their own shaft, among the house rivals and other callers."""

from msgspec import Struct

from door.descent import rules
from door.descent.awards import Look
from door.descent.game import DEPTH, DESCENT
from door.descent.house_rivals import HouseRival
from door.descent.race import Race, Week
from door.descent.streaks import Streak
from door.store.db.transaction import Transaction
from door.store.descent import awards, progress, rivals, tries
from door.store.halls import halls, standings
from door.store.halls.halls import ALL_TIME, Entry
from door.store.plays import daily

_NEIGHBOURS = 2  # each side


class Climb(Struct, frozen=True):
    today: int
    feet: int
    race: Race
    streak: Streak

    @property
    def is_new(self) -> bool:
        """Whether the player has yet to finish a room."""
        return not (self.feet or self.race.days)

    @property
    def rivals(self) -> list[tuple[HouseRival, int]]:
        """Each house rival with its depth, the weakest first."""
        return self.race.depths(self.feet, self.today)

    @property
    def next_rival(self) -> tuple[HouseRival, int] | None:
        """The nearest rival that is level with the player or ahead, and its depth."""
        ahead = (pair for pair in self.rivals if pair[1] >= self.feet)
        return min(ahead, key=lambda pair: pair[1], default=None)

    @property
    def week(self) -> Week:
        return self.race.week_of(self.today)


def depth(tx: Transaction, player: int) -> int:
    return standings.value_of(tx, DESCENT, DEPTH, ALL_TIME, player)


def climb_of(tx: Transaction, player: int) -> Climb:
    return Climb(tx.today, depth(tx, player), _race(tx, player), daily.streak_of(tx, player))


def move_rivals(tx: Transaction, player: int, day: int) -> None:
    """Add a day's results to the race, once the player has finished one of its rooms."""
    if theirs := [each.feet for each in rivals.results(tx, day)]:
        own = tries.day_of(tx, player, day).feet
        race = _race(tx, player).after(day, depth(tx, player), own, theirs)
        progress.change(tx, player, race=race)


def recount_day(tx: Transaction, player: int, day: int) -> None:
    """Take a struck room out of the race. Rooms that were made up later are not in it."""
    rooms = tries.day_of(tx, player, day).rooms
    feet = rules.day_feet(room.feet for room in rooms if not room.made_up)
    progress.change(tx, player, race=_race(tx, player).corrected(day, feet))


def neighbours(tx: Transaction, player: int) -> list[tuple[Entry, Look]]:
    """The deepest caller and those nearest to the player, or the leaders if they have no place."""
    own = halls.own(tx, DESCENT, DEPTH, ALL_TIME, player)
    skipped = max(0, own.rank - 1 - _NEIGHBOURS) if own else 0
    entries = halls.top(tx, DESCENT, DEPTH, ALL_TIME, 1) if skipped else []
    entries += halls.top(tx, DESCENT, DEPTH, ALL_TIME, 2 * _NEIGHBOURS + 1, skipped)
    return [(entry, awards.look_of(tx, entry.player)) for entry in entries]


def _race(tx: Transaction, player: int) -> Race:
    """The player's race, less any days in the future, which a wrong clock left there."""
    return progress.load(tx, player).race.until(tx.today)
