"""Small pictures for the lobby's lists: the halls' heading, medals, and what fills empty room."""

from functools import lru_cache

from door import kit
from door.art import margin_of, small_letters
from door.kit import Palette, Row, ink

MEDALS = {1: kit.YELLOW, 2: kit.WHITE, 3: kit.BROWN}

_CUP = "######### #.#####.# #.#####.# .#######. ...###... ....#.... ..+++++.."
_SMALL_CUP = "..... YYYYY YYYYY .YYY. ..Y.. .yyy."
_CUP_STEP = 11
_EYES = "YY.........YY YYYY.....YYYY .YYYY...YYYY."


def medal(rank: int) -> Row:
    """A rank's column. The first three have a mark as well as a colour."""
    return ink(f"♦ {rank} " if rank in MEDALS else f"{rank} ", MEDALS.get(rank, kit.GREY))


def share_bar(score: int, best: int, cells: int) -> str:
    """A bar whose length shows a score beside the best. Every score has one cell at least."""
    return "▬" * max(1, min(cells, cells * score // best))


@lru_cache(maxsize=32)  # it takes longer to draw than all the rest of its screen
def trophy_shelf(title: str, palette: Palette, cells: int = kit.WIDTH) -> list[Row]:
    """A game's name in its own colours, between as many cups as there is room for, 4 rows."""
    if cells < kit.WIDTH:
        return _small_trophy_shelf(palette)
    sketch = kit.Sketch(kit.WIDTH, 8)
    sketch.letters(None, 1, title, (*[palette.highlight] * 3, *[palette.accent] * 4))
    margin = margin_of(sketch.rows())
    if margin in (0, kit.WIDTH):  # too long, or none of it is in the block alphabet
        return trophy_shelf("Scores", palette)
    for x, colour in zip(range(margin - _CUP_STEP, -1, -_CUP_STEP), MEDALS.values(), strict=False):
        for left in (x, kit.WIDTH - x - _CUP.index(" ")):
            sketch.stamp(left, 1, _CUP, {"#": colour, "+": kit.BROWN})
    return sketch.rows()


def _small_trophy_shelf(palette: Palette) -> list[Row]:
    """The narrow display's: a word between two cups, 3 rows."""
    rows = small_letters("SCORES", (*[palette.highlight] * 3, *[palette.accent] * 2))
    assert rows
    cup = kit.picture(_SMALL_CUP)
    for x in (1, kit.NARROW - 1 - kit.width(cup[0])):
        rows = kit.overlay(rows, x, 0, cup)
    return rows


def empty_list(words: str, cells: int, height: int) -> list[Row]:
    """Two eyes in the dark over a few words, for a list that has nothing in it."""
    rows = [*kit.picture(_EYES), b"", ink(words)] if height >= 4 else [ink(words)]
    return [b""] * ((height - len(rows)) // 2) + [kit.centre(row, cells) for row in rows]
