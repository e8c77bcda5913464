"""What a game may offer beyond its own page: a room in the Descent, challenges and badges."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from door.kit.chance import Random
from door.kit.halls import Hall, Result

Setup = dict[str, Any]  # the game's own JSON

SKILLS = (1, 2, 3)  # a beginner, a fair player and an expert

# A bot is given a play, random numbers and a skill. It yields pairs of a wait in milliseconds and
# the key to press after it, or "" for none. It may look at the play, and never changes it.
Bot = Callable[[Any, Random, int], Iterator[tuple[int, str]]]


class Deal(Struct, frozen=True):
    """One day's room. It is stored, and is the same for everyone."""

    setup: Setup  # comes back as `Start.setup`
    goals: tuple[str, str, str]  # what earns one, two and three lanterns; shown beforehand
    twist_rules: str = ""  # in place of its twist's own, if the deal has more to tell


class Twist(Struct, frozen=True, kw_only=True):
    """A change to a room's rules for one day. The door announces it before the room is dealt."""

    key: str  # stored, so it never changes
    title: str  # up to 20 characters, as in "No flags"
    rules: str  # up to 110 characters, shown the day before and in practice too, so never "today"
    weekdays: Sequence[int] = (0, 1, 2, 3, 4, 5, 6)  # the days when it may come; Monday is 0


class Day(Struct, frozen=True, kw_only=True):
    """What a room is dealt from. It follows from the board's secret and the date alone."""

    seed: int  # it differs for each room, and is also `Start.seed`
    twist: str = ""  # the key of one of the room's twists, or "" for none
    difficulty: int = 3  # from 1 on a Monday to 5 on a Saturday
    number: int = 1  # the date, as `date.toordinal` gives it
    make_up: bool = False  # the second deal of that date, for those who missed it; never twisted
    deck_seed: int = 0  # the same on every date: shuffle a deck by it, and walk it by `number`
    earlier: Mapping[str, int] = {}  # how many earlier dates had each twist, with "" for none


class Room(Struct, frozen=True, kw_only=True):
    """A game's room in the Descent.

    The game's `start` plays it, with `Start.mode` "room", "practice" or "variant". Each try asks
    for `Begin` before it shows anything that could be studied, and for one `Record`.
    """

    title: str
    blurb: str  # up to 46 characters
    rules: str  # a short paragraph, shown with the goals
    # A room has one of these two, or both. Each takes the game's content, and may take seconds.
    deal: Callable[[int, Any], Deal] | None = None  # from a seed
    deal_day: Callable[[Day, Any], Deal] | None = None  # with it, `deal` deals only the variant
    lanterns: Callable[[Setup, Result], int]  # 0 to 3, and 0 for an empty result
    missed: Callable[[Setup, Result], str] | None = None  # a line on how more could be earned
    daily: bool = False  # it is the game's daily: the same seed, the same one try, the same hall
    halls: Sequence[Hall] = ()  # with any, the game's page also offers it, freshly dealt
    bot: Bot | None = None  # plays it for the house rivals
    self_contained: bool = False  # its plays need only their setup, so edited content stops none
    untimed: bool = False  # it has no clock, so a try whose line drops waits until the day ends
    twists: Sequence[Twist] = ()  # these need `deal_day`
    # If the variant on the game's page is another game than the room: its title, blurb and rules.
    variant_words: tuple[str, str, str] | None = None

    def dealt(self, day: Day, content: Any = None) -> Deal:
        """Deal the room for a day, with whichever of the two dealers it has."""
        if self.deal_day:
            return self.deal_day(day, content)
        assert self.deal
        return self.deal(day.seed, content)

    def as_variant(self) -> "Room":
        """The room as the game's own page offers it."""
        title, blurb, rules = self.variant_words or (self.title, self.blurb, self.rules)
        deal_day = None if self.deal else self.deal_day
        return replace(self, title=title, blurb=blurb, rules=rules, deal_day=deal_day, twists=())


class Challenge(Struct, frozen=True, kw_only=True):
    """A finished play's deal can be left for another, who starts with `Start.mode` "challenge"."""

    # How far a play has come, from 0 to 100. The taker sees it live, so it must give nothing away.
    progress: Callable[[Any], int]
    merit: Callable[[Result], tuple[int, ...]]  # the higher wins; it may get an empty result
    summary: Callable[[Result], str]  # a few words, as in "won in 1:07"
    setup: Callable[[Any], Setup] | None = None  # what the player chose, which binds the taker
    bot: Bot | None = None  # plays a challenge with no setup, for the house rivals


class Badge(Struct, frozen=True, kw_only=True):
    key: str  # stored, so it never changes
    title: str  # up to 18 characters
    feat: str  # up to 46 characters: how it is earned
    earned: Callable[[Result], bool]  # asked of each result of the game, rooms' included
