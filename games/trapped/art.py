"""The game's colours, its title pictures, and the frieze under the list of levels."""

from functools import cache

from door import kit
from games.trapped import tiles

PALETTE = kit.Palette(kit.BROWN, kit.YELLOW, kit.YELLOW)
ALARM = kit.WHITE | kit.on(kit.RED)

_SCENE = (
    "#..B.......H##.....=",
    "#..>..P..o.H##.O..D=",
    "#####^##^^#####=====",
)
_FRIEZE = ("B.>..P..H..o..O...D", "####^####====##^^##")
_NARROW_SCENE = ("#>.B.P.o.H.D=", "####^########")
_NARROW_SIGN = """
    ####.###...##..###..###..####.###..##
    .##..#..#.#..#.#..#.#..#.#....#..#.##
    .##..#..#.#..#.#..#.#..#.###..#..#.##
    .##..###..####.###..###..#....#..#.##
    .##..#..#.#..#.#....#....#....#..#...
    .##..#..#.#..#.#....#....####.###..##
"""
_TORCH = ".R. rRr YYY rYr .w. .y. .y."


def _strips(scene: tuple[str, ...]) -> list[kit.Row]:
    return [row[: 2 * kit.WIDTH] for line in scene for row in tiles.strip(line)]


@cache
def title() -> list[kit.Row]:
    sign = kit.Sketch(height=10)
    flames = (kit.WHITE, *[kit.YELLOW] * 4, kit.LIGHT_RED, kit.LIGHT_RED)
    sign.letters(None, 1, "TRAPPED!", flames, shadow=kit.RED)
    for x in (9, 67):
        sign.stamp(x, 1, _TORCH)
    vault = [tiles.strip("#" * 20)[1][: 2 * kit.WIDTH], *sign.rows(), b""]
    for y, shade in enumerate(("██▓▓▒░", "█▓▓▒░", "▓▓▒░", "▓▒░", "▓▒░", "▓▒░"), 1):
        vault = kit.overlay(vault, 0, y, [kit.ink(shade, kit.RED)])
        vault = kit.overlay(vault, kit.WIDTH - len(shade), y, [kit.ink(shade[::-1], kit.RED)])
    return vault + _strips(_SCENE)


def narrow_title() -> list[kit.Row]:
    sign = kit.Sketch(kit.NARROW, 8)
    sign.stencil(1, 1, _NARROW_SIGN, (kit.WHITE, *[kit.YELLOW] * 3, kit.LIGHT_RED, kit.LIGHT_RED))
    return sign.rows() + frieze(narrow=True)


def frieze(narrow: bool) -> list[kit.Row]:
    if narrow:
        return [row for line in _NARROW_SCENE for row in tiles.strip(line, narrow)]
    return [kit.blank(1) + row for row in _strips(_FRIEZE)]


def picture(narrow: bool) -> list[kit.Row]:
    return [b"", *narrow_title(), b""] if narrow else title()


def cells(narrow: bool) -> int:
    return kit.NARROW if narrow else kit.WIDTH
