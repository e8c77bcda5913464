"""The three computer opponents: how much each knows, and how it picks its way."""

from msgspec import Struct

from door.kit import Random
from games.towers.cards import difficulty_above
from games.towers.content import MEDIUM
from games.towers.rules import CATEGORIES, FLOORS, GameBoard, category_at


class Computer(Struct, frozen=True):
    name: str
    knows: int  # how many medium questions in a hundred it gets right
    quarters: int  # beating it is worth this many quarters of a win
    plans: bool  # heads for the towers that it still needs


COMPUTERS = {
    1: Computer("Apprentice", 40, 1, plans=False),
    2: Computer("Mason", 55, 2, plans=True),
    3: Computer("Architect", 75, 4, plans=True),
}
STRONGEST = max(COMPUTERS)
_STEP = 10  # how many more easy questions it knows, and how many fewer hard ones


def choice(board: GameBoard, chance: Random) -> str:
    """The key that the moving computer presses to steer, or to choose at a wild corner."""
    aimless = board.phase == "steer" and not COMPUTERS[board.mover.strength].plans
    return chance.choice("ck") if aimless else planned_choice(board, chance)


def planned_choice(board: GameBoard, chance: Random) -> str:
    """The key that leads towards the mover's lowest tower."""
    towers = board.mover.towers
    if board.phase == "wild":
        return str(min(range(CATEGORIES), key=towers.__getitem__) + 1)

    def need(key: str) -> int:
        category = category_at(board.destination(key == "c"))
        return FLOORS - (min(towers) if category is None else towers[category])

    return max(chance.sample("ck", 2), key=need)


def knows(board: GameBoard, chance: Random) -> bool:
    easier = MEDIUM - difficulty_above(board.mover.towers[board.category])
    return chance.randrange(100) < COMPUTERS[board.mover.strength].knows + _STEP * easier
