"""Tiles and moves in words, for hints, refusals and the plain display."""

from itertools import groupby

from door import kit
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
_MOST_PHRASES = 4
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


def stages(start: Position, moves: str) -> list[range]:
    """Cut a solution into the steps of its walkthrough.

    Each is a range of moves, which ends with a lift, a push or a blast, or after a few phrases.
    """
    found, first, end, phrases = [], 0, 0, 0
    for _, count in steps(start, moves):
        end, phrases = end + count, phrases + 1
        if moves[end - 1] in (Move.LIFT, Move.ACT) or phrases == _MOST_PHRASES or end == len(moves):
            found.append(range(first, end))
            first, phrases = end, 0
    return found


def against_par(moves: int, par: int) -> str:
    over = moves - par
    verdict = f"{abs(over)} {'over' if over > 0 else 'under'} par" if over else "right on par"
    return f"Out in {kit.counted(moves, 'move')}, {verdict}."


def refusal(position: Position, move: Move) -> str:
    """Why a move did nothing, or "" where that is plain to see."""
    tiles, place = position.tiles, position.player + position.facing
    ahead, on_ladder = tiles[place], tiles[position.player] == rules.LADDER
    match move:
        case Move.WALK_LEFT | Move.WALK_RIGHT if ahead not in rules.SOLID:
            return "Your load will not fit."
        case Move.CLIMB if ahead in rules.SOLID:
            too_high = tiles[place - position.stride] in rules.SOLID
            return "Too high to climb." if too_high else "No room overhead."
        case Move.CLIMB | Move.LIFT if on_ladder and not position.load and ahead not in rules.LOOSE:
            return "W and S go up and down a ladder."
        case Move.LIFT if position.load:
            return "No room to set it down."
        case Move.LIFT if ahead == rules.PUSH_BLOCK:
            return "Too heavy to lift. Space pushes it."
        case Move.LIFT if ahead in rules.LIFTABLE:
            return "You need a clear tile above it, and above yourself."
        case Move.ACT if ahead == rules.PUSH_BLOCK:
            return "Something is in its way."
        case Move.ACT if ahead == rules.LIGHT_BOMB:
            return "There is nothing past it that a blast can clear."
        case Move.LADDER_UP | Move.LADDER_DOWN if on_ladder and position.load:
            return "Your hands are full."
        case Move.LADDER_UP if on_ladder:
            return "This is the top rung. Face a step and climb it with Up."
    return ""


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
