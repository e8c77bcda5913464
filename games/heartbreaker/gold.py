"""The rules of the room: one minute, in which gold hearts come and go close to one another.

Red hearts are everywhere and worth little. So the points are in turning back and forth after the
gold, and a player who only walks one way passes most of it by.
"""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from door import kit
from games.heartbreaker import twists
from games.heartbreaker.rules import COLUMNS, Cell, Field, Look, Shot

SECONDS = 60
RED_POINTS, GOLD_POINTS = 10, 150
STUN = 1000  # milliseconds without a shot, after a hit
QUIVER = 3  # the most shots that the player holds, under the twist that makes them few

_GOLD_ROWS, _RED_ROWS, _ARROW_ROWS = (1, 2), (3, 4, 5), (4, 5)
_STEPS_A_SECOND = 4
_REDS = 16  # red hearts on the field

# These times are in milliseconds.
_GOLD_EVERY = 1000
_GOLD_LASTS = 2250
_LONGER = {twists.TOUGH.key: 500, twists.BUDS.key: 1000}  # added to that, under these twists
_IN_BUD = 1250
_IN_SIGHT = 1000
_DRIFTS_EVERY = 1000
_SHOT_RETURNS_EVERY = 1500

_KEEPS_COURSE = 0.3  # the chance that the next gold heart is on the same side as the last


class _Pace(Struct, frozen=True):
    arrows: int
    hop: tuple[int, int]  # the fewest and the most columns from one gold heart to the next


_PACES = {
    1: _Pace(3, (2, 5)),
    2: _Pace(4, (2, 6)),
    3: _Pace(4, (3, 6)),
    4: _Pace(5, (3, 6)),
    5: _Pace(5, (3, 7)),
}


class GoldHeart(Struct):
    column: int
    row: int
    born: int
    drift: int  # which way it goes, if gold hearts are flighty
    hits_left: int
    drifted: int = 0  # how many columns it has moved


class GoldField(Field):
    number = 1

    def __init__(self, setup: kit.Setup) -> None:
        self._pace, self.twist = _PACES[setup["difficulty"]], setup["twist"]
        super().__init__(f"{setup['seed']} gold", SECONDS, _STEPS_A_SECOND)
        # Red hearts have their own random numbers, so breaking them moves no gold and no arrow.
        self._red_chance = kit.Random(f"{setup['seed']} red")
        self.gold: list[GoldHeart] = []  # the oldest first
        self.gold_broken = self.red_broken = 0
        self.shots_left = QUIVER if self.twist == twists.FEW_SHOTS.key else None
        self._last_gold, self._heading = self.column, self._chance.choice((-1, 1))
        self._gold_dealt = self._shots_returned = 0
        self._missed_last = False
        while len(self.hearts) < _REDS:
            self._add_red()
        self._add_gold()
        self._deal_arrows(self._pace.arrows)

    @property
    def over(self) -> bool:
        return not self.seconds_left

    @property
    def score(self) -> int:
        return GOLD_POINTS * self.gold_broken + RED_POINTS * self.red_broken

    @property
    def broken(self) -> int:
        return self.gold_broken + self.red_broken

    @property
    def target(self) -> int | None:
        heart = self._gold_below()
        return heart.row if heart else super().target

    @property
    def special_hearts(self) -> Mapping[Cell, Look]:
        is_shy = self.twist == twists.SHY.key
        return {
            (heart.column, heart.row): self._look_of(heart)
            for heart in self.gold
            if not (is_shy and self.now - heart.born >= _IN_SIGHT)
        }

    def is_a_bud(self, heart: GoldHeart) -> bool:
        return bool(self.twist == twists.BUDS.key and self.now - heart.born < _IN_BUD)

    def shoot(self) -> None:
        if self.now < self.reels_until or self.shots_left == 0:
            self._shot_waits = False
        elif self.target is None and not self._missed_last:
            # One miss costs nothing, not even a reload.
            self._missed_last, self.shot = True, Shot(self.now, self.column, None)
        else:
            super().shoot()

    def _fire(self, row: int | None) -> None:
        self._missed_last, self.shot = row is None, Shot(self.now, self.column, row)
        if row is None:
            return
        if self.shots_left:
            self.shots_left -= 1
        if heart := self._gold_below():
            heart.hits_left -= 1
            if not heart.hits_left:
                self.gold.remove(heart)
                if not self.is_a_bud(heart):
                    self.gold_broken += 1
        else:
            self.hearts.remove((self.column, row))
            self.red_broken += 1

    def _look_of(self, heart: GoldHeart) -> Look:
        if self.is_a_bud(heart):
            return "bud"
        return "cracked" if self.twist == twists.TOUGH.key and heart.hits_left == 1 else "gold"

    def _gold_below(self) -> GoldHeart | None:
        below = (heart for heart in self.gold if heart.column == self.column)
        return min(below, key=lambda heart: heart.row, default=None)

    def _take_hit(self) -> None:
        super()._take_hit()
        self.reels_until = self.now + STUN

    def _stir(self) -> None:
        lasts = _GOLD_LASTS + _LONGER.get(self.twist, 0)
        self.gold = [heart for heart in self.gold if self.now - heart.born < lasts]
        if self.twist == twists.FLIGHTY.key:
            for heart in self.gold:
                if (self.now - heart.born) // _DRIFTS_EVERY > heart.drifted:
                    heart.drifted += 1
                    heart.column = (heart.column + heart.drift) % COLUMNS
        if self.now >= self._gold_dealt * _GOLD_EVERY:
            self._add_gold()
        if len(self.hearts) < _REDS:  # a step is shorter than a reload, so they never run out
            self._add_red()
        if self.shots_left is not None and self.now // _SHOT_RETURNS_EVERY > self._shots_returned:
            self._shots_returned += 1
            self.shots_left = min(self.shots_left + 1, QUIVER)

    def _add_gold(self) -> None:
        chance = self._chance
        hop = chance.randint(*self._pace.hop)
        if chance.random() >= _KEEPS_COURSE:
            self._heading = -self._heading
        if not 0 < self._last_gold + self._heading * hop < COLUMNS - 1:
            self._heading = -self._heading
        self._last_gold += self._heading * hop
        row = _GOLD_ROWS[self._gold_dealt % len(_GOLD_ROWS)]
        hits = 2 if self.twist == twists.TOUGH.key else 1
        self.gold.append(GoldHeart(self._last_gold, row, self.now, chance.choice((-1, 1)), hits))
        self._gold_dealt += 1

    def _add_red(self) -> None:
        cell = self._red_chance.randrange(COLUMNS), self._red_chance.choice(_RED_ROWS)
        if cell not in self.hearts:
            self.hearts.append(cell)

    def _arrow_rows(self, column: int) -> Sequence[int]:
        return _ARROW_ROWS
