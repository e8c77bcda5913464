"""Draws an empty room from a builder's parts: terraces, floors, pits, walls and ladders."""

from door import kit
from games.trapped.rules import AIR, LADDER, METAL, SPIKES, WALL

Spot = tuple[int, int]  # column and row

ROCK = "X"  # the room's body, which becomes brick or metal once it is known what is in the room
_HEIGHT = 10
_GROUND = _HEIGHT - 2  # the lowest row that is walked in


class Terrain:
    def __init__(self, chance: kit.Random, bombs: bool) -> None:
        """With `bombs`, some of what stands in the way is brick."""
        self._chance, self._bombs = chance, bombs
        self.width = chance.randint(13, 18)
        self.tiles = {(x, y): ROCK for y in range(_HEIGHT) for x in range(self.width)}
        self._fill(1, 1, self.width - 2, _GROUND, AIR)
        chance.choice((self._hillside, self._gallery, self._storeys, self._ledges))()
        for _ in range(chance.randint(1, 3)):
            self._obstacle()
        if chance.random() < 0.5:
            self.tiles = {(self.width - 1 - x, y): tile for (x, y), tile in self.tiles.items()}

    def floor(self) -> list[Spot]:
        """The empty places with a wall beneath."""
        return [
            (x, y)
            for (x, y), tile in self.tiles.items()
            if tile == AIR and self.tiles[x, y + 1] in (ROCK, WALL)
        ]

    def rows(self) -> list[str]:
        body = METAL if self._bombs else WALL
        return [
            "".join(self.tiles[x, y] for x in range(self.width)).replace(ROCK, body)
            for y in range(_HEIGHT)
        ]

    def _hillside(self) -> None:
        self._terraces(1, self.width - 1, highest=5, steps=(2, 2, 2, 1, 1, 3, -1, -2, -2))

    def _gallery(self) -> None:
        """A balcony over one end of the hall, and terraces that rise at the other."""
        chance = self._chance
        end, row = chance.randint(5, self.width - 7), chance.randint(4, 6)
        self._fill(1, row, end, 1, ROCK)
        self._terraces(end, self.width - 1, highest=4, steps=(1, 2, 2, -1))
        if chance.random() < 0.4:
            self._ladder(end + 1, row, short=chance.random() < 0.5)

    def _storeys(self) -> None:
        """Two floors, with a way through near each end."""
        chance = self._chance
        row = chance.randint(4, 5)
        self._fill(1, row, self.width - 2, 1, ROCK)
        self._terraces(1, self.width - 1, highest=6 - row, steps=(1, 2, -1, -2))
        shaft, hatch = chance.randint(1, 3), chance.randint(self.width // 2, self.width - 2)
        self._fill(hatch, row, min(chance.randint(0, 2), self.width - 1 - hatch), 1, AIR)
        self._fill(shaft, row, 1, 1, AIR)
        if chance.random() < 0.8:
            self._ladder(shaft, row, short=chance.random() < 0.4)

    def _ledges(self) -> None:
        """Shelves that climb across the hall."""
        chance = self._chance
        x, row = chance.randint(2, 5), chance.randint(6, 7)
        while x < self.width - 3 and row > 2:
            length = chance.randint(3, 5)
            legs = _GROUND + 1 - row if row == 7 or chance.random() < 0.3 else 1
            self._fill(x, row, min(length, self.width - 1 - x), legs, ROCK)
            if chance.random() < 0.3:
                self._ladder(x - 1, row, short=False)
            x, row = x + length + chance.choice((0, 0, 1)), row - chance.choice((0, 1, 2, 2))

    def _terraces(self, x: int, stop: int, highest: int, steps: tuple[int, ...]) -> None:
        chance = self._chance
        height = chance.choice((0, 0, 1))
        while x < stop:
            length = chance.randint(2, 5)
            length = stop - x if stop - x - length < 2 else length
            self._fill(x, _GROUND + 1 - height, length, height, ROCK)
            step = chance.choice(steps)
            if step == 3 and height + step <= highest and x + length < stop:
                self._ladder(x + length - 1, _GROUND + 1 - height - step, chance.random() < 0.5)
            x, height = x + length, max(0, min(height + step, highest))

    def _obstacle(self) -> None:
        chance, floor = self._chance, self.floor()
        level = [(x, y) for x, y in floor if (x - 1, y) in floor and (x + 1, y) in floor]
        if not level:
            return
        x, y = chance.choice(level)
        roof = max(above for above in range(y) if self.tiles[x, above] != AIR)
        walls = ("wall", "wall") if self._bombs else ()
        kind = chance.choice(("spikes", "pillar", "lintel", *walls))
        if kind == "spikes":
            thick = self.tiles.get((x, y + 2), ROCK) == ROCK
            self._fill(x, y + 1 if thick else y, 1, 1, SPIKES)
        elif kind == "pillar" and y - roof > 2:
            self._fill(x, y - 1, 1, 2, WALL)
        elif kind == "lintel":
            self._fill(x, roof + 1, 1, y - roof - chance.randint(1, 2), ROCK)
        elif kind == "wall":
            self._fill(x, roof + 1, 1, y - roof, WALL)
            if chance.random() < 0.3:
                self._fill(x, y, 1, 1, ROCK)  # so the bomb must be raised

    def _ladder(self, x: int, top: int, short: bool) -> None:
        """Put a ladder from this row down to the floor or, if `short`, to just out of reach."""
        foot = top
        while self.tiles[x, foot] == AIR:
            foot += 1
        if short and foot - top > 2:
            foot -= 1
        self._fill(x, top, 1, foot - top, LADDER)

    def _fill(self, left: int, top: int, width: int, height: int, tile: str) -> None:
        for y in range(top, top + height):
            for x in range(left, left + width):
                self.tiles[x, y] = tile
