"""The rules of Waves: one minute, ever quicker, with a combo for shots that do not miss."""

from collections.abc import Sequence

from door import kit
from games.heartbreaker.rules import Cell, Field

HALL = "waves"
WAVES = ((2, 34), (3, 22), (4, 22), (5, 22))  # steps a second, and hearts that join the field
WAVE_SECONDS = 15
ARROWS = 5
HEART_POINTS = 10
HITS_A_MULTIPLE = 4  # each run of this many hearts raises the multiplier by one
TOP_MULTIPLE = 5
STUN = 1000  # milliseconds without a shot, after a hit
# A heart can jump while the key is on its way down the line. So a miss within this many
# milliseconds of a heart leaving the column does not end the combo.
GRACE = 700
_ARROW_ROWS = (4, 5)  # at five steps a second, a higher start would leave no time to dodge


def goals_reached(setup: kit.Setup, score: int) -> int:
    return sum(1 for goal in setup.get("scores", ()) if score >= goal)


class Waves(Field):
    """Each wave comes on time, whatever is left of the last, so everyone meets the same ones."""

    def __init__(self, seed: int) -> None:
        pace, hearts = WAVES[0]
        super().__init__(f"{seed} waves", WAVE_SECONDS * len(WAVES), pace)
        self.number = 1
        self.score = self.combo = self.best_combo = 0
        self._vacated: dict[int, int] = {}  # when a heart last jumped out of each column
        self._deal_hearts(hearts)
        self._deal_arrows(ARROWS)

    @property
    def over(self) -> bool:
        return not self.seconds_left

    @property
    def multiple(self) -> int:
        """What the next heart's points are multiplied by."""
        return min(1 + self.combo // HITS_A_MULTIPLE, TOP_MULTIPLE)

    def shoot(self) -> None:
        if self.now >= self.reels_until:
            super().shoot()
        else:
            self._shot_waits = False

    def _fire(self, row: int | None) -> None:
        super()._fire(row)
        if row is not None:
            self.score += HEART_POINTS * self.multiple
            self.combo += 1
            self.best_combo = max(self.best_combo, self.combo)
        elif self.now - self._vacated.get(self.column, -GRACE) >= GRACE:
            self.combo = 0

    def _take_hit(self) -> None:
        super()._take_hit()
        self.combo, self.reels_until = 0, self.now + STUN

    def _step(self) -> None:
        super()._step()
        if not self.over and self._second == WAVE_SECONDS * self.number:
            self.steps_a_second, hearts = WAVES[self.number]
            self.number += 1
            self._deal_hearts(hearts)

    def _move_whole_heart(self, old: Cell, new: Cell) -> None:
        super()._move_whole_heart(old, new)
        self._vacated[old[0]] = self.now

    def _arrow_rows(self, column: int) -> Sequence[int]:
        return _ARROW_ROWS
