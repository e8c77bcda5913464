"""The room's pages: the meadow, with the beasts and the clues beside it."""

from collections.abc import Sequence

from msgspec import Struct

from door import kit
from door.kit import Row, ink
from games.hurkle import art, meadow
from games.hurkle.deduction import wording
from games.hurkle.deduction.hunt import Deduction
from games.hurkle.deduction.puzzle import Puzzle, lanterns_for
from games.hurkle.deduction.solver import Step
from games.hurkle.meadow import FRAME, SIDEBAR
from games.hurkle.rules import Place
from games.hurkle.seeking import YES_OR_NO, Notes
from games.hurkle.squares import bit, places

_CROSSING: meadow.Square = ("8", kit.YELLOW, kit.RED)
_WRONG: meadow.Square = ("X", kit.LIGHT_RED, kit.BLACK)
_NEWLY_CUT: meadow.Square = ("x", kit.LIGHT_RED, kit.BLACK)
_LISTED = 7  # rows of clues, in two columns
_KEY_HELP = (
    ("Arrows", "Move. A clue lights its ring."),
    ("Tab", "Go to the next clue"),
    ("Enter", "On grass, guess. On a clue, keep its ring lit."),
    ("M", "Note a square: maybe, no, or neither"),
)


class Scene(Struct, frozen=True, kw_only=True):
    """What the meadow shows, in play or at a step of the solution."""

    puzzle: Puzzle
    standing: int
    found: int
    lit: Sequence[int]  # the indexes of the clues whose rings are lit
    marks: dict[Place, meadow.Square]
    notes: Notes


def _marked(mask: int, square: meadow.Square) -> dict[Place, meadow.Square]:
    return dict.fromkeys(places(mask), square)


def _scene_of_step(puzzle: Puzzle, step: Step) -> Scene:
    marks = _marked(step.cut, _NEWLY_CUT) | _marked(step.found, meadow.FOUND)
    known = step.before
    return Scene(
        puzzle=puzzle,
        standing=known.possible,
        found=known.found,
        lit=step.clues,
        marks=marks,
        notes=Notes(),
    )


def _scene(hunt: Deduction) -> Scene:
    if hunt.step:
        return _scene_of_step(hunt.puzzle, hunt.step)
    marks = _marked(hunt.wrong, _WRONG)
    if hunt.won:
        marks |= _marked(hunt.found, meadow.FOUND)
    elif hunt.over and not hunt.secret:
        marks |= _marked(hunt.beasts & ~hunt.found, meadow.MISSED)
    lit = {hunt.lit, *hunt.pinned} & set(hunt.puzzle.open_clues(hunt.found))
    return Scene(
        puzzle=hunt.puzzle,
        standing=hunt.standing,
        found=hunt.found,
        lit=() if hunt.over else sorted(lit),
        marks=marks,
        notes=Notes() if hunt.over else hunt.notes,
    )


def _meadow(scene: Scene, narrow: bool) -> list[Row]:
    puzzle = scene.puzzle
    marks = _marked(scene.found, meadow.CAUGHT) | scene.marks
    still_open = puzzle.open_clues(scene.found)
    for index, (place, steps) in enumerate(puzzle.clues):
        marks[place] = meadow.clue(steps, index in scene.lit, index in still_open)
    on_a_ring = on_two = 0
    for index in scene.lit:
        on_two |= on_a_ring & puzzle.rings[index]
        on_a_ring |= puzzle.rings[index]

    def square(place: Place) -> meadow.Square:
        here = bit(place)
        if place in marks:
            return marks[place]
        if not here & scene.standing:
            return meadow.CUT
        ground = meadow.RING if here & on_a_ring else meadow.grass(place)
        return meadow.noted(_CROSSING if here & on_two else ground, here, scene.notes)

    return meadow.draw(square, narrow)


def _herd(found: int, hiding: int, has_lost: bool) -> list[Row]:
    """A box with a face for each beast, up to three to a row."""
    sketch = kit.Sketch(SIDEBAR - 4, 12)
    unfound = art.TINY_GLOATING if has_lost else art.TINY_HIDING
    faces = [art.TINY_CAUGHT] * found + [unfound] * hiding
    in_a_row = len(faces) if len(faces) <= 3 else (len(faces) + 1) // 2
    lines = [faces[at : at + in_a_row] for at in range(0, len(faces), in_a_row)]
    for down, line in enumerate(lines):
        for across, face in enumerate(line):
            sketch.stamp(12 - 4 * len(line) + 8 * across, 6 - 3 * len(lines) + 6 * down, face)
    return kit.box(sketch.rows(), SIDEBAR, FRAME, f"Found {found} of {found + hiding}")


def _sidebar(hunt: Deduction, scene: Scene) -> list[Row]:
    still_open = scene.puzzle.open_clues(scene.found)
    clues = [
        meadow.listed_clue(place, steps, index in scene.lit, index in still_open)
        for index, (place, steps) in enumerate(scene.puzzle.clues)
    ]
    found = (scene.found | (hunt.step.found if hunt.step else 0)).bit_count()
    headline = hunt.walkthrough.label if hunt.walkthrough else wording.prize(hunt)
    has_lost = hunt.over and not (hunt.won or hunt.walkthrough)
    return [
        b"" if has_lost else kit.centre(ink(headline, kit.WHITE), SIDEBAR),
        *_herd(found, scene.puzzle.beasts - found, has_lost),
        *kit.box(meadow.in_two_columns(clues, _LISTED), SIDEBAR, FRAME, "Clues"),
    ]


def _narrow_sidebar(hunt: Deduction) -> list[Row]:
    wrong = hunt.wrong.bit_count()
    figures = [("Found", f"{hunt.found.bit_count()}/{hunt.puzzle.beasts}"), ("Wrong", str(wrong))]
    if not hunt.over:
        figures.append(("Worth", "*" * lanterns_for(wrong)))
    if hunt.walkthrough:
        figures = [("Step", str(hunt.walkthrough.step + 1)), ("of", str(hunt.walkthrough.steps))]
    rows = []
    for label, figure in figures:
        rows += [b"", ink(f"{label:^5}"), ink(f"{figure:^5}", kit.YELLOW)]
    return rows


def _message(hunt: Deduction) -> str:
    return wording.GIVE_UP + YES_OR_NO if hunt.quitting else wording.advice(hunt)


def _ending(hunt: Deduction) -> meadow.Ending:
    return meadow.Ending(hunt.won, *wording.ending(hunt))


def _page(hunt: Deduction, rows: list[Row], narrow: bool) -> kit.Page:
    title = "Practice" if hunt.mode == "practice" else "The round-up"
    if hunt.walkthrough:
        return kit.Page(rows, kit.Walkthrough.KEYS, title, key_help=_KEY_HELP)
    if hunt.over:
        solution = "[S] Solution  " if hunt.mode == "practice" else ""
        return kit.Page(rows, solution + hunt.keys_after(), title, key_help=_KEY_HELP)
    if hunt.quitting:
        return kit.Page(rows, meadow.ANSWERS, title, key_help=_KEY_HELP)
    leaving = [("G", "Give up"), ("Q", "Put down")]
    if hunt.mode == "practice":
        leaving = [("Q", "Leave"), ("S", "Solution")]
    enter = "Guess" if hunt.clue_under(hunt.cursor) is None else "Pin ring"
    actions = [("Enter", enter), ("Tab", "Next clue"), ("M", "Note"), *leaving]
    shown = [("Tab", "Clue"), ("M", "Note"), leaving[-1]] if narrow else actions
    return kit.Page(
        rows,
        "  ".join(f"[{key}] {name}" for key, name in shown),
        title,
        mouse=True,
        buttons=[kit.Button(name, key.lower()) for key, name in actions],
        key_help=(*_KEY_HELP, *leaving),
    )


def page(hunt: Deduction) -> kit.Page:
    scene = _scene(hunt)
    rows = meadow.beside(_meadow(scene, narrow=False), _sidebar(hunt, scene))
    reminder = kit.centre(ink(wording.reminder(hunt.puzzle), kit.LIGHT_CYAN))
    if hunt.step:
        said = kit.centre(ink(wording.reason(hunt.step, hunt.puzzle), kit.WHITE))
        rows += [b"", reminder, said]
    elif hunt.over:
        rows += meadow.ending(_ending(hunt))
    else:
        rows = meadow.with_cursor(rows, hunt.cursor) + meadow.prompt(hunt.cursor, _message(hunt))
        rows.append(reminder)
    return _page(hunt, rows, narrow=False)


def narrow_page(hunt: Deduction) -> kit.Page:
    rows = meadow.beside_narrow(_meadow(_scene(hunt), narrow=True), _narrow_sidebar(hunt))
    if hunt.step:
        rows += meadow.narrow_lines(wording.reason(hunt.step, hunt.puzzle), kit.WHITE)
    elif hunt.over:
        rows += meadow.narrow_ending(_ending(hunt))
    else:
        rows = meadow.with_narrow_cursor(rows, hunt.cursor)
        rows += [*meadow.narrow_lines(_message(hunt), kit.WHITE), b""][:2]
        rows += meadow.narrow_lines(wording.reminder(hunt.puzzle), kit.LIGHT_CYAN)
    return _page(hunt, rows, narrow=True)
