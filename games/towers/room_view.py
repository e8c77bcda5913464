"""The room as a caller sees or hears it: its opening, its questions and its solution."""

from msgspec import Struct
from msgspec.structs import replace

from door import kit
from door.kit import LIGHT_GREEN, WHITE, WIDTH, YELLOW, Row, ink
from games.towers import panel, plain, reports, twists
from games.towers.answering import clock, seconds_left
from games.towers.art import SHADES
from games.towers.cards import Card
from games.towers.offers import lanterns_for
from games.towers.panel import ANSWERING, BACK, QUIT, Action, Panel
from games.towers.quiz import Quiz
from games.towers.room_picture import picture

STEPS_PER_CARD = 2  # in the solution: the question with its answer's outline, and then the answer

_QUITTING = "End your try here? Your right answers count."
_EARNED = ("no lantern", "one lantern", "two lanterns", "three lanterns")
_KEY_HELP = (
    ("Enter", "Answer, or go on"),
    ("Esc", "Pass on a question"),
    ("P", "Appeal: you were right"),
    ("R", "Report a bad question"),
    ("Q", "End your try"),
)


class RoomView(Struct):
    """A quiz, with what is local to the caller's screen."""

    quiz: Quiz
    practice: bool
    now: int = 0
    notice: str = ""
    quitting: bool = False
    solution: kit.Walkthrough | None = None

    @property
    def card(self) -> Card | None:
        if self.solution:
            return self.quiz.cards[self.solution.step // STEPS_PER_CARD]
        return self.quiz.card


def page(view: RoomView, cells: int) -> kit.Page:
    if view.solution:
        return _solution_page(view, view.solution, cells)
    quiz = view.quiz
    states = [
        card.verdict or ("asked" if at < quiz.asked else "") for at, card in enumerate(quiz.cards)
    ]
    drawn = panel.page(picture(states, quiz.shown, quiz.score, cells), _panel(view, cells), cells)
    drawn.key_help = _KEY_HELP
    return drawn


def _panel(view: RoomView, cells: int) -> Panel:
    quiz = view.quiz
    title = quiz.twist.title if quiz.twist else "Ten questions"
    shown = Panel(title="Practice" if view.practice else title, actions=_actions(view))
    shown.notice = _QUITTING if view.quitting else view.notice
    if not quiz.card:
        shown.lines = panel.wrapped(_opening(quiz), WHITE, cells)
        return shown
    shown.card, shown.revealed = quiz.card, not quiz.line
    shown.status = _status(quiz, quiz.shown, cells)
    if quiz.line:
        shown.field = None if view.quitting else quiz.line.field
        shown.hint = _hint(quiz)
        shown.clock = clock(quiz.deadline, view.now, quiz.seconds)
    elif quiz.over:
        shown.aside = ink(f"{_summary(quiz)} ", YELLOW)
    else:
        shown.aside = ink(f"Next: {_topic(quiz, quiz.asked)} ")
    return shown


def _solution_page(view: RoomView, solution: kit.Walkthrough, cells: int) -> kit.Page:
    quiz = view.quiz
    at, answered = divmod(solution.step, STEPS_PER_CARD)
    card = replace(quiz.cards[at], typed="", verdict="")
    shown = Panel(title="Solution", actions=_actions(view), card=card, revealed=bool(answered))
    shown.status, shown.aside = _status(quiz, at, cells), ink(f"{solution.label} ", LIGHT_GREEN)
    shown.hint = _other_answers(card) if answered else twists.outline(card.answers[0])
    states = ["right"] * at + ["right" if answered else "asked"]
    states += [""] * (len(quiz.cards) - len(states))
    return panel.page(picture(states, at, at + answered, cells), shown, cells)


def spoken(view: RoomView) -> plain.Spoken:
    quiz = view.quiz
    told = plain.Spoken(actions=_actions(view), notice=view.notice, card=quiz.card)
    if view.solution:
        at, answered = divmod(view.solution.step, STEPS_PER_CARD)
        card = replace(quiz.cards[at], verdict="")
        step = plain.verdict(card) if answered else twists.spoken_outline(card.answers[0])
        told.status = [f"Question {at + 1}. {card.text}", step]
        told.prompt = f"{view.solution.label}. Press Enter"
    elif view.quitting:
        told.prompt = f"{_QUITTING} Yes or no"
    elif not quiz.card:
        told.status, told.prompt = [_opening(quiz)], "Press Enter to begin"
        if view.practice:
            told.prompt += ", or type solution"
    elif quiz.line:
        seconds = seconds_left(quiz.deadline, view.now)
        if quiz.one_clock and quiz.last_judged:
            told.status.append(plain.verdict(quiz.last_judged))
        told.status.append(f"Question {quiz.shown + 1}. {_topic(quiz, quiz.shown)}.")
        told.ask(quiz.card, quiz.line.field, seconds)
        told.status += _spoken_help(quiz, seconds)
    else:
        score = _summary(quiz) if quiz.over else f"{_tally(quiz)} out of {quiz.asked}."
        heading = f"Question {quiz.shown + 1}. {_topic(quiz, quiz.shown)}."
        told.status = [heading, quiz.card.text, plain.verdict(quiz.card), score]
        told.prompt = "Type quit" if quiz.over else "Press Enter for the next"
    return told


def _spoken_help(quiz: Quiz, seconds: int) -> list[str]:
    answer = quiz.cards[quiz.shown].answers[0]
    if quiz.twist is twists.CROSSWORD:
        return [twists.spoken_outline(answer)]
    if quiz.shown in quiz.hinted:
        return [f"Its letters are {twists.anagram(answer)}."]
    if quiz.hints_left:
        return [f"Type hint for its letters. You have {quiz.hints_left} left."]
    if quiz.one_clock and 10 < seconds <= 60:
        return ["A minute or less left."]
    return []


def _opening(quiz: Quiz) -> str:
    if quiz.one_clock:
        return f"You have {quiz.seconds} seconds for all ten. {twists.ONE_CLOCK.rules}"
    subject = f" on {quiz.subject}" if quiz.subject else ""
    opening = f"Ten questions{subject}, the later ones harder, and {quiz.seconds} seconds for each."
    if quiz.twist and not quiz.subject:
        return f"{opening} {quiz.twist.rules}"
    return f"{opening} A wrong answer costs nothing, so guess."


def _topic(quiz: Quiz, at: int) -> str:
    card = quiz.cards[at]
    return replace(card, deck=quiz.subject or card.deck).topic


def _status(quiz: Quiz, at: int, cells: int) -> Row:
    number = f" Question {at + 1}: " if cells == WIDTH else f" {at + 1}. "
    return ink(number, WHITE) + ink(_topic(quiz, at), SHADES[at % 4][1])


def _hint(quiz: Quiz) -> str:
    card = quiz.cards[quiz.shown]
    if quiz.twist is twists.CROSSWORD:
        return twists.outline(card.answers[0])
    if quiz.shown in quiz.hinted:
        return twists.anagram(card.answers[0])
    if quiz.one_clock and quiz.last_judged and not card.typed:
        return plain.verdict(quiz.last_judged)
    return ""


def _other_answers(card: Card) -> str:
    return f"Or: {card.answers[1]}" if card.answers[1:] else ""


def _tally(quiz: Quiz) -> str:
    if quiz.taken_back:
        return f"{quiz.right} right, less {quiz.taken_back}, is {quiz.score}"
    return f"{quiz.right} right"


def _summary(quiz: Quiz) -> str:
    tally = _tally(quiz) if quiz.taken_back else f"{quiz.right} of {len(quiz.cards)} right"
    return f"{tally}: {_EARNED[lanterns_for(quiz.score)]}."


def _actions(view: RoomView) -> list[Action]:
    quiz = view.quiz
    if view.solution:
        turning = [Action("enter", "Next", "next"), Action("b", "Back", "back")]
        return [*turning, Action("q", "Done", "quit")]
    if view.quitting:
        return [Action("y", "End it", "yes"), Action("n", "Play on", "no")]
    if quiz.line and quiz.one_clock:
        return [ANSWERING[0], Action("esc", "Skip", "skip"), Action("tab", "Stop", "stop")]
    if quiz.line and quiz.hints_left and quiz.shown not in quiz.hinted:
        return [*ANSWERING, Action("tab", f"Hint ({quiz.hints_left})", "hint")]
    if quiz.line:
        return [*ANSWERING]
    solution = [Action("s", "Solution", "solution")] if view.practice else []
    writing = reports.actions(quiz.card, mine=True)
    if quiz.over:
        look = [Action("b", "Before", "before"), Action("n", "Next", "next")]
        return [Action("enter", "Done", "quit"), *look, *solution, *writing]
    if not quiz.asked:
        return [Action("enter", "Begin", "begin"), *solution, BACK]
    return [Action("enter", "Next", "next"), *solution, *writing, QUIT]
