"""Titles and badges, and the colours and tokens that they unlock."""

from collections.abc import Collection, Iterable

from msgspec import Struct

from door import kit
from door.descent.house_rivals import HOUSE_RIVALS, HouseRival
from door.descent.race import TITLE_LEAD

STREAK_DAYS = 7


class Award(Struct, frozen=True):
    key: str  # stored, so it never changes
    title: str
    feat: str
    colour: int = kit.YELLOW

    @property
    def kind(self) -> str:
        """Either "title" or "badge"."""
        return self.key.partition(":")[0]


def title_for(rival: HouseRival) -> Award:
    feat = f"Lead the {rival.name} by {TITLE_LEAD} ft, or win its week."
    return Award(f"title:{rival.key}", rival.title, feat, rival.colour)


def badge_of(game: kit.Game, badge: kit.Badge) -> Award:
    return Award(f"badge:{game.name}:{badge.key}", badge.title, badge.feat, game.palette.accent)


BOTTOM = Award("title:bottom", "Deep Delver", "Reach the last cavern.", kit.LIGHT_CYAN)
CHAMPION = Award("title:champion", "Champion", "Win the most lanterns in a season.")
TITLES = (*map(title_for, HOUSE_RIVALS), BOTTOM, CHAMPION)  # the humblest first

PERFECT = Award("badge:perfect", "Perfect Day", "Earn 12 lanterns in a day.")
REGULAR = Award("badge:regular", "Lamplighter", f"Earn a lantern on {STREAK_DAYS} days in a row.")


def badges(games: Iterable[kit.Game]) -> list[Award]:
    return [PERFECT, REGULAR, *(badge_of(game, each) for game in games for each in game.badges)]


# Each with the number of titles that unlocks it.
_COLOURS = (
    ("white", kit.WHITE, 0), ("green", kit.LIGHT_GREEN, 1), ("cyan", kit.LIGHT_CYAN, 2),
    ("blue", kit.LIGHT_BLUE, 3), ("pink", kit.PINK, 4), ("red", kit.LIGHT_RED, 5),
    ("gold", kit.YELLOW, 6),
)  # fmt: skip
# Each with the number of badges that unlocks it.
_TOKENS = (
    ("face", "☻", 0), ("diamond", "♦", 2), ("spade", "♠", 4), ("heart", "♥", 7),
    ("peak", "▲", 10), ("omega", "Ω", 14), ("infinity", "∞", 18),
)  # fmt: skip
COLOURS = {name: colour for name, colour, _ in _COLOURS}
TOKENS = {name: token for name, token, _ in _TOKENS}


class Look(Struct, frozen=True):
    """How a player stands in the shaft. Each part is a name from `choices`."""

    title: str = ""
    colour: str = ""
    token: str = ""

    @property
    def ink(self) -> int:
        return COLOURS[self.colour]

    @property
    def mark(self) -> str:
        return TOKENS[self.token]


def _titles_and_badges(held: Collection[str]) -> tuple[int, int]:
    titles = sum(title.key in held for title in TITLES)
    return titles, len(held) - titles


def choices(held: Collection[str]) -> dict[str, list[str]]:
    """What the keys of a player's awards unlock, for each part of a `Look`."""
    titles, badges = _titles_and_badges(held)
    return {
        "title": [title.title for title in TITLES if title.key in held] or [""],
        "colour": [name for name, _, needed in _COLOURS if needed <= titles],
        "token": [name for name, _, needed in _TOKENS if needed <= badges],
    }


def look(held: Collection[str], chosen: dict[str, str]) -> Look:
    """The player's choices, and the latest unlocked where they have made none."""
    return Look(
        **{
            part: chosen[part] if chosen.get(part) in names else names[-1]
            for part, names in choices(held).items()
        }
    )


def next_unlocks(held: Collection[str]) -> list[str]:
    titles, badges = _titles_and_badges(held)
    colours = [f"Your next title unlocks {name}." for name, _, n in _COLOURS if n > titles]
    tokens = [f"{n} badges unlock the {name}." for name, _, n in _TOKENS if n > badges]
    return [*colours[:1], *tokens[:1]]
