"""What several of the Descent's screens say."""

from datetime import date

from door import kit
from door.descent import art, week
from door.descent.race import Week
from door.descent.rules import FEET_PER_LANTERN, in_feet
from door.descent.story import story
from door.descent.streaks import Streak
from door.kit import Row, ink
from door.store.descent.climbs import Climb

TWIST_COLOUR = kit.PINK

_DIFFICULTIES = {1: "gentle", 2: "easy", 3: "middling", 4: "tough", 5: "hard"}


def day_name(day: int) -> str:
    when = date.fromordinal(day)
    return f"{when:%a} {when.day} {when:%b}"


def difficulty(day: int) -> str:
    return _DIFFICULTIES[week.difficulty(day)]


def room_title(game: kit.Game) -> str:
    return game.room.title if game.room else game.title


def lanterns_row(lanterns: int) -> Row:
    return art.pips(lanterns) + ink(f" {lanterns}", kit.WHITE)


def next_goal(climb: Climb) -> str:
    """A sentence about the nearest house rival that is not behind the player."""
    if not climb.week.days:
        return "The rivals are with you."
    if climb.next_rival is None:
        return "You lead all the rivals."
    rival, feet = climb.next_rival
    if feet == climb.feet:
        return f"Level with the {rival.name}."
    return f"The {rival.name} is {in_feet(feet - climb.feet)} ahead."


def next_find(climb: Climb) -> str:
    if find := story().next_find(climb.feet):
        return f"Next find in {in_feet(find.feet - climb.feet)}."
    return "No map goes this deep."


def week_score(race: Week) -> str:
    own, theirs = race.feet // FEET_PER_LANTERN, race.opponents_feet // FEET_PER_LANTERN
    return f"you {own}, {race.opponent.name} {theirs}"


def streak(run: Streak) -> str:
    days = kit.counted(run.days, "day")
    return f"{days}, {kit.counted(run.ropes, 'rope')}" if run.ropes else days
