"""One go at a level: the moves made, undo, and the part of the map in sight."""

from games.trapped import rules
from games.trapped.packs import MAX_MOVES, Level
from games.trapped.rules import Move, Position

VIEW_COLUMNS, VIEW_ROWS = 19, 10
NARROW_COLUMNS, NARROW_ROWS = 12, 9
_TURNS = (Move.TURN_LEFT, Move.TURN_RIGHT)


class Viewport:
    """The tiles that one display shows."""

    __slots__ = ("columns", "left", "rows", "top")

    def __init__(self, columns: int, rows: int) -> None:
        self.columns, self.rows = columns, rows
        self.left = self.top = 0

    @property
    def across(self) -> range:
        return range(self.left, self.left + self.columns)

    @property
    def down(self) -> range:
        return range(self.top, self.top + self.rows)

    def follow(self, position: Position) -> None:
        """Keep the player in sight. The view jumps seldom, as each jump repaints the screen."""
        x, y = position.locate(position.player)
        across = 0 if 3 <= x - self.left < self.columns - 3 else x - self.left - self.columns // 2
        down = 0 if 2 <= y - self.top < self.rows - 2 else y - self.top - self.rows // 2
        self.scroll(position, across, down)

    def scroll(self, position: Position, across: int, down: int) -> None:
        self.left = _within(self.left + across, position.width, self.columns)
        self.top = _within(self.top + down, position.height, self.rows)


class Attempt:
    def __init__(self, level: Level, moves: str = "") -> None:
        self.moves = ""
        self.positions = [level.start]
        self._before_restart = ""
        self.wide = Viewport(VIEW_COLUMNS, VIEW_ROWS)
        self.narrow = Viewport(NARROW_COLUMNS, NARROW_ROWS)
        self._replay(moves)

    @property
    def position(self) -> Position:
        return self.positions[-1]

    def make(self, move: Move) -> bool:
        """Make a move, and return whether it changed anything. Only such moves are counted."""
        reached = rules.after(self.position, move)
        if reached == self.position or len(self.moves) == MAX_MOVES:
            return False
        if move in _TURNS and self.moves.endswith(_TURNS):
            self._take_back()  # looking one way and then the other costs nothing
        else:
            self.moves += move
            self.positions.append(reached)
        return True

    def undo(self) -> None:
        """Take back a move or, with none to take back, the last restart."""
        if self.moves:
            self._take_back()
            self.follow()
        else:
            self._replay(self._before_restart)
            self._before_restart = ""

    def restart(self) -> None:
        if self.moves:
            self._before_restart = "" if self.position.escaped else self.moves
        self.moves = ""
        del self.positions[1:]
        self._replay("")

    def follow(self) -> None:
        self.wide.follow(self.position)
        self.narrow.follow(self.position)

    def scroll(self, across: int, down: int) -> None:
        self.wide.scroll(self.position, across, down)
        self.narrow.scroll(self.position, across, down)

    def _take_back(self) -> None:
        self.moves = self.moves[:-1]
        self.positions.pop()

    def _replay(self, moves: str) -> None:
        for mark in moves:
            self.make(Move(mark))
        self.follow()


def _within(start: int, size: int, view: int) -> int:
    """Where a view starts: inside a large map, or centred on a small one."""
    return (size - view) // 2 if size <= view else max(0, min(start, size - view))
