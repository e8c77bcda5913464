"""Tiles and moves in words, for hints and for the plain display."""

from itertools import groupby

from games.trapped import rules
from games.trapped.rules import Move, Position

TILE_NAMES = {
    rules.AIR: "air",
    rules.WALL: "brick",
    rules.METAL: "metal",
    rules.BLOCK: "block",
    rules.PUSH_BLOCK: "push block",
    rules.DARK_BOMB: "dark bomb",
    rules.LIGHT_BOMB: "light bomb",
    rules.SPIKES: "spikes",
    rules.LADDER: "ladder",
    rules.DOOR: "door",
}
SIDE_NAMES = {rules.LEFT: "left", rules.RIGHT: "right"}
_PHRASES = {
    Move.WALK_LEFT: "walk left",
    Move.WALK_RIGHT: "walk right",
    Move.CLIMB: "climb",
    Move.LADDER_UP: "go up",
    Move.LADDER_DOWN: "go down",
    Move.TURN_LEFT: "turn left",
    Move.TURN_RIGHT: "turn right",
}


def steps(start: Position, moves: str) -> list[tuple[str, int]]:
    """The moves as phrases such as "walk left 3", each with how many moves it stands for."""
    phrases = map(_phrase, rules.course(start, moves), map(Move, moves))
    runs = [(phrase, len(list(run))) for phrase, run in groupby(phrases)]
    return [(_repeated(phrase, count), count) for phrase, count in runs]


def directions(start: Position, moves: str) -> str:
    return ", ".join(phrase for phrase, _ in steps(start, moves))


def count_of(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def against_par(moves: int, par: int) -> str:
    over = moves - par
    verdict = f"{abs(over)} {'over' if over > 0 else 'under'} par" if over else "right on par"
    return f"Out in {count_of(moves, 'move')}, {verdict}."


def _phrase(position: Position, move: Move) -> str:
    ahead = position.tiles[position.player + position.facing]
    if move is Move.LIFT:
        return "set down" if position.load else f"lift the {TILE_NAMES[ahead]}"
    if move is Move.ACT:
        return "push" if ahead == rules.PUSH_BLOCK else "blast"
    return _PHRASES[move]


def _repeated(phrase: str, count: int) -> str:
    if phrase.startswith(("walk", "go")):
        return f"{phrase} {count}"
    return phrase if count == 1 else f"{phrase} {count} times"
