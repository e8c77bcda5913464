"""The last page before play: what is on the field, the keys, and what is at stake."""

import textwrap
from functools import lru_cache

from door import kit
from door.kit import Page, Row, centre, ink, marked
from games.heartbreaker import field_view, waves
from games.heartbreaker.art import PALETTE
from games.heartbreaker.rules import LAST_LEVEL, LEVELS
from games.heartbreaker.view import sentence

_KEYS = {
    kit.WIDTH: (
        "Jump anywhere   Shoot down      Step left       Step right",
        "[F1] [Up]       [F2] [Space]    [F3] [Left]     [F4] [Right]",
        "[1]  [I]        [2]  [K]        [3]  [J]        [4]  [L]",
    ),
    kit.NARROW: (
        "Jump    Shoot    Step",
        "[Up]    [Space]  [Left] [Right]",
        "[I]     [K]      [J]    [L]",
    ),
}
_ENDINGS = (
    (f"Clear level {LAST_LEVEL}", "Hall of Fame"),
    ("Run out of time", "Old Maids"),
    ("Run out of resistance", "Wedding"),
)
_SCORING = (
    ("Each heart", f"{waves.HEART_POINTS} points"),
    (f"Every {waves.HITS_A_MULTIPLE} with no miss", f"x2, up to x{waves.TOP_MULTIPLE}"),
    ("A miss, or an arrow", "Back to x1"),
)


@lru_cache(maxsize=16)
def for_level(number: int, cells: int) -> Page:
    figures = LEVELS[number]
    rows = [
        *_legend("Break every heart in time.", "Each hit costs one resistance.", cells),
        *_table("How it ends", _ENDINGS, cells),
        *sentence(
            f"Level {number}: {figures.hearts} hearts, {figures.seconds} seconds,"
            f" {figures.arrows} arrows in the air, resistance {figures.resistance}",
            kit.PINK,
            cells,
        ),
    ]
    return Page(rows, "[Enter] Start  [Q] Back", "Instructions")


def for_waves(goals: list[int], has_solution: bool, cells: int) -> Page:
    summary = f"One minute, {len(waves.WAVES)} waves, each faster."
    if goals:
        summary += " Goals: " + ", ".join(map(str, goals)) + "."
    rows = [
        *_legend("Break all the hearts you can.", "A hit stops your shots for a second.", cells),
        *_table("The combo", _SCORING, cells),
        *sentence(summary, kit.PINK, cells),
    ]
    return Page(rows, f"[Enter] Start  {'[S] Solution  ' * has_solution}[Q] Back", "Waves")


def _heading(text: str, cells: int) -> Row:
    return ink(" ") + kit.heading(text, PALETTE, cells - 2)


def _margin(cells: int) -> Row:
    return kit.blank(7 if cells == kit.WIDTH else 2)


def _legend(hearts: str, hits: str, cells: int) -> list[Row]:
    heart = [line for line in field_view.LAYOUTS[cells].hearts[0] if line]
    legend = (
        (field_view.PLAYER, kit.LIGHT_CYAN, "You walk the bridge, and wrap around at both ends."),
        (heart, kit.LIGHT_RED, f"{hearts} They jump about."),
        ([field_view.ARROW], kit.YELLOW, f"Cupid's arrows rise. {hits}"),
    )
    rows, margin = [_heading("Stay single", cells)], _margin(cells)
    for sprite, colour, meaning in legend:
        words = textwrap.wrap(meaning, cells - kit.width(margin) - 6)
        lines = [margin + centre(ink(line, colour), 3) for line in sprite]
        top = max(0, (len(lines) - len(words)) // 2)
        rows += [*kit.overlay(lines, kit.width(margin) + 5, top, [*map(ink, words)]), b""]
    names, *keys = _KEYS[cells]
    rows += [_heading("Keys", cells), margin + ink(names, kit.WHITE)]
    return [*rows, *(margin + marked(line) for line in keys), b""]


def _table(title: str, lines: tuple[tuple[str, str], ...], cells: int) -> list[Row]:
    rows = [_margin(cells) + ink(left.ljust(23)) + ink(right, kit.WHITE) for left, right in lines]
    return [_heading(title, cells), *rows, *[b""] * (cells == kit.WIDTH)]
