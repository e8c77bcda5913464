"""A field in play: its traps, what has been cleared and flagged, and its score."""

from msgspec import Struct

from games.boobytrap.grid import AROUND, EVERY_SQUARE, SQUARES, Reach

TRAPS = 25
SAFE_SQUARES = SQUARES - TRAPS
TRAP_POINTS = 100
SWEEP_POINTS = 500
TIME_BONUSES = ((80_000, 500), (100_000, 400), (120_000, 300))  # a limit in ms, and its bonus


def time_bonus(milliseconds: int) -> int:
    return next((bonus for limit, bonus in TIME_BONUSES if milliseconds < limit), 0)


class Field(Struct, gc=False):
    """Each `int` here is a set of squares, as a bit mask."""

    traps: int
    cleared: int = 0
    flags: int = 0
    tripped: int = 0
    reach: Reach = AROUND  # which squares a number counts
    smudged: int = 0  # squares whose numbers cannot be read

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

    @property
    def blanks(self) -> int:
        return EVERY_SQUARE & ~self.reach.widened(self.traps)

    @property
    def readable(self) -> int:
        """The squares whose numbers the player can read."""
        return self.cleared & ~self.smudged

    def number(self, square: int) -> int:
        return (self.reach.neighbours[square] & self.traps).bit_count()

    def flags_beside(self, square: int) -> int:
        return (self.reach.neighbours[square] & self.flags).bit_count()

    def has_its_flags(self, square: int) -> bool:
        """Whether the square shows a number, and has just that many flags beside it."""
        is_readable = bool(self.readable >> square & 1)
        return is_readable and self.flags_beside(square) == self.number(square)

    def opened_by(self, chosen: int) -> int:
        """The chosen squares, and all that open with them as blanks open their neighbours."""
        blanks = self.blanks
        while beside_blanks := self.reach.widened(chosen & blanks) & ~(self.flags | chosen):
            chosen |= beside_blanks
        return chosen

    def clear(self, square: int) -> None:
        """Clear a covered square, or the neighbours of a number whose flags are all placed."""
        chosen = self.reach.neighbours[square] if self.has_its_flags(square) else 1 << square
        chosen &= ~(self.flags | self.cleared)
        self.tripped = chosen & self.traps
        if not self.tripped:
            self.cleared |= self.opened_by(chosen)
            if not self.safe_left:
                self.flags = self.traps

    def flag(self, square: int) -> None:
        """Lift a flag, or set one on a covered square if there is one left."""
        if self.flags >> square & 1 or (self.flags_left and not self.cleared >> square & 1):
            self.flags ^= 1 << square

    def score(self, milliseconds: int, strict_flags: bool) -> int:
        counted = max(0, self.found - self.wrong_flags) if strict_flags else self.found
        bonus = SWEEP_POINTS + time_bonus(milliseconds) if self.won else 0
        return counted * TRAP_POINTS + bonus

    def fewest_clicks(self) -> int:
        """The field's 3BV: a click for each area of blanks, and for each number that none opens."""
        untouched = Field(self.traps, reach=self.reach)
        clicks = opened = 0
        while blanks := self.blanks & ~opened:
            opened |= untouched.opened_by(1 << blanks.bit_length() - 1)
            clicks += 1
        return clicks + (EVERY_SQUARE & ~(opened | self.traps)).bit_count()
