"""The rules that a game is played under, and a field that suits them."""

from msgspec import Struct, convert

from door import kit
from games.boobytrap.field import TRAPS, Field
from games.boobytrap.grid import AROUND, COLUMNS, SQUARES
from games.boobytrap.logic import pair_steps

# The cursor always starts here, so the screen before the first move gives nothing away.
START = 3 * COLUMNS + 9


class Rules(Struct, frozen=True, gc=False):
    safe_square: bool
    no_guess: bool
    strict_flags: bool

    @property
    def promised(self) -> int:
        """The squares that the player is told are safe."""
        return 1 << START if self.safe_square or self.no_guess else 0


DAILY_RULES = Rules(safe_square=True, no_guess=True, strict_flags=True)
RIVAL_RULES = Rules(safe_square=True, no_guess=True, strict_flags=False)  # house challenges


def rules_of(start: kit.Start) -> Rules:
    if start.daily or start.mode in ("room", "practice"):
        return DAILY_RULES
    if start.mode == "challenge":
        return convert(start.setup, Rules) if start.setup else RIVAL_RULES
    options = start.options
    return Rules(options.safe_square, options.no_guess, options.strict_flags)


def scatter(chance: kit.Random, kept_clear: int) -> int:
    """Lay the traps at random, anywhere but on the squares that are kept clear."""
    traps = 0
    while traps.bit_count() < TRAPS:
        traps |= 1 << chance.randrange(SQUARES) & ~kept_clear
    return traps


def deal(seed: int, rules: Rules) -> int:
    """Lay the traps for a seed, trying again until the field suits the rules."""
    chance = kit.Random(seed)
    while True:
        traps = scatter(chance, AROUND.widened(rules.promised))  # the safe square is a blank
        if not rules.no_guess or pair_steps(Field(traps), START) is not None:
            return traps
