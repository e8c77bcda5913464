"""Pictures in half blocks: two square pixels to a cell, and a block alphabet."""

from collections.abc import Mapping, Sequence
from functools import cache

from door.kit.screen import BLACK, WIDTH, Row, on

# Black, blue, green, cyan, red, magenta, brown and grey, then their bright forms.
LEGEND = {letter: colour for colour, letter in enumerate("kbgcrmywKBGCRMYW")}

_SPACE, _FULL, _LOWER, _UPPER = 0x20, 0xDB, 0xDC, 0xDF
_ALPHABET = {
    "A": ".###. ##.## ##.## ##### ##.## ##.## ##.##",
    "B": "####. ##.## ##.## ####. ##.## ##.## ####.",
    "C": ".#### ##... ##... ##... ##... ##... .####",
    "D": "####. ##.## ##.## ##.## ##.## ##.## ####.",
    "E": "##### ##... ##... ####. ##... ##... #####",
    "F": "##### ##... ##... ####. ##... ##... ##...",
    "G": ".#### ##... ##... ##.## ##.## ##.## .####",
    "H": "##.## ##.## ##.## ##### ##.## ##.## ##.##",
    "I": "## ## ## ## ## ## ##",
    "J": "...## ...## ...## ...## ##.## ##.## .###.",
    "K": "##.## ##.## ####. ###.. ####. ##.## ##.##",
    "L": "##.. ##.. ##.. ##.. ##.. ##.. ####",
    "M": "##...## ###.### ####### ##.#.## ##...## ##...## ##...##",
    "N": "##..## ###.## ###### ##.### ##..## ##..## ##..##",
    "O": ".###. ##.## ##.## ##.## ##.## ##.## .###.",
    "P": "####. ##.## ##.## ####. ##... ##... ##...",
    "Q": ".###. ##.## ##.## ##.## ##.## ####. .##.#",
    "R": "####. ##.## ##.## ####. ##.## ##.## ##.##",
    "S": ".#### ##... ##... .###. ...## ...## ####.",
    "T": "###### ..##.. ..##.. ..##.. ..##.. ..##.. ..##..",
    "U": "##.## ##.## ##.## ##.## ##.## ##.## .###.",
    "V": "##.## ##.## ##.## ##.## ##.## .###. ..#..",
    "W": "##...## ##...## ##...## ##.#.## ####### ###.### ##...##",
    "X": "##.## ##.## .###. ..#.. .###. ##.## ##.##",
    "Y": "##..## ##..## ##..## .####. ..##.. ..##.. ..##..",
    "Z": "##### ...## ..### .###. ###.. ##... #####",
    "!": "## ## ## ## ## .. ##",
    " ": ". . . . . . .",
}


class Sketch:
    """A grid of pixels. What falls outside it is left out.

    A cell cannot hold two different bright colours (DARK_GREY is one), so the lower is dimmed.
    """

    def __init__(self, width: int = WIDTH, height: int = 24, colour: int = BLACK) -> None:
        self.width, self.height = width, height + height % 2
        self._pixels = [[colour] * width for _ in range(self.height)]

    def fill(self, x: int, y: int, width: int, height: int, colour: int) -> None:
        left, right = max(x, 0), min(x + width, self.width)
        if left < right:
            for line in self._pixels[max(y, 0) : max(y + height, 0)]:
                line[left:right] = [colour] * (right - left)

    def stamp(self, x: int, y: int, drawing: str, legend: Mapping[str, int] = LEGEND) -> None:
        """Lay down a drawing: a word for each line, a letter for each pixel, `.` for none."""
        for down, line in enumerate(drawing.split(), y):
            for across, letter in enumerate(line, x):
                if letter != ".":
                    colour = legend[letter]
                    if 0 <= down < self.height and 0 <= across < self.width:
                        self._pixels[down][across] = colour

    def stencil(self, x: int, y: int, drawing: str, colours: Sequence[int]) -> None:
        """Paint the pixels that a drawing marks with `#`, in colours spread from top to bottom."""
        lines = drawing.split()
        for down, line in enumerate(lines):
            self.stamp(x, y + down, line, {"#": colours[down * len(colours) // len(lines)]})

    def letters(
        self,
        x: int | None,
        y: int,
        text: str,
        colours: Sequence[int],
        shadow: int | None = None,
        scale: int = 1,
    ) -> None:
        """Block capitals, 7 pixels high, coloured from top to bottom. An x of None centres them.

        The alphabet is A to Z, `!` and space; any other character is left as a space.
        """
        shapes = [_ALPHABET.get(letter, _ALPHABET[" "]).split() for letter in text.upper()]
        lines = [".".join(shape[down] for shape in shapes) for down in range(7)]
        left = (self.width - len(lines[0]) * scale) // 2 if x is None else x
        dots = [
            (left + across * scale, down)
            for down in range(7 * scale)
            for across, mark in enumerate(lines[down // scale])
            if mark == "#"
        ]
        if shadow is not None:
            for across, down in dots:
                self.fill(across + 1, y + down + 1, scale, 1, shadow)
        for across, down in dots:
            self.fill(across, y + down, scale, 1, colours[down * len(colours) // (7 * scale)])

    def rows(self) -> list[Row]:
        return [
            b"".join(map(_cell, upper, lower))
            for upper, lower in zip(self._pixels[::2], self._pixels[1::2], strict=True)
        ]


def picture(drawing: str, legend: Mapping[str, int] = LEGEND, background: int = BLACK) -> list[Row]:
    """A drawing, as `Sketch.stamp` takes it, on its own."""
    lines = drawing.split()
    sketch = Sketch(max(map(len, lines)), len(lines), background)
    sketch.stamp(0, 0, drawing, legend)
    return sketch.rows()


@cache
def _cell(upper: int, lower: int) -> bytes:
    if upper == lower:
        return bytes((_SPACE, 7) if upper == BLACK else (_FULL, upper))
    if upper == BLACK or lower > 7 >= upper:
        return bytes((_LOWER, lower | on(upper)))
    return bytes((_UPPER, upper | on(lower)))
