"""Dealing a field, clearing and flagging its squares, and scoring it."""

from msgspec import Struct, convert

from door import kit
from games.boobytrap.grid import COLUMNS, NEIGHBOURS, SQUARES, opening, with_neighbours
from games.boobytrap.logic import solvable

TRAPS = 25
SAFE_SQUARES = SQUARES - TRAPS
START = 3 * COLUMNS + 9  # always the same, so the free screens say nothing of the field
TRAP_POINTS = 100
SWEEP_POINTS = 500
TIME_BONUSES = ((80_000, 500), (100_000, 400), (120_000, 300))  # under so many milliseconds


class Rules(Struct, frozen=True, gc=False):
    safe_square: bool
    no_guess: bool
    strict_flags: bool

    @property
    def promised(self) -> int:
        """The squares that the player is told are safe."""
        return 1 << START if self.safe_square or self.no_guess else 0


DAILY_RULES = Rules(safe_square=True, no_guess=True, strict_flags=True)
RIVAL_RULES = Rules(safe_square=True, no_guess=True, strict_flags=False)


def rules_of(start: kit.Start) -> Rules:
    if start.daily or start.mode in ("room", "practice"):
        return DAILY_RULES
    if start.mode == "challenge":
        return convert(start.setup, Rules) if start.setup else RIVAL_RULES
    options = start.options
    return Rules(options.safe_square, options.no_guess, options.strict_flags)


def deal(seed: int, rules: Rules) -> int:
    """Where the traps lie."""
    chance = kit.Random(seed)
    allowed = ~with_neighbours(rules.promised)  # so that the safe square is a blank
    while True:
        traps = 0
        while traps.bit_count() < TRAPS:
            traps |= 1 << chance.randrange(SQUARES) & allowed
        if not rules.no_guess or solvable(traps, START):
            return traps


def time_bonus(milliseconds: int) -> int:
    return next((bonus for limit, bonus in TIME_BONUSES if milliseconds < limit), 0)


class Field(Struct, gc=False):
    traps: int
    cleared: int = 0
    flags: int = 0
    tripped: int = 0

    @property
    def won(self) -> bool:
        return self.flags == self.traps

    @property
    def flags_left(self) -> int:
        return TRAPS - self.flags.bit_count()

    @property
    def safe_left(self) -> int:
        return SAFE_SQUARES - self.cleared.bit_count()

    @property
    def found(self) -> int:
        return (self.flags & self.traps).bit_count()

    @property
    def wrong_flags(self) -> int:
        return (self.flags & ~self.traps).bit_count()

    def number(self, square: int) -> int:
        return (NEIGHBOURS[square] & self.traps).bit_count()

    def flags_beside(self, square: int) -> int:
        return (NEIGHBOURS[square] & self.flags).bit_count()

    def clear(self, square: int) -> None:
        """Clear a covered square, or the neighbours of a number whose flags are all placed."""
        chosen = 1 << square
        if chosen & self.cleared and self.flags_beside(square) == self.number(square):
            chosen = NEIGHBOURS[square]
        chosen &= ~(self.flags | self.cleared)
        self.tripped = chosen & self.traps
        if not self.tripped:
            self.cleared |= opening(self.traps, chosen, self.flags)
            if not self.safe_left:
                self.flags = self.traps

    def flag(self, square: int) -> None:
        """Lift a flag, or set one on a covered square if there is one left."""
        if self.flags >> square & 1 or (self.flags_left and not self.cleared >> square & 1):
            self.flags ^= 1 << square

    def score(self, milliseconds: int, strict_flags: bool) -> int:
        counted = max(0, self.found - self.wrong_flags) if strict_flags else self.found
        return counted * TRAP_POINTS + (SWEEP_POINTS + time_bonus(milliseconds) if self.won else 0)
