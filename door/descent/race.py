"""One player's race with the house rivals, who move only on the days that the player plays."""

from collections.abc import Sequence
from datetime import date
from itertools import permutations

from msgspec import Struct
from msgspec.structs import replace

from door.descent.house_rivals import HOUSE_RIVALS, HouseRival

TITLE_LEAD = 100  # feet
TITLE_DAYS = 3  # of play, for a week's win to earn a title

_DAYS_KEPT = 14  # enough for this week and the last, and to judge who is best matched
_FIRST_OPPONENT = 1

Runner = HouseRival | None  # None is the player


def monday_of(day: int) -> int:
    return day - date.fromordinal(day).weekday()


class RaceDay(Struct, frozen=True):
    """A day on which the player took a room. Lists and places follow `HOUSE_RIVALS`."""

    day: int
    opponent: int
    start: int  # the player's depth before it
    feet: int
    rivals_start: list[int]
    rivals_feet: list[int]

    @property
    def rivals_end(self) -> list[int]:
        return [sum(pair) for pair in zip(self.rivals_start, self.rivals_feet, strict=True)]


class Week(Struct, frozen=True):
    """The player against the week's opponent, over the days that the player has played."""

    monday: int
    opponent: HouseRival
    feet: int
    opponents_feet: int
    days: int

    @property
    def is_won(self) -> bool:
        return self.feet > self.opponents_feet


class Race(Struct, frozen=True):
    """It is stored with the player's progress."""

    days: list[RaceDay] = []  # the latest last

    def after(self, day: int, depth: int, feet: int, rivals_feet: Sequence[int]) -> "Race":
        """The race once the player's feet for the day are `feet`, and their depth is `depth`."""
        days = {each.day: each for each in self.days}
        begun = days.get(day) or self._begin(day, depth - feet)
        days[day] = replace(begun, feet=feet, rivals_feet=list(rivals_feet))
        return Race([days[each] for each in sorted(days)[-_DAYS_KEPT:]])

    def corrected(self, day: int, feet: int) -> "Race":
        """The race with the player's feet for one day changed, as after a struck room."""
        return Race([replace(each, feet=feet) if each.day == day else each for each in self.days])

    def until(self, day: int) -> "Race":
        return Race([each for each in self.days if each.day <= day])

    def depths(self, own_depth: int, day: int) -> list[tuple[HouseRival, int]]:
        """Each rival's depth. Rivals start each week beside the player, so they stay in sight."""
        raced = self._in_the_week_of(day)
        depths = raced[-1].rivals_end if raced else [own_depth] * len(HOUSE_RIVALS)
        return list(zip(HOUSE_RIVALS, depths, strict=True))

    def week_of(self, day: int) -> Week:
        monday, days = monday_of(day), self._in_the_week_of(day)
        opponent = days[0].opponent if days else _best_matched(self.until(monday).days)
        own = sum(each.feet for each in days)
        theirs = sum(each.rivals_feet[opponent] for each in days)
        return Week(monday, HOUSE_RIVALS[opponent], own, theirs, len(days))

    def passes(self, day: int) -> list[tuple[Runner, Runner]]:
        """Who passed whom on that day."""
        raced = next((each for each in self.days if each.day == day), None)
        if raced is None:
            return []
        moves: list[tuple[Runner, int, int]] = [(None, raced.start, raced.start + raced.feet)]
        moves += zip(HOUSE_RIVALS, raced.rivals_start, raced.rivals_end, strict=True)
        return [
            (one, other)
            for (one, start, end), (other, others_start, others_end) in permutations(moves, 2)
            if start < others_start and end > others_end
        ]

    def beaten(self, own_depth: int, today: int) -> list[HouseRival]:
        """The rivals whose titles the player has earned, by a lead or by winning last week."""
        depths = self.depths(own_depth, today)
        rivals = [rival for rival, feet in depths if own_depth >= feet + TITLE_LEAD]
        if earlier := self.until(monday_of(today) - 1).days:
            week = self.week_of(earlier[-1].day)
            if week.is_won and week.days >= TITLE_DAYS:
                rivals.append(week.opponent)
        return rivals

    def _in_the_week_of(self, day: int) -> list[RaceDay]:
        return [each for each in self.days if monday_of(each.day) == monday_of(day)]

    def _begin(self, day: int, start: int) -> RaceDay:
        starts = [feet for _, feet in self.until(day).depths(start, day)]
        opponent = HOUSE_RIVALS.index(self.week_of(day).opponent)
        return RaceDay(day, opponent, start, 0, starts, [0] * len(starts))


def _best_matched(days: Sequence[RaceDay]) -> int:
    """The place of the rival whose feet over these days came closest to the player's."""
    if not days:
        return _FIRST_OPPONENT

    def gap(place: int) -> int:
        return abs(sum(each.feet - each.rivals_feet[place] for each in days))

    return min(range(len(HOUSE_RIVALS)), key=gap)
