"""One go at a level: the moves made, undo, and the part of the map in sight."""

from games.trapped import rules
from games.trapped.packs import MAX_MOVES, Level
from games.trapped.rules import Move, Position

VIEW_COLUMNS, VIEW_ROWS = 19, 10
_TURNS = (Move.TURN_LEFT, Move.TURN_RIGHT)


class Attempt:
    def __init__(self, level: Level, moves: str = "") -> None:
        self.moves = ""
        self._positions = [level.start]
        self._before_restart = ""
        self.left = self.top = 0  # the tile at the top left of the view
        self._replay(moves)

    @property
    def position(self) -> Position:
        return self._positions[-1]

    def make(self, move: Move) -> bool:
        """False means that the move was refused. Only moves that change something count."""
        reached = rules.after(self.position, move)
        if reached == self.position or len(self.moves) == MAX_MOVES:
            return False
        if move in _TURNS and self.moves.endswith(_TURNS):
            self._take_back()  # looking one way and then the other costs nothing
        else:
            self.moves += move
            self._positions.append(reached)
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
        del self._positions[1:]
        self._replay("")

    def follow(self) -> None:
        """Keep the player in sight. The view jumps seldom, as each jump repaints the screen."""
        x, y = self.position.locate(self.position.player)
        across = 0 if 3 <= x - self.left < VIEW_COLUMNS - 3 else x - self.left - VIEW_COLUMNS // 2
        down = 0 if 2 <= y - self.top < VIEW_ROWS - 2 else y - self.top - VIEW_ROWS // 2
        self.scroll(across, down)

    def scroll(self, across: int, down: int) -> None:
        self.left = _within(self.left + across, self.position.width, VIEW_COLUMNS)
        self.top = _within(self.top + down, self.position.height, VIEW_ROWS)

    def _take_back(self) -> None:
        self.moves = self.moves[:-1]
        self._positions.pop()

    def _replay(self, moves: str) -> None:
        for mark in moves:
            self.make(Move(mark))
        self.follow()


def _within(start: int, size: int, view: int) -> int:
    """Where a view starts: inside a large map, or centred on a small one."""
    return (size - view) // 2 if size <= view else max(0, min(start, size - view))
