"""The ring, the towers and the order of a turn: what the original and the ranked game share."""

from typing import Literal

from msgspec import Struct, field

# Each square's category, clockwise from the top left. A * is a wild corner.
RING = "*12341234123*4123412*34123412341*2341234"
CORNERS = tuple(square for square, mark in enumerate(RING) if mark == "*")
CATEGORIES = 4
FLOORS = 6
FEWEST_PLAYERS, MOST_PLAYERS = 2, 4

# "stumped": a computer has missed its question, and its opponent may steal it.
Phase = Literal["seating", "roll", "steer", "wild", "answer", "stumped", "over"]


def category_at(square: int) -> int | None:
    """A square's category, from 0, or None for a wild corner."""
    return None if RING[square] == "*" else int(RING[square]) - 1


class Player(Struct, omit_defaults=True):
    name: str
    square: int = 0
    towers: list[int] = field(default_factory=lambda: [0] * CATEGORIES)
    gone: bool = False
    # The rest is for ranked games.
    seat: int | None = None  # the door's seat; a computer has none
    strength: int = 0  # a computer's, from 1
    rolled: bool = False  # a caller is charged at their first roll
    stolen: int = 0  # floors
    # Not yet entered in the halls: questions that they had never seen, and those they got right.
    sightings: int = 0
    known: int = 0

    @property
    def floors(self) -> int:
        return sum(self.towers)

    @property
    def finished(self) -> bool:
        return self.floors == CATEGORIES * FLOORS

    def build(self, category: int) -> None:
        self.towers[category] = min(self.towers[category] + 1, FLOORS)


class GameBoard(Struct):
    players: list[Player]
    equal_turns: bool = False  # the round is played out after someone finishes
    phase: Phase = "seating"
    turn: int = 0
    die: int = 0  # the last throw
    category: int = 0  # that of the last question

    @property
    def mover(self) -> Player:
        return self.players[self.turn]

    @property
    def present(self) -> list[Player]:
        return [player for player in self.players if not player.gone]

    @property
    def winners(self) -> list[Player]:
        """In a game that is over, those who finished, or else those who stayed and built most."""
        most = max((player.floors for player in self.present), default=0)
        return [player for player in self.present if player.floors == most]

    def begin(self) -> None:
        for player, corner in zip(self.players, CORNERS, strict=False):
            player.square = corner
        self.phase = "roll"

    def roll(self, die: int) -> None:
        self.die, self.phase = die, "steer"

    def destination(self, clockwise: bool) -> int:
        return (self.mover.square + (self.die if clockwise else -self.die)) % len(RING)

    def steer(self, clockwise: bool) -> None:
        self.mover.square = self.destination(clockwise)
        category = category_at(self.mover.square)
        if category is None:
            self.phase = "wild"
        else:
            self.choose(category)

    def choose(self, category: int) -> None:
        self.category, self.phase = category, "answer"

    def take(self, key: str) -> bool:
        """Steer with c or k, or choose at a corner with 1 to 4. False if the key does neither."""
        if self.phase == "steer" and key in ("c", "k"):
            self.steer(key == "c")
        elif self.phase == "wild" and key in ("1", "2", "3", "4"):
            self.choose(int(key) - 1)
        else:
            return False
        return True

    def settle(self, right: bool) -> None:
        """Build and roll again after a right answer; pass the turn after a wrong one."""
        if right:
            self.mover.build(self.category)
        if self.mover.finished and not self.equal_turns:
            self.phase = "over"
        elif self.mover.finished or not right:
            self._pass_turn()
        else:
            self.phase = "roll"

    def drop(self, player: Player) -> None:
        player.gone = True
        if len(self.present) < FEWEST_PLAYERS or all(other.strength for other in self.present):
            self.phase = "over"
        elif player is self.mover:
            self._pass_turn()

    def _pass_turn(self) -> None:
        playing = [at for at, player in enumerate(self.players) if not player.gone]
        later = [at for at in playing if at > self.turn]
        if not later and any(player.finished for player in self.present):
            self.phase = "over"
        else:
            self.turn, self.phase = (later or playing)[0], "roll"
