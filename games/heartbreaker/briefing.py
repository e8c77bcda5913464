"""The last page before play: what is on the field, the keys, and what is at stake."""

import textwrap
from collections.abc import Sequence

from door import kit
from door.kit import Page, Row, centre, ink, marked
from games.heartbreaker import field_view, gold, waves
from games.heartbreaker.art import PALETTE
from games.heartbreaker.rules import LAST_LEVEL, LEVELS
from games.heartbreaker.twists import TWISTS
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
_STUNNED = "A hit stops your shots for a second."
_SCORING = (
    ("Each heart", f"{waves.HEART_POINTS} points"),
    (f"Every {waves.HITS_A_MULTIPLE} with no miss", f"x2, up to x{waves.TOP_MULTIPLE}"),
    ("A miss, or an arrow", "Back to x1"),
)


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
        *_legend("Break all the hearts you can.", _STUNNED, cells),
        *_table("The combo", _SCORING, cells),
        *sentence(summary, kit.PINK, cells),
    ]
    return Page(rows, _start_keys(has_solution), "Waves")


def for_gold(setup: kit.Setup, has_solution: bool, cells: int) -> Page:
    gold_heart = field_view.LAYOUTS[cells].looks["gold"]
    about_gold = f"Gold is worth {gold.GOLD_POINTS}, and soon fades."
    about_red = f"Red is worth {gold.RED_POINTS}. A miss costs nothing."
    legend = (
        (gold_heart, kit.YELLOW, about_gold),
        (_red_heart(cells), kit.LIGHT_RED, about_red),
        ([field_view.ARROW], kit.YELLOW, f"Cupid's arrows rise. {_STUNNED}"),
    )
    rows = _illustrated("Go for gold", legend, cells)
    if twist := TWISTS.get(setup["twist"]):
        rows += [_heading(twist.title, cells), *sentence(twist.rules, kit.LIGHT_CYAN, cells)]
    goals = ", ".join(f"{score:,}" for score in setup["scores"])
    rows += [b"", *sentence(f"One minute. Goals: {goals}", kit.PINK, cells)]
    return Page(rows, _start_keys(has_solution), "Hearts of gold")


def _start_keys(has_solution: bool) -> str:
    return "[Enter] Start  [S] Solution  [Q] Back" if has_solution else "[Enter] Start  [Q] Back"


def _red_heart(cells: int) -> list[str]:
    return [line for line in field_view.LAYOUTS[cells].hearts[0] if line]


def _heading(text: str, cells: int) -> Row:
    return ink(" ") + kit.heading(text, PALETTE, cells - 2)


def _margin(cells: int) -> Row:
    return kit.blank(7 if cells == kit.WIDTH else 2)


def _legend(hearts: str, hits: str, cells: int) -> list[Row]:
    legend = (
        (field_view.PLAYER, kit.LIGHT_CYAN, "You walk the bridge, and wrap around at both ends."),
        (_red_heart(cells), kit.LIGHT_RED, f"{hearts} They jump about."),
        ([field_view.ARROW], kit.YELLOW, f"Cupid's arrows rise. {hits}"),
    )
    return _illustrated("Stay single", legend, cells)


def _illustrated(
    title: str, legend: Sequence[tuple[field_view.Sprite, int, str]], cells: int
) -> list[Row]:
    """Each sprite beside what it means, and then the keys."""
    rows, margin = [_heading(title, cells)], _margin(cells)
    room = max(3, *(len(line) for sprite, _, _ in legend for line in sprite))
    for sprite, colour, meaning in legend:
        words = textwrap.wrap(meaning, cells - kit.width(margin) - room - 3)
        lines = [margin + centre(ink(line, colour), room) for line in sprite]
        top = max(0, (len(lines) - len(words)) // 2)
        rows += [*kit.overlay(lines, kit.width(margin) + room + 2, top, [*map(ink, words)]), b""]
    names, *keys = _KEYS[cells]
    rows += [_heading("Keys", cells), margin + ink(names, kit.WHITE)]
    return [*rows, *(margin + marked(line) for line in keys), b""]


def _table(title: str, lines: tuple[tuple[str, str], ...], cells: int) -> list[Row]:
    rows = [_margin(cells) + ink(left.ljust(23)) + ink(right, kit.WHITE) for left, right in lines]
    if cells == kit.WIDTH:
        rows.append(b"")
    return [_heading(title, cells), *rows]
