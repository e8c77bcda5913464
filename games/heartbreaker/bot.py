"""A bot with human limits. It sets the room's goals, and plays for the house rivals."""

from collections import Counter, deque
from collections.abc import Collection, Iterator, Set
from typing import Any, NamedTuple

from msgspec import Struct

from door import kit
from games.heartbreaker.gold import GoldField
from games.heartbreaker.rules import COLUMNS, COUNTDOWN, RELOAD, STEPS_A_SECOND, Cell, Field

GLANCE = 20  # milliseconds between looks


class Limits(Struct, frozen=True):
    reaction: int  # milliseconds from a screen being drawn until it is acted on
    key_gap: int  # the fewest milliseconds between two keys
    slips: float = 0  # the share of its steps at which it shoots too soon instead


SKILLS = {1: Limits(450, 340, 0.10), 2: Limits(330, 240, 0.05), 3: Limits(250, 167, 0.02)}


class Sight(Struct, frozen=True):
    """What one screen shows, by the field's columns and rows."""

    column: int
    arrows: Set[Cell]
    hearts: Collection[Cell]  # those worth going for, each listed once for every shot it needs
    step: int = 1000 // STEPS_A_SECOND  # milliseconds from one step of the arrows to the next
    holds_fire: bool = False


class _Typed(NamedTuple):
    at: int
    direction: int  # -1 or 1 for a step, and 0 for a shot
    shot_column: int | None = None


class Bot:
    """Sweeps towards the nearest hearts, and keeps out of columns where an arrow is about to land.

    It acts on a screen one reaction after it was drawn, and allows for the keys typed since.
    """

    def __init__(self, limits: Limits, chance: kit.Random) -> None:
        self._limits, self._chance = limits, chance
        self._screens: deque[tuple[int, Sight]] = deque()
        self._sight: Sight | None = None
        self._drawn = 0  # when the screen that it is acting on was drawn
        self._stepped = 0  # when it last saw the arrows move
        self._typed = deque([_Typed(-1000, 0)], maxlen=8)
        self._heading = 1

    def watch(self, now: int, sight: Sight) -> None:
        self._screens.append((now, sight))

    def choose(self, now: int) -> str:
        """The key that reaches the game now, or "" for none."""
        self._notice(now)
        sight = self._sight
        if not sight or now - self._typed[-1].at < self._limits.key_gap:
            return ""
        unseen = [key for key in self._typed if key.at > self._drawn]
        column = (sight.column + sum(key.direction for key in unseen)) % COLUMNS
        shot_at = Counter(key.shot_column for key in unseen if key.shot_column is not None)
        aim = self._aim(column, Counter(x for x, _ in sight.hearts) - shot_at)
        heading = self._heading
        wishes = [heading, 0, -heading] if aim else [0, heading, -heading]
        direction = next((way for way in wishes if self._safe(sight, column + way, now)), wishes[0])
        loaded = all(now - key.at >= RELOAD for key in self._typed if not key.direction)
        if direction and self._chance.random() >= self._limits.slips:
            self._typed.append(_Typed(now, direction))
            return "right" if direction > 0 else "left"
        if loaded and not sight.holds_fire and (aim == 0 or direction):
            self._typed.append(_Typed(now, 0, column))
            return " "
        return ""

    def _notice(self, now: int) -> None:
        """Take in each screen that was drawn at least a reaction ago."""
        while self._screens and self._screens[0][0] <= now - self._limits.reaction:
            self._drawn, sight = self._screens.popleft()
            if not self._sight or len(sight.arrows ^ self._sight.arrows) > 2:
                self._stepped = self._drawn
            self._sight = sight

    def _aim(self, column: int, hearts: Counter[int]) -> int | None:
        """How many columns away the best heart is. One behind the bot counts as twice as far."""
        half = COLUMNS // 2
        offsets = [(x - column + half) % COLUMNS - half for x in sorted(hearts)]
        aim = min(offsets, key=lambda x: abs(x) * (2 if x * self._heading < 0 else 1), default=None)
        if aim:
            self._heading = 1 if aim > 0 else -1
        return aim

    def _safe(self, sight: Sight, column: int, now: int) -> bool:
        """Whether no arrow will land in a column before the bot can press another key."""
        return not any(
            -GLANCE < self._stepped + row * sight.step - now <= self._limits.key_gap + GLANCE
            for x, row in sight.arrows
            if x == column % COLUMNS
        )


def _sight_of(field: Field) -> Sight:
    hearts, holds_fire = field.hearts.copy(), False
    if isinstance(field, GoldField):
        hearts, holds_fire = _worth_going_for(field)
    return Sight(field.column, set(field.arrows), hearts, 1000 // field.steps_a_second, holds_fire)


def _worth_going_for(field: GoldField) -> tuple[list[Cell], bool]:
    """Choose the hearts to head for in the room, and whether to hold fire meanwhile.

    Ripe gold comes first, even if it has hidden. Next comes a bud, to wait at, and last a red heart
    that is close at hand.
    """
    ripe = [heart for heart in field.gold if not field.is_a_bud(heart)]
    if ripe:
        return [(heart.column, heart.row) for heart in ripe for _ in range(heart.hits_left)], False
    if field.gold:
        return [(field.gold[0].column, field.gold[0].row)], True
    at_hand = [cell for cell in field.hearts if abs(cell[0] - field.column) <= 1]
    return at_hand, field.shots_left is not None


def field_keys(field: Field, chance: kit.Random, skill: int) -> Iterator[str]:
    """Yield a key, or "", for each GLANCE from when the field starts to move until it is over."""
    bot, now, seen = Bot(SKILLS[skill], chance), 0, None
    while not field.over:
        if seen != (field.steps, field.column, field.shot):
            seen = (field.steps, field.column, field.shot)
            bot.watch(now, _sight_of(field))
        now += GLANCE
        yield bot.choose(now)


def keys(play: Any, chance: kit.Random, skill: int) -> Iterator[tuple[int, str]]:
    """Play a room or a challenge, as `kit.Bot` describes."""
    yield 0, "enter"
    while play.run and not play.run.finished:
        field = play.run.field
        yield COUNTDOWN, ""
        yield from ((GLANCE, key) for key in field_keys(field, chance, skill))
        while play.run.field is field and not play.run.finished:
            yield GLANCE, ""
