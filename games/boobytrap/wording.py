"""The sentences and keys that the displays share."""

from typing import TYPE_CHECKING

from door import kit
from games.boobytrap.logic import Hindsight
from games.boobytrap.rules import SWEEP_POINTS, TRAP_POINTS, TRAPS, Rules, time_bonus

if TYPE_CHECKING:
    from games.boobytrap.play import BoobyTrap

QUIT = "Quit? This game is spent, and scores the traps you have flagged."
QUIT_ONE_TRY = "Quit? This is your one try at this field."
LAST_FLAG = "The last flag ends the game, right or wrong. Is it final?"
STAYS_COVERED = "The field stays covered, since others have yet to play it."
YES_OR_NO = "  [Y] [N]"
ANSWERS = "[Y] Yes  [N] No"

HEADLINES = {
    "won": ("FIELD SWEPT!", kit.GREEN),
    "tripped": ("BOOM!", kit.RED),
    "misflagged": ("WRONG FLAGS", kit.MAGENTA),
    "quit": ("WALKED AWAY", kit.BLUE),
    "gave up": ("THE SOLUTION", kit.BLUE),
}
_TITLES = {"room": "Daily field", "practice": "Practice", "challenge": "Challenge"}


def count(number: int, thing: str) -> str:
    return f"{number} {thing}{'' if number == 1 else 's'}"


def clock(milliseconds: int) -> str:
    return kit.stopwatch(milliseconds)[:-4]


def title(play: "BoobyTrap") -> str:
    return _TITLES.get("room" if play.daily else play.mode, "")


def welcome(rules: Rules, one_try: bool) -> str:
    if rules.no_guess and one_try:
        return "One try, against the clock. Start on the ♦, and logic will do the rest."
    if rules.no_guess:
        return "Start on the ♦, and logic will do the rest: this field needs no guess."
    if rules.safe_square:
        return "The ♦ is safe. Your first clear or flag starts the clock."
    return "No square is promised safe. Your first clear or flag starts the clock."


def message(play: "BoobyTrap") -> str:
    return play.question + YES_OR_NO if play.question else play.notice


def score_sum(play: "BoobyTrap") -> str:
    field = play.field
    if field.won:
        bonus = time_bonus(play.elapsed)
        text = f"Traps {TRAPS * TRAP_POINTS:,} + sweep {SWEEP_POINTS}"
        return f"{text} + speed {bonus}" if bonus else text
    text = f"{field.found} of {TRAPS} traps flagged"
    if play.rules.strict_flags and field.wrong_flags:
        return f"{text}, less {count(field.wrong_flags, 'wrong flag')}"
    return text


def best_time(play: "BoobyTrap") -> str:
    if play.new_best:
        return "Your best yet!"
    best = play.remembered.best_time
    return "" if best is None else f"Your best is {kit.stopwatch(best)}."


def verdict(known: Hindsight, tripped: int) -> str:
    """What logic knew, in a line."""
    provable = tripped & known.trapped
    if known.safe:
        text = f"Logic proved {count(known.safe.bit_count(), 'square')} safe"
        text += ", and yours a trap." if provable else ": no need to guess."
        return text if known.complete else f"{text} There may be more."
    if not known.complete:
        return "No simple step was safe, and this field is too tangled to search in full."
    if provable:
        return "A guess was forced, but logic proved that this square was a trap."
    return "The guess was forced: no square was provably safe. Bad luck!"


def next_step(play: "BoobyTrap", yes_or_no: str = YES_OR_NO) -> str:
    if play.again_offer:
        return play.again_offer + yes_or_no
    if play.mode:
        return f"You cleared {count(play.field.cleared.bit_count(), 'square')}."
    return (
        "There is a new daily field tomorrow." if play.daily else "That was your last game today."
    )


def choices_after(play: "BoobyTrap") -> list[tuple[str, str, str]]:
    """Each key that works after the game, with its name and its name on a narrow screen."""
    logic = ("L", "Whole field", "Field") if play.known else ("L", "What logic knew", "Logic")
    return [
        *[("Y", "Play again", "Again")] * bool(play.again_offer),
        *[logic] * play.offers_logic,
        *[("S", "Scores", "Scores")] * (not play.mode),
        ("Q", "Go on", "Go on") if play.mode else ("Q", "Back", "Back"),
    ]
