"""The keys that work inside a level, for the classic game and the room alike."""

from door import kit
from games.trapped import hints, rules, wording
from games.trapped.attempt import Attempt
from games.trapped.packs import MAX_MOVES, Level
from games.trapped.rules import Move

MOVE_KEYS = {
    "left": Move.WALK_LEFT,
    "right": Move.WALK_RIGHT,
    "up": Move.CLIMB,
    "down": Move.LIFT,
    " ": Move.ACT,
    "w": Move.LADDER_UP,
    "s": Move.LADDER_DOWN,
    "a": Move.TURN_LEFT,
    "d": Move.TURN_RIGHT,
}
KEY_FOR = {move.value: key for key, move in MOVE_KEYS.items()}
SELECT, BACK = ("enter", " "), ("q", "esc")
FANFARE = kit.Sound("T180O3L16CEG>C8<G>C4")

# The number pad, with Num Lock on and off.
_PAD = {"4": "left", "6": "right", "8": "up", "2": "down", "5": " ", "centre": " ", "9": "pgup",
        "3": "pgdn", "7": "home", "1": "end", "0": "insert"}  # fmt: skip
_MOVES = MOVE_KEYS | {"pgup": Move.LADDER_UP, "pgdn": Move.LADDER_DOWN}
_LOOKS = {"left": (-3, 0), "right": (3, 0), "up": (0, -2), "down": (0, 2)}
_LOOK_TURNS = {"left": Move.TURN_LEFT, "right": Move.TURN_RIGHT}
_BLAST_MILLISECONDS = 200
_STEPS_IN_A_HINT = 3
_LONGEST_HINT = 60  # in moves


def key_name(key: kit.Key) -> str:
    return _PAD.get(key.name) or key.name.lower()


class Controls:
    """An attempt, and what the player has just been told about it."""

    def __init__(self, level: Level, moves: str = "") -> None:
        self.level, self.attempt = level, Attempt(level, moves)
        self.looking = False
        self.note = ""
        self.blast: int | None = None  # the place where a bomb has just gone off
        self._advised = ""  # the moves of the hint on show that are still to be made
        self._undo_advised = 0

    def press(self, key: str) -> bool:
        """Act on a key, and return whether it made a move."""
        attempt = self.attempt
        if key in ("u", "backspace", "insert"):
            self.hush()
            attempt.undo()
        elif key == "v":
            self.looking = not self.looking
            attempt.follow()
        elif self.looking and key in _LOOKS:
            attempt.scroll(*_LOOKS[key])
            if key in _LOOK_TURNS and attempt.make(_LOOK_TURNS[key]):
                self.hush()
        elif key in ("home", "end"):
            facing_left = attempt.position.facing == rules.LEFT
            return self.move(Move.TURN_RIGHT if facing_left else Move.TURN_LEFT)
        elif key in _MOVES:
            return self.move(_MOVES[key])
        return False

    def move(self, move: Move) -> bool:
        before, advised, advice = self.attempt.position, self._advised, self.note
        self.hush()
        if not self.attempt.make(move):
            if len(self.attempt.moves) == MAX_MOVES:
                self.note = "Out of moves: undo or restart."
            else:
                self.note = wording.refusal(before, move)
            return False
        self.attempt.follow()
        if len(advised) > 1 and advised[0] == move:  # a hint stays while it is being followed
            self._advised, self.note = advised[1:], advice
        if move is Move.ACT and before.tiles[before.player + before.facing] in rules.BOMBS:
            self.blast = before.player + 2 * before.facing
        return True

    def hint(self) -> None:
        """Say the next few moves or how far to undo. Asking again does that undoing."""
        attempt = self.attempt
        for _ in range(self._undo_advised):
            attempt.undo()
        self.hush()
        hint = hints.find(self.level, attempt.positions)
        if hint.undo:
            self._undo_advised = hint.undo
            trouble = "No way out from here." if hint.hopeless else "You have strayed far."
            self.note = f"{trouble} Ask again to undo {kit.counted(hint.undo, 'move')}."
        else:
            steps = wording.steps(attempt.position, hint.moves[:_LONGEST_HINT])[:_STEPS_IN_A_HINT]
            self._advised = hint.moves[: sum(count for _, count in steps)]
            self.note = f"Hint: {wording.directions(attempt.position, self._advised)}."

    def restart(self) -> None:
        self.attempt.restart()
        self.settle()

    def settle(self) -> None:
        """Stop looking around, bring the player into sight, and clear the note."""
        self.looking = False
        self.attempt.follow()
        self.hush()

    def hush(self) -> None:
        """Clear the note, and forget any hint that it gave."""
        self.note, self._advised, self._undo_advised = "", "", 0

    def wake_after_blast(self, now: int) -> list[kit.Request]:
        return [] if self.blast is None else [kit.Wake(now + _BLAST_MILLISECONDS)]
