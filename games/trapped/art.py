"""The title picture, and the frieze under the list of levels."""

from functools import cache

from door import kit
from games.trapped import tiles

_SCENE = (
    "#..B.......H##.....=",
    "#..>..P..o.H##.O..D=",
    "#####^##^^#####=====",
)
_FRIEZE = ("B.>..P..H..o..O...D", "####^####====##^^##")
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


@cache
def frieze() -> list[kit.Row]:
    return [kit.blank(1) + row for row in _strips(_FRIEZE)]
