"""What a game may offer beyond its own page: a room in the Descent, challenges and badges."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from msgspec import Struct

from door.kit.chance import Random
from door.kit.halls import Hall, Result

Setup = dict[str, Any]  # the game's own JSON

SKILLS = (1, 2, 3)  # a beginner, a fair player and an expert

# Given a play, chance and a skill, it yields a wait in milliseconds and then the key to press,
# or "" for none, at a human pace. It may look at the play between keys, and never changes it.
Bot = Callable[[Any, Random, int], Iterator[tuple[int, str]]]


class Deal(Struct, frozen=True):
    """One day's room. It is stored, and is the same for everyone."""

    setup: Setup  # comes back as `Start.setup`
    goals: tuple[str, str, str]  # what earns one, two and three lanterns; shown beforehand


class Room(Struct, frozen=True, kw_only=True):
    """The game's `start` plays it, with `Start.mode` "room", "practice" or "variant".

    Each try asks for `Begin` before it shows anything that could be studied, and for one `Record`.
    """

    title: str
    blurb: str  # up to 46 characters
    rules: str  # a short paragraph, shown with the goals
    deal: Callable[[int, Any], Deal]  # from a seed and the game's content; it may take seconds
    lanterns: Callable[[Setup, Result], int]  # 0 to 3, and 0 for an empty result
    missed: Callable[[Setup, Result], str] | None = None  # a line on how more could be earned
    daily: bool = False  # it is the game's daily: the same seed, the same one try, the same hall
    halls: Sequence[Hall] = ()  # with any, the game's page also offers it, freshly dealt
    bot: Bot | None = None


class Challenge(Struct, frozen=True, kw_only=True):
    """A finished play's deal can be left for another, who starts with `Start.mode` "challenge"."""

    progress: Callable[[Any], int]  # a play's, 0 to 100; shown live, so it gives nothing away
    merit: Callable[[Result], tuple[int, ...]]  # the higher wins; takes an empty result too
    summary: Callable[[Result], str]  # a few words, as in "won in 1:07"
    setup: Callable[[Any], Setup] | None = None  # what the player chose, which binds the taker
    bot: Bot | None = None  # plays a challenge with no setup, for the house rivals


class Badge(Struct, frozen=True, kw_only=True):
    key: str  # stored, so it never changes
    title: str  # up to 18 characters
    feat: str  # up to 46 characters: how it is earned
    earned: Callable[[Result], bool]  # asked of each result of the game, rooms' included
