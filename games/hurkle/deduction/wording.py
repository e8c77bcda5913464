"""The sentences that the room's displays share."""

from door import kit
from games.hurkle.deduction import twists
from games.hurkle.deduction.hunt import Deduction
from games.hurkle.deduction.puzzle import WRONG_ALLOWED, Puzzle, all_of, lanterns_for
from games.hurkle.deduction.solver import Step
from games.hurkle.squares import bit

GIVE_UP = "Give up? This is your one try."

_REMINDERS = {
    twists.LINES.key: "No two share a row or a column.",
    twists.SHY.key: f"They keep {twists.SHY_STEPS} steps apart, or more.",
    twists.DIAMONDS.key: "No step is diagonal.",
    twists.TWINS.key: "Twins mirror each other across column 8.",
    twists.LONG_GRASS.key: "The grass is not cut for you.",
}


def reminder(puzzle: Puzzle) -> str:
    return _REMINDERS.get(puzzle.twist, "A diagonal step counts as one.")


def prize(hunt: Deduction) -> str:
    wrong = hunt.wrong.bit_count()
    return f"{wrong} wrong: {kit.counted(lanterns_for(wrong), 'lantern')}"


def last_result(hunt: Deduction) -> str:
    if hunt.last_guess is None:
        return ""
    if bit(hunt.last_guess) & hunt.found:
        return f"Got one! {hunt.puzzle.beasts - hunt.found.bit_count()} still hiding."
    if not bit(hunt.last_guess) & hunt.wrong:
        return "A clue rules that square out. Guess where the grass is long."
    if hunt.wrong.bit_count() == max(WRONG_ALLOWED):
        return "Nothing there. One more miss ends your try."
    return "Nothing there."


def advice(hunt: Deduction) -> str:
    if result := last_result(hunt):
        return result
    if hunt.lit not in hunt.puzzle.open_clues(hunt.found):
        return "That clue's beast is found. Try the next clue."
    steps = kit.counted(hunt.puzzle.clues[hunt.lit][1], "step")
    return f"The nearest beast is {steps} from this clue, on its lit ring."


def ending(hunt: Deduction) -> tuple[str, str]:
    """The headline and the sentence for a finished try."""
    found, wrong = hunt.found.bit_count(), hunt.wrong.bit_count()
    if not hunt.won:
        rest = "The rest stay hidden for now." if hunt.secret else "The rest are shown."
        return "THEY GOT AWAY", f"You found {found} of {hunt.puzzle.beasts}. {rest}"
    if wrong:
        wrong_guesses = kit.counted(wrong, "wrong guess")
        return "ROUNDED UP!", f"You found {all_of(found)}, with {wrong_guesses}."
    return "FLAWLESS!!!", f"You found {all_of(found)}, with no wrong guess."


def reason(step: Step, puzzle: Puzzle) -> str:
    is_lines, has_twins = puzzle.twist == twists.LINES.key, puzzle.twist == twists.TWINS.key
    match step.reason:
        case "only":
            return "This ring has one square left, so a beast is there."
        case "last" if has_twins:
            return "One pair is left. Only here does it touch every open ring."
        case "last":
            return "One beast is left, and the open rings all cross at one square."
        case "mirror" if step.found:
            return "That beast has a twin, across column 8."
        case "mirror":
            return "No beast can be where its twin would have no grass."
        case "beside" if is_lines:
            return "No other beast shares a row or column with one that is found."
        case "beside":
            return f"No other beast is within {twists.SHY_STEPS - 1} steps of one that is found."
        case "crowded" if is_lines:
            return "Wherever this ring's beast is, these squares are in line with it."
        case "crowded":
            return "Wherever this ring's beast is, these squares are too near it."
    left = kit.counted(len(step.clues), "pair" if has_twins else "beast")
    if len(step.clues) == 1:
        return f"Only {left} is left, and this ring needs it. Cut the rest."
    return f"{left} are left, and these rings need one each. Cut the rest."
