"""The sentences and keys that the displays share."""

from collections.abc import Sequence

from door import kit
from games.boobytrap.field import SWEEP_POINTS, TRAP_POINTS, TRAPS, time_bonus
from games.boobytrap.help import FLAG_KEYS, KEY_HELP
from games.boobytrap.logic import Hindsight
from games.boobytrap.results import rate
from games.boobytrap.sweep import Sweep
from games.boobytrap.twists import TWISTS

STAYS_COVERED = "The field stays covered, since others have yet to play it."
YES_OR_NO = "  [Y] [N]"
ANSWERS = "[Y] Yes  [N] No"

HEADLINES = {
    "won": ("FIELD SWEPT!", kit.GREEN),
    "tripped": ("BOOM!", kit.RED),
    "misflagged": ("WRONG FLAGS", kit.MAGENTA),
    "quit": ("WALKED AWAY", kit.BLUE),
}
_TITLES = {"room": "Daily field", "practice": "Practice", "challenge": "Challenge"}


def title(sweep: Sweep) -> str:
    return _TITLES.get("room" if sweep.daily else sweep.mode, "")


def twist_title(sweep: Sweep) -> str:
    return TWISTS[sweep.twist].title if sweep.twist else ""


def key_help(sweep: Sweep) -> Sequence[tuple[str, str]]:
    if sweep.has_flags and not sweep.offers_solution:
        return KEY_HELP
    listed = [each for each in KEY_HELP if sweep.has_flags or each not in FLAG_KEYS]
    if sweep.offers_solution:
        listed.insert(-1, ("S", "Step through the solution"))
    return listed


def message(sweep: Sweep) -> str:
    return sweep.question + YES_OR_NO if sweep.question else sweep.notice


def score_sum(sweep: Sweep) -> str:
    field = sweep.field
    if field.won:
        bonus = time_bonus(sweep.elapsed)
        text = f"Traps {TRAPS * TRAP_POINTS:,} + sweep {SWEEP_POINTS}"
        return f"{text} + speed {bonus}" if bonus else text
    text = f"{field.found} of {TRAPS} traps flagged"
    if sweep.rules.strict_flags and field.wrong_flags:
        return f"{text}, less {kit.counted(field.wrong_flags, 'wrong flag')}"
    return text


def best_time(sweep: Sweep) -> str:
    if sweep.new_best:
        return "Your best yet!"
    best = sweep.remembered.best_time
    return "" if best is None else f"Your best is {kit.stopwatch(best)}."


def verdict(known: Hindsight, tripped: int) -> str:
    """Say in one line what logic knew when the player tripped."""
    provable = tripped & known.trapped
    if known.safe:
        text = f"Logic proved {kit.counted(known.safe.bit_count(), 'square')} safe"
        text += ", and yours a trap." if provable else ": no need to guess."
        return text if known.complete else f"{text} There may be more."
    if not known.complete:
        return "No simple step was safe, and this field is too tangled to search in full."
    if provable:
        return "A guess was forced, but logic proved that this square was a trap."
    return "The guess was forced: no square was provably safe. Bad luck!"


def next_step(sweep: Sweep, yes_or_no: str = YES_OR_NO) -> str:
    """The last line of a result: the offer of another game, or else a closing remark."""
    if sweep.again_offer:
        return sweep.again_offer + yes_or_no
    if sweep.field.won and (sweep.mode or sweep.daily):
        return rate(sweep.field, sweep.elapsed)
    if sweep.mode or sweep.daily:
        return f"You cleared {kit.counted(sweep.field.cleared.bit_count(), 'square')}."
    return "That was your last game today."


def choices_after(sweep: Sweep) -> list[tuple[str, str, str]]:
    """Each key that works after the game, with its name and its name on a narrow screen."""
    choices = []
    if sweep.again_offer:
        choices.append(("Y", "Play again", "Again"))
    if sweep.known:
        choices.append(("L", "Whole field", "Field"))
    elif sweep.offers_logic:
        choices.append(("L", "What logic knew", "Logic"))
    if sweep.offers_solution:
        choices.append(("S", "Solution", "How"))
    if not sweep.mode:
        choices.append(("S", "Scores", "Scores"))
    return [*choices, ("Enter", "Go on", "Go on") if sweep.mode else ("Q", "Back", "Back")]
