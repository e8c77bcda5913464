"""Where the Hurkle hides, the hints, and the score."""

from msgspec import Struct

from door import kit

SIDE = 15
GUESSES = 4
LINES = range(1, SIDE + 1)
MIDDLE = (8, 8)
TOP, LEFT, NARROW_LEFT = 2, 5, 3  # where the northwest square is on the page

Place = tuple[int, int]  # column from the west and row from the north, 1 to 15
Bearing = tuple[int, int]  # -1, 0 or 1 on each axis

COMPASS = {
    (-1, -1): "northwest", (0, -1): "north", (1, -1): "northeast",
    (-1, 0): "west", (1, 0): "east",
    (-1, 1): "southwest", (0, 1): "south", (1, 1): "southeast",
}  # fmt: skip


def hide(seed: int) -> Place:
    row, column = divmod(kit.Random(seed).randrange(SIDE * SIDE), SIDE)
    return column + 1, row + 1


def on_grid(place: Place) -> bool:
    return min(place) >= 1 and max(place) <= SIDE


def place_at(click: kit.Click) -> Place:
    column = (click.x - NARROW_LEFT) // 2 if click.narrow else (click.x - LEFT) // 3
    return column + 1, click.y - TOP + 1


def bearing(origin: Place, target: Place) -> Bearing:
    (x, y), (to_x, to_y) = origin, target
    return _sign(to_x - x), _sign(to_y - y)


def walk(origin: Place, target: Place) -> str:
    """The number pad keys that take the cursor to the target."""
    across, down = target[0] - origin[0], target[1] - origin[1]
    return ("6" if across > 0 else "4") * abs(across) + ("2" if down > 0 else "8") * abs(down)


def points(guess: int) -> int:
    """The score for a find on this guess, counting from 1."""
    return 100 * (GUESSES + 1 - guess)


class Hunt(Struct):
    hiding_place: Place
    guesses: list[Place] = []

    @property
    def found(self) -> bool:
        return self.hiding_place in self.guesses

    @property
    def over(self) -> bool:
        return self.found or len(self.guesses) == GUESSES

    @property
    def score(self) -> int:
        return points(len(self.guesses)) if self.found else 0

    def hint(self, guess: Place) -> Bearing:
        return bearing(guess, self.hiding_place)

    def still_possible(self, axis: int) -> list[int]:
        """The columns (axis 0) or rows (axis 1) that fit every hint so far."""
        lines = list(LINES)
        for guess in self.guesses:
            way = self.hint(guess)[axis]
            lines = [line for line in lines if bearing(guess, (line, line))[axis] == way]
        return lines


def _sign(number: int) -> int:
    return max(-1, min(1, number))
