"""The pages of a hunt for three: the meadow, with the beasts and the clues beside it."""

from door import kit
from door.kit import Row, ink
from games.hurkle import art, meadow
from games.hurkle.meadow import ANSWERS, FRAME, SIDEBAR
from games.hurkle.rules import Place
from games.hurkle.seeking import YES_OR_NO, Notes
from games.hurkle.squares import EVERY_SQUARE, bit
from games.hurkle.three.hunt import ThreeHurkles
from games.hurkle.three.rules import BEASTS, GUESSES

_KEY_HELP = (
    ("Arrows", "Move"),
    ("Enter, Space", "Guess"),
    ("M", "Note a square: maybe, no, or neither"),
    ("Tab", "Light the next ring"),
    ("Q", "Quit"),
)
_BUTTONS = (
    kit.Button("Guess", "enter"),
    kit.Button("Note", "m"),
    kit.Button("Next ring", "tab"),
    kit.Button("Quit", "q"),
)
_PRACTICE_BUTTONS = (*_BUTTONS[:-1], kit.Button("Solution", "s"), _BUTTONS[-1])
_LISTED = 7  # rows of clues, in two columns


def _meadow(play: ThreeHurkles, narrow: bool) -> list[Row]:
    search, still_open = play.search, play.search.open_clues()
    standing = EVERY_SQUARE if search.won else search.standing
    lit = 0 if play.lit is None or play.over else search.ring_of(play.lit)
    marks = dict.fromkeys(play.beasts, meadow.MISSED) if play.over and not play.secret else {}
    for index, clue in enumerate(search.clues):
        if not clue.distance:
            marks[clue.place] = meadow.FOUND if search.won else meadow.CAUGHT
        else:
            is_lit = index == play.lit and bool(lit)
            marks[clue.place] = meadow.clue(clue.distance, is_lit, index in still_open)
    notes = Notes() if play.over else play.notes

    def square(place: Place) -> meadow.Square:
        here = bit(place)
        if place in marks:
            return marks[place]
        if not here & standing:
            return meadow.CUT
        return meadow.noted(meadow.RING if here & lit else meadow.grass(place), here, notes)

    return meadow.draw(square, narrow)


def _portraits(found: int, over: bool) -> list[Row]:
    sketch = kit.Sketch(SIDEBAR - 4, 12)
    for beast, (x, y) in enumerate(((0, 0), (12, 0), (6, 4))):
        rest = art.SMALL_GLOATING if over else art.SMALL_HIDING
        sketch.stamp(x, y, art.SMALL_CAUGHT if beast < found else rest)
    return kit.box(sketch.rows(), SIDEBAR, FRAME, f"Found {found} of {BEASTS}")


def _clue(play: ThreeHurkles, index: int, still_open: list[int]) -> Row:
    clue, is_lit = play.search.clues[index], index == play.lit and not play.over
    return meadow.listed_clue(clue.place, clue.distance, is_lit, index in still_open)


def goal(play: ThreeHurkles) -> str:
    """The most lanterns that can still be earned or, outside a room, how many guesses are left."""
    used = len(play.search.clues)
    for lanterns, limit in zip(("3 lanterns", "2 lanterns"), play.limits, strict=False):
        if used + BEASTS - len(play.search.found) <= limit:
            return f"{lanterns} in {limit}"
    return f"1 lantern in {GUESSES}" if play.limits else f"{GUESSES - used} guesses left"


def _scene(play: ThreeHurkles) -> list[Row]:
    search, still_open = play.search, play.search.open_clues()
    indexes = list(range(len(search.clues)))
    while len(indexes) > 2 * _LISTED:  # drop the clues that a find explains, then the oldest
        indexes.remove(next((index for index in indexes if index not in still_open), indexes[0]))
    clues = [_clue(play, index, still_open) for index in indexes]
    clues += [ink("   ·,·", kit.DARK_GREY)] * (2 * _LISTED - len(clues))
    lines = meadow.in_two_columns(clues, _LISTED)
    sidebar = [
        b"" if play.over else kit.centre(ink(goal(play), kit.WHITE), SIDEBAR),
        *_portraits(len(search.found), play.over),
        *kit.box(lines, SIDEBAR, FRAME, f"Guesses: {len(search.clues)}"),
    ]
    return meadow.beside(_meadow(play, narrow=False), sidebar)


def quit_question(play: ThreeHurkles) -> str:
    return "Quit? This game is spent." if play.allotted else "Quit? This is your one try."


def advice(play: ThreeHurkles) -> str:
    if not play.search.clues:
        return "Three are hiding. A guess tells how far it is to the nearest."
    left = BEASTS - len(play.search.found)
    if not (distance := play.search.clues[-1].distance):
        return f"Got one! {'Two are' if left > 1 else 'One is'} still hiding."
    steps = kit.counted(distance, "step")
    return f"The {'nearest' if left > 1 else 'last one'} is {steps} from your last guess."


def _message(play: ThreeHurkles) -> str:
    return quit_question(play) + YES_OR_NO if play.quitting else advice(play)


def _ending(play: ThreeHurkles) -> meadow.Ending:
    search = play.search
    points = f", for {search.points:,} points." if play.allotted else "."
    if search.won:
        detail = f"Found in {len(search.clues)} guesses and {kit.stopwatch(play.elapsed)}{points}"
        return meadow.Ending(True, "ALL THREE!!!", detail, play.next_step())
    detail = f"You found {len(search.found)} of {BEASTS}{points}"
    if not play.secret:
        detail += " The rest are marked ☻."
    headline = "IT GOT AWAY" if len(search.found) == BEASTS - 1 else "THEY GOT AWAY"
    return meadow.Ending(False, headline, detail, play.next_step())


def _page(play: ThreeHurkles, rows: list[Row], keys: str) -> kit.Page:
    title = "Three Hurkles"
    if play.over:
        return kit.Page(rows, play.keys_after(), title)
    if play.quitting:
        return kit.Page(rows, ANSWERS, title, mouse=True)
    buttons = _PRACTICE_BUTTONS if play.mode == "practice" else _BUTTONS
    return kit.Page(rows, keys, title, mouse=True, buttons=buttons, key_help=_KEY_HELP)


def page(play: ThreeHurkles) -> kit.Page:
    if play.over:
        return _page(play, _scene(play) + meadow.ending(_ending(play)), "")
    rows = meadow.with_cursor(_scene(play), play.cursor)
    solution = "[S] Solution  " if play.mode == "practice" else ""
    keys = f"[Arrows] Move  [Enter] Guess  [M] Note  [Tab] Ring  {solution}[Q] Quit"
    return _page(play, rows + meadow.prompt(play.cursor, _message(play)), keys)


def _narrow_sidebar(play: ThreeHurkles) -> list[Row]:
    search = play.search
    found = len(search.found)
    rows = [b"", ink("Found"), ink(" " + "*" * found, kit.YELLOW) + ink("·" * (BEASTS - found))]
    rows += [b"", ink(" Used"), ink(f"{len(search.clues):4}", kit.WHITE)]
    goals = ("3 in", "2 in", "1 in") if play.limits else ("Most",)
    for label, limit in zip(goals, [*play.limits, GUESSES], strict=True):
        colour = kit.LIGHT_GREEN if len(search.clues) + BEASTS - found <= limit else kit.DARK_GREY
        rows += [b"", ink(f" {label}"), ink(f"{limit:4}", colour)]
    return rows


def narrow_page(play: ThreeHurkles) -> kit.Page:
    rows = meadow.beside_narrow(_meadow(play, narrow=True), _narrow_sidebar(play))
    if play.over:
        return _page(play, rows + meadow.narrow_ending(_ending(play)), "")
    clues = play.search.clues
    drawing = art.SMALL_CAUGHT if clues and not clues[-1].distance else art.SMALL_HIDING
    rows = meadow.with_narrow_cursor(rows, play.cursor)
    rows += meadow.narrow_prompt(drawing, play.cursor, _message(play))
    last = "[S] Solution" if play.mode == "practice" else "[Q] Quit"
    return _page(play, rows, f"[M] Note  [Tab] Ring  {last}")
