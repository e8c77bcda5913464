"""The rules: levels, hearts, arrows and the three endings. Times are in milliseconds."""

from collections.abc import Iterator
from enum import Enum
from random import Random

from msgspec import Struct

COLUMNS = 39
HEART_ROWS = range(1, 6)  # the player walks row 0
STEPS_A_SECOND = 3
RELOAD = 300
# A line's jitter can bring a well-timed shot in early. One this close waits for the reload.
EARLY_SHOT = 100
KEY_REPEAT = 33
BUNCHED_KEYS = 3  # real key presses can share a packet

Cell = tuple[int, int]  # column, row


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


class Shot(Struct, frozen=True, gc=False):
    at: int
    column: int
    row: int | None  # of the heart that it broke


class Level:
    """One level, from the deal until it is cleared or lost. Nothing moves before `starts`."""

    def __init__(self, number: int, random: Random, starts: int, spare_resistance: int = 0) -> None:
        self.number, self.figures, self._random = number, LEVELS[number], random
        self.seconds = self.figures.seconds + SECONDS_FOR_RESISTANCE * spare_resistance
        self.starts = self.now = starts
        self.steps = 0
        self.column = COLUMNS // 2
        self.resistance = self.figures.resistance
        self.hit_on_step: int | None = None
        self.shot: Shot | None = None
        self._shot_waits = False
        self._loaded = self._rested = starts
        self.hearts: list[Cell] = []
        self.haunts: list[list[int]] = [[] for _ in range(COLUMNS)]  # rows a heart is or was in
        self._deal()
        self.arrows: list[Cell] = []
        while len(self.arrows) < self.figures.arrows:
            # The player cannot move before the start, so no arrow lies in wait below.
            if (arrow := self._new_arrow())[0] != self.column:
                self.arrows.append(arrow)

    @property
    def broken(self) -> int:
        return self.figures.hearts - len(self.hearts)

    @property
    def seconds_left(self) -> int:
        return self.seconds - self.steps // STEPS_A_SECOND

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

    @property
    def due(self) -> int:
        """When something next happens by itself."""
        step = self.starts + (self.steps + 1) * 1000 // STEPS_A_SECOND
        return min(step, self._loaded) if self._shot_waits else step

    def advance(self, now: int) -> None:
        """Let all that was due by `now` happen, in order."""
        while not self.over and self.due <= now:
            self.now = self.due
            if self._shot_waits and self.now == self._loaded:
                self.shoot()
            else:
                self._step()
        if not self.over:
            self.now = max(self.now, now)

    def walk(self, direction: int) -> None:
        if self._may_move():
            self.column = (self.column + direction) % COLUMNS

    def jump(self) -> None:
        if self._may_move():
            self.column = (self.column + self._random.randrange(1, COLUMNS)) % COLUMNS

    def shoot(self) -> None:
        self._shot_waits = 0 < self._loaded - self.now <= EARLY_SHOT
        if self.now < self._loaded:
            return
        self._loaded = self.now + RELOAD
        row = min((row for column, row in self.hearts if column == self.column), default=None)
        if row is not None:
            self.hearts.remove((self.column, row))
        self.shot = Shot(self.now, self.column, row)

    def _may_move(self) -> bool:
        if self._rested - self.now > (BUNCHED_KEYS - 1) * KEY_REPEAT:
            return False
        self._rested = max(self._rested, self.now) + KEY_REPEAT
        self._shot_waits = False
        return True

    def _deal(self) -> None:
        for _ in range(self.figures.hearts):
            self.hearts.append(self._land())
        # The hearts mill about until each column has held one, so that none is safe from arrows.
        while not all(self.haunts):
            self._move_a_heart()

    def _step(self) -> None:
        self.steps += 1
        self.arrows = list(self._risen_arrows())
        if self._random.randrange(self.figures.hearts) < len(self.hearts):
            self._move_a_heart()

    def _risen_arrows(self) -> Iterator[Cell]:
        for column, row in self.arrows:
            if (column, row) == (self.column, 1) and self.resistance:
                self.resistance -= 1
                self.hit_on_step = self.steps
            yield (column, row - 1) if row > 1 else self._new_arrow()

    def _new_arrow(self) -> Cell:
        column = self._random.randrange(COLUMNS)
        return column, self._random.choice(self.haunts[column])

    def _move_a_heart(self) -> None:
        self.hearts[self._random.randrange(len(self.hearts))] = self._land()

    def _land(self) -> Cell:
        """A free cell for a heart, from now on a place where arrows start."""
        while True:
            column, row = self._random.randrange(COLUMNS), self._random.choice(HEART_ROWS)
            if (column, row) not in self.hearts:
                if row not in self.haunts[column]:
                    self.haunts[column].append(row)
                return column, row


def hall_score(level: Level, starting_level: int) -> int:
    """The score of a game that ended on this level."""
    if level.ending is Ending.FAME:
        return 72814 * (5 * level.seconds_left + 10 * starting_level) // 10000
    if level.ending is Ending.MAIDS:
        return 10 * level.number - len(level.hearts)
    return 2 * level.broken + 5 * level.number
