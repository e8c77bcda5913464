"""The commands and the status that every level has, in the classic game and in the room."""

import re
from collections.abc import Callable

from door import kit
from games.trapped import rules
from games.trapped.controls import Controls
from games.trapped.plain import describing
from games.trapped.rules import Position

COMMANDS = (
    "left, right (l, r): walk. Add a number to repeat a move, as in left 3.",
    "climb (c): go up the step that you face.",
    "lift, drop: pick up the thing that you face, or set down your load.",
    "push, blast: act on the push block or bomb that you face.",
    "up, down: move on a ladder.",
    "turn (t): turn round on the spot.",
    "undo (u): take back a move.",
    "restart: begin the level afresh.",
    "look: the way to each side, and the tiles next to you.",
    "row, column: read yours, or add a number to read another.",
    "objects: where the objects and the door are.",
    "map: read every row, from the top.",
    "Moves can share a line, with commas between them.",
)
UNKNOWN = "That is no command here. Type help for a list."
_WORDS = {
    "left": "left, l, walk left",
    "right": "right, r, walk right",
    "up": "climb, c",
    "down": "lift, drop, set down, lift the block, lift the dark bomb, lift the light bomb",
    " ": "act, push, blast",
    "w": "up, go up",
    "s": "down, go down",
    "home": "turn, t",
    "a": "turn left",
    "d": "turn right",
    "u": "undo, u",
}
# The phrases of a hint are commands too.
_KEYS = {word: key for key, words in _WORDS.items() for word in words.split(", ")}
_ORDER = re.compile(r"(.*?) ?([0-9]{1,3})?(?: times)?")
_MOST_MOVES_IN_A_LINE = 200


def tidy(text: str) -> str:
    return " ".join(text.lower().split()).rstrip(".")


def status(controls: Controls) -> list[str]:
    position = controls.attempt.position
    if position.escaped:
        return [controls.note]
    made = f"{kit.counted(len(controls.attempt.moves), 'move')} made."
    here = f"{describing.player(position)} {describing.way(position, position.facing)} {made}"
    if position.dead:
        here = "You have landed on spikes. Type undo or restart."
    return [*describing.landmarks(position), here]


def obey(controls: Controls, text: str, press: Callable[[str], None]) -> list[str]:
    """Read the map or make moves. `press` takes a key as the play would."""
    orders = [_order(part) for part in text.split(",")]
    if reading := _reading(controls.attempt.position, *orders[0]):
        return reading
    if not all(word in _KEYS for word, _ in orders):
        return [UNKNOWN]
    keys = [_KEYS[word] for word, count in orders for _ in range(1 if count is None else count)]
    if len(keys) > _MOST_MOVES_IN_A_LINE:
        return [f"A line takes up to {_MOST_MOVES_IN_A_LINE} moves."]
    controls.looking = False
    return _make(controls, keys, press)


def _make(controls: Controls, keys: list[str], press: Callable[[str], None]) -> list[str]:
    """Press the keys until one is refused or the player gets out, and say what happened."""
    said: list[str] = []
    for key in keys:
        before = controls.attempt.position
        press(key)
        now = controls.attempt.position
        if now.escaped:
            break
        if now == before:
            return [*said, controls.note or ("Nothing to undo." if key == "u" else "You cannot.")]
        if controls.blast is not None:
            said.append(f"The blast hits column {describing.coordinates(now, controls.blast)[0]}.")
            controls.blast = None
    return said


def _order(text: str) -> tuple[str, int | None]:
    """Split a phrase such as "left 3" into its words and its number."""
    found = _ORDER.fullmatch(text.strip())
    return (found[1], int(found[2]) if found[2] else None) if found else ("", None)


def _reading(position: Position, word: str, number: int | None) -> list[str]:
    x, height = describing.coordinates(position, position.player)
    if word in ("look", ""):
        ways = [describing.way(position, side) for side in (rules.LEFT, rules.RIGHT)]
        return [describing.player(position), *ways, *describing.neighbours(position)]
    if word == "objects":
        return describing.landmarks(position)
    if word == "map":
        return [describing.row(position, at) for at in range(position.height, 0, -1)]
    if word in ("row", "height"):
        return _line(position, describing.row, number or height, position.height)
    if word == "column":
        return _line(position, describing.column, number or x, position.width)
    return []


def _line(
    position: Position, read: Callable[[Position, int], str], at: int, last: int
) -> list[str]:
    return [read(position, at) if 1 <= at <= last else f"Give a number from 1 to {last}."]
