"""The question editor's dialogue. Each pair is saved as soon as it has been typed."""

import re
import sys
from contextlib import suppress

import click
from msgspec.structs import replace

from door.kit import Shelf, counted
from games.towers import content
from games.towers.content import MAX_ANSWER, MAX_QUESTION, Deck, Question
from games.towers.question_tools import checks, stored_decks
from games.towers.question_tools.listing import (
    SEPARATOR,
    print_categories,
    print_pair,
    print_range,
)

QUESTION_WIDTH = 72
BLANK = "-"


def edit(shelf: Shelf, name: str = "") -> None:
    click.secho("Trivial Towers question editor", bold=True)
    with suppress(EOFError):
        while name := name or _ask_category(shelf):
            if deck := _open(shelf, name):
                Editor(shelf, deck.name).run()
            name = ""


def _ask_category(shelf: Shelf) -> str:
    click.echo()
    print_categories(content.load(shelf.read()))
    return _ask("\nCategory to open or create (Enter leaves): ")


def _open(shelf: Shelf, name: str) -> Deck | None:
    if deck := stored_decks.find(content.load(shelf.read()), name):
        return deck
    if fault := checks.name_fault(name):
        _complain(f"There is no such category, and it cannot be made: {fault}.")
        return None
    click.echo(f"{name} is a new category. It is created with its first question.")
    return Deck(name, ())


class Editor:
    """One open category."""

    def __init__(self, shelf: Shelf, name: str) -> None:
        self.shelf, self.name = shelf, name

    def run(self) -> None:
        actions = {"l": self._list, "d": self._display, "u": self._update}
        while (choice := _choose(f"{self.name}: [L]ist, [D]isplay, [U]pdate or e[X]it")) != "x":
            actions[choice]()

    def _update(self) -> None:
        actions = {"m": self._modify, "a": self._add, "r": self._rate}
        while (choice := _choose(f"Update {self.name}: [M]odify, [A]dd, [R]ate or e[X]it")) != "x":
            actions[choice]()

    def _deck(self) -> Deck:
        """Read afresh each time, since someone else may be editing too."""
        library = content.load(self.shelf.read())
        return stored_decks.find(library, self.name) or Deck(self.name, ())

    def _announce(self) -> Deck:
        deck = self._deck()
        click.echo(f"{deck.name} has {counted(len(deck.questions), 'question')}.")
        return deck

    def _list(self) -> None:
        deck = self._announce()
        if first := _ask_number("First question to list", deck):
            while 0 < (last := _ask_number("Last question to list", deck)) < first:
                _complain(f"The last cannot come before the first, {first}.")
            if last:
                print_range(deck, first, last)

    def _display(self) -> None:
        deck = self._announce()
        while number := _ask_number("Question to display", deck):
            print_pair(number, deck.questions[number - 1])

    def _add(self) -> None:
        self._announce()
        click.echo(f"X stops. Other accepted answers follow the first: Mumbai{SEPARATOR}Bombay")
        while question := _ask_pair(Question()):
            with self.shelf.edit() as documents:
                placed = stored_decks.add(documents, self.name, question)
            if placed.repeats:
                _complain(f"Not added: that is question {placed.number} already.")
            else:
                click.echo(f"Saved as question {placed.number}.")

    def _modify(self) -> None:
        deck = self._announce()
        number = _ask_number("Question to modify", deck)
        if not number:
            return
        old = deck.questions[number - 1]
        print_pair(number, old)
        click.echo(f"Enter keeps a line, X leaves both as they were, {BLANK} blanks the pair.")
        new = _ask_pair(old, may_blank=True)
        if new is None or new == old:
            click.echo("Left as it was.")
            return
        if new.text != old.text and (twin := _twin(deck, number, new)):
            _complain(f"Not changed: that is question {twin} already.")
            return
        self._save(deck, number, old, new)

    def _rate(self) -> None:
        deck = self._announce()
        while number := _ask_number("Question to rate", deck):
            old = deck.questions[number - 1]
            print_pair(number, old)
            if not old.blank and (difficulty := _ask_difficulty()):
                self._save(deck, number, old, replace(old, difficulty=difficulty))
            deck = self._deck()

    def _save(self, deck: Deck, number: int, old: Question, new: Question) -> None:
        while (old := stored_decks.replace(self.shelf, deck, number, old, new)) != new:
            _complain("Someone else has just changed this question to:")
            print_pair(number, old)
            if _choose("[K]eep theirs or [R]eplace it with yours") == "k":
                return
        click.echo(f"Saved question {number}.")


def _twin(deck: Deck, number: int, question: Question) -> int:
    """The number of another question with this text, or 0."""
    mark = checks.fingerprint(question.text)
    for other, each in enumerate(deck.questions, 1):
        if mark and other != number and checks.fingerprint(each.text) == mark:
            return other
    return 0


def _ask_pair(old: Question, may_blank: bool = False) -> Question | None:
    """A new pair, or None to leave things as they were."""
    # A question that came in longer than the editor's line can still be corrected.
    longest = QUESTION_WIDTH if len(old.text) <= QUESTION_WIDTH else MAX_QUESTION
    while True:
        text = _ask_under_ruler("Question", longest, old.text)
        if text.upper() == "X":
            return None
        if may_blank and text in ("", BLANK):
            return Question()
        if not (fault := checks.text_fault("question", text, longest) if text else "no question"):
            break
        _complain(f"{fault.capitalize()}. Try again, or type X.")
    old_line = SEPARATOR.join(old.answers)
    while True:
        line = _ask_under_ruler("Answer", MAX_ANSWER, old_line)
        if line == old_line:
            question = replace(old, text=text)
        elif line.upper() == "X":
            click.echo("Nothing saved. To give the letter X as an answer, type X|")
            return None
        else:
            question = checks.tidy_question(text, line.split(SEPARATOR.strip()), old.difficulty)
        if not (fault := checks.fault(question)):
            return question
        _complain(f"{fault.capitalize()}. Try again, or type X.")


def _ask_difficulty() -> int:
    """A difficulty, or 0 to leave it as it was."""
    while True:
        typed = _ask("Difficulty: 1 easy, 2 medium or 3 hard (Enter keeps it): ")
        if (difficulty := checks.difficulty_named(typed)) or typed.upper() in ("", "X"):
            return difficulty
        _complain("Type 1, 2 or 3.")


def _ask_under_ruler(what: str, width: int, old: str) -> str:
    ruler = "".join(f"....+{tens * 10:.>5}" for tens in range(1, 16))[: width - 1] + "|"
    click.echo(f"{what}, up to {width} characters:")
    click.secho(ruler, fg="cyan")
    return _ask("", old) or old


def _ask_number(prompt: str, deck: Deck) -> int:
    """A question's number, or 0 to back out."""
    highest = len(deck.questions)
    while highest:
        typed = _ask(f"{prompt} (1-{highest}, Enter backs out): ").replace(",", "")
        if re.fullmatch(r"|[xX]|-\d+", typed):
            break
        if re.fullmatch(r"\d{1,9}", typed) and int(typed) <= highest:
            return int(typed)
        _complain(f"Type a number no higher than {highest}.")
    return 0


def _choose(menu: str) -> str:
    """One of the menu's bracketed letters. Its whole word does as well."""
    choices: dict[str, str] = {}
    for before, letter, after in re.findall(r"(\w*)\[([A-Z])\](\w*)", menu.split(": ")[-1]):
        choices[letter.lower()] = choices[(before + letter + after).lower()] = letter.lower()
    while (typed := _ask(f"\n{menu}? ").lower()) not in choices:
        _complain(f"Type one of {', '.join(dict.fromkeys(choices.values())).upper()}.")
    return choices[typed]


def _ask(prompt: str, start: str = "") -> str:
    """A line of input. At a terminal, it can be edited, and begins as `start`."""
    if sys.platform != "win32" and sys.stdin.isatty():
        with suppress(ImportError):
            import readline

            readline.set_startup_hook(lambda: readline.insert_text(start))
    return checks.tidy(input(prompt))


def _complain(message: str) -> None:
    click.secho(message, fg="yellow")
