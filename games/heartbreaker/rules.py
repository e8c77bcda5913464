"""The rules: levels, hearts, arrows and the three endings. Times are in milliseconds."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from enum import Enum
from typing import Literal

from msgspec import Struct

from door import kit

COLUMNS = 39
HEART_ROWS = range(1, 6)  # the player walks row 0
STEPS_A_SECOND = 3
COUNTDOWN = 3000
RELOAD = 300
# A line's jitter can bring a well-timed shot in early. One this close waits for the reload.
EARLY_SHOT = 100
KEY_REPEAT = 33  # on average, steps can come no faster than a held key repeats
BUNCHED_KEYS = 3  # this many steps may arrive at once, since real key presses can share a packet

JUMP = {"f1", "up", "1", "i"}
SHOOT = {"f2", " ", "down", "2", "k"}
LEFT = {"f3", "left", "3", "j"}
RIGHT = {"f4", "right", "4", "l"}

Cell = tuple[int, int]  # column, row
Look = Literal["gold", "cracked", "bud"]


class Figures(Struct, frozen=True):
    seconds: int
    hearts: int
    arrows: int
    resistance: int


LEVELS = {
    1: Figures(99, 35, 3, 5),
    2: Figures(80, 40, 4, 4),
    3: Figures(70, 45, 4, 3),
    4: Figures(55, 50, 5, 2),
    5: Figures(45, 50, 7, 1),
}
LAST_LEVEL = max(LEVELS)
SECONDS_FOR_RESISTANCE = 3


class Ending(Enum):
    """Each value is the key of the ending's hall."""

    FAME = "fame"
    MAIDS = "maids"
    WEDDING = "wedding"


HALL_TITLES = {Ending.FAME: "Hall of Fame", Ending.MAIDS: "Old Maids", Ending.WEDDING: "Wedding"}


class Shot(Struct, frozen=True, gc=False):
    at: int
    column: int
    row: int | None  # the row of the heart that it hit, or None for a miss


class Field(ABC):
    """Hearts, arrows and the player, on a clock of their own that starts at 0.

    Nothing that the player does changes where a heart or an arrow goes, so one seed gives everyone
    the same game. For that, a broken heart goes on jumping unseen.
    """

    number: int  # which level or wave this is

    def __init__(self, seed: str, seconds: int, steps_a_second: int) -> None:
        self._chance, self._jumps = kit.Random(seed), kit.Random(f"{seed} jumps")
        self.seconds, self.steps_a_second = seconds, steps_a_second
        self.now = self.steps = 0
        self._second = self._steps_this_second = 0
        self.column = COLUMNS // 2
        self.hearts: list[Cell] = []
        self._dealt: list[Cell] = []  # where every heart is, whole or broken
        self.arrows: list[Cell] = []
        self.hits = 0
        self.reels_until = 0  # the player reels from a hit until this time
        self.shot: Shot | None = None
        self._shot_waits = False  # a shot came just too early, and fires on the reload
        self._loaded = 0  # when the next shot can be fired
        self._rested = 0  # when the steps so far would have ended, at the pace of a held key

    @property
    def broken(self) -> int:
        return len(self._dealt) - len(self.hearts)

    @property
    def seconds_left(self) -> int:
        return self.seconds - self._second

    @property
    @abstractmethod
    def over(self) -> bool: ...

    @property
    def due(self) -> int:
        """When something next happens by itself."""
        step = 1000 * self._second + (self._steps_this_second + 1) * 1000 // self.steps_a_second
        return min(step, self._loaded) if self._shot_waits else step

    @property
    def target(self) -> int | None:
        """The row of the heart that a shot would break."""
        return min((row for column, row in self.hearts if column == self.column), default=None)

    @property
    def special_hearts(self) -> Mapping[Cell, Look]:
        """The hearts in sight that are not plain red ones, and so are not among `hearts`."""
        return {}

    def advance(self, now: int) -> None:
        """Let all that was due by `now` happen, in order."""
        while not self.over:
            due = self.due
            if due > now:
                self.now = max(self.now, now)
                return
            self.now = due
            if self._shot_waits and due == self._loaded:
                self.shoot()
            else:
                self._step()

    def walk(self, direction: int) -> None:
        if self._may_move():
            self.column = (self.column + direction) % COLUMNS

    def jump(self) -> None:
        if self._may_move():
            self.column = (self.column + self._jumps.randrange(1, COLUMNS)) % COLUMNS

    def shoot(self) -> None:
        self._shot_waits = 0 < self._loaded - self.now <= EARLY_SHOT
        if self.now >= self._loaded:
            self._loaded = self.now + RELOAD
            self._fire(self.target)

    def _fire(self, row: int | None) -> None:
        if row is not None:
            self.hearts.remove((self.column, row))
        self.shot = Shot(self.now, self.column, row)

    def _may_move(self) -> bool:
        """Count one more step, unless it comes faster than a hand could have pressed it."""
        if self._rested - self.now > (BUNCHED_KEYS - 1) * KEY_REPEAT:
            return False
        self._rested = max(self._rested, self.now) + KEY_REPEAT
        self._shot_waits = False
        return True

    def _step(self) -> None:
        self.steps += 1
        self._steps_this_second = (self._steps_this_second + 1) % self.steps_a_second
        if not self._steps_this_second:
            self._second += 1
        for _ in range(self.arrows.count((self.column, 1))):
            self._take_hit()
        self.arrows = [(x, row - 1) if row > 1 else self._new_arrow() for x, row in self.arrows]
        self._stir()

    def _stir(self) -> None:
        """Move the hearts, as happens at each step."""
        self._move_a_heart()

    def _take_hit(self) -> None:
        self.hits += 1
        self.reels_until = self.now + 1000 // self.steps_a_second

    def _deal_hearts(self, count: int) -> None:
        for _ in range(count):
            self._dealt.append(self._free_cell())
            self.hearts.append(self._dealt[-1])

    def _deal_arrows(self, count: int) -> None:
        while len(self.arrows) < count:
            # The player cannot move before the start, so no arrow lies in wait below.
            if (arrow := self._new_arrow())[0] != self.column:
                self.arrows.append(arrow)

    def _new_arrow(self) -> Cell:
        column = self._chance.randrange(COLUMNS)
        return column, self._chance.choice(self._arrow_rows(column))

    @abstractmethod
    def _arrow_rows(self, column: int) -> Sequence[int]:
        """Where in this column an arrow may start."""

    def _move_a_heart(self) -> Cell:
        """Make one heart jump, whole or broken, and return where it landed."""
        which = self._chance.randrange(len(self._dealt))
        old, new = self._dealt[which], self._free_cell()
        self._dealt[which] = new
        if old in self.hearts:
            self._move_whole_heart(old, new)
        return new

    def _move_whole_heart(self, old: Cell, new: Cell) -> None:
        self.hearts[self.hearts.index(old)] = new

    def _free_cell(self) -> Cell:
        while True:
            cell = self._chance.randrange(COLUMNS), self._chance.choice(HEART_ROWS)
            if cell not in self._dealt:
                return cell


def press(field: Field, key: str) -> None:
    if key in SHOOT:
        field.shoot()
    elif key in LEFT:
        field.walk(-1)
    elif key in RIGHT:
        field.walk(1)
    elif key in JUMP:
        field.jump()


class Level(Field):
    """One level, from the deal until it is cleared or lost."""

    def __init__(self, number: int, seed: int, spare_resistance: int = 0) -> None:
        self.number, self.figures = number, LEVELS[number]
        seconds = self.figures.seconds + SECONDS_FOR_RESISTANCE * spare_resistance
        super().__init__(f"{seed} level {number}", seconds, STEPS_A_SECOND)
        self.resistance = self.figures.resistance
        self._deal_hearts(self.figures.hearts)
        # For each column, the rows where a heart has been. Arrows start from those.
        self.visited = [bytes(y for x, y in self.hearts if x == at) for at in range(COLUMNS)]
        # The hearts mill about until each column has held one, so that none is safe from arrows.
        while not all(self.visited):
            column, row = self._move_a_heart()
            if row not in self.visited[column]:
                self.visited[column] += bytes((row,))
        self._deal_arrows(self.figures.arrows)

    @property
    def over(self) -> bool:
        return not (self.hearts and self.resistance and self.seconds_left)

    @property
    def ending(self) -> Ending | None:
        """How the whole game ended, if it did."""
        if not self.resistance:
            return Ending.WEDDING
        if not self.hearts:
            return Ending.FAME if self.number == LAST_LEVEL else None
        return None if self.seconds_left else Ending.MAIDS

    def _take_hit(self) -> None:
        super()._take_hit()
        self.resistance = max(0, self.resistance - 1)

    def _arrow_rows(self, column: int) -> Sequence[int]:
        return self.visited[column]


def hall_score(level: Level, starting_level: int) -> int:
    """The score of a game that ended on this level."""
    if level.ending is Ending.FAME:
        return 72814 * (5 * level.seconds_left + 10 * starting_level) // 10000
    if level.ending is Ending.MAIDS:
        return 10 * level.number - len(level.hearts)
    return 2 * level.broken + 5 * level.number
