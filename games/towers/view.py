"""The four rows under the board: who is moving, the question, and the answer."""

import textwrap
from collections.abc import Sequence
from functools import lru_cache

from door.kit import (
    CYAN,
    GREY,
    HEIGHT,
    LIGHT_GREEN,
    LIGHT_RED,
    PINK,
    WHITE,
    WIDTH,
    YELLOW,
    Palette,
    Row,
    TextField,
    blank,
    ink,
    marked,
    pad,
    showable,
    spread,
)
from games.towers.board_view import SHADES, token
from games.towers.cards import Card
from games.towers.rules import CATEGORIES, GameBoard, category_at

PALETTE = Palette(CYAN, CYAN, YELLOW)
SPOILER = "answer"
ANSWER_LIMIT = 60
CHOICE_KEYS = {"steer": "[C] Clockwise  [K] Counterclockwise", "wild": "[1]-[4] Category"}
REPORTED = "The sysop has been told about that question."

_LINE = WIDTH - 2
_PROMPT = ink(" Your answer ", YELLOW)
_FIELD = 62
_VERDICTS = {
    "": ink(" The answer: ", YELLOW),
    "right": ink(" √ Right! ", LIGHT_GREEN),
    "wrong": ink(" x Wrong. ", LIGHT_RED) + ink("It is: "),
    "passed": ink(" x Passed. ", LIGHT_RED) + ink("It is: "),
    "late": ink(" x Too late. ", LIGHT_RED) + ink("It is: "),
    "left": ink(" x Hung up. ", LIGHT_RED) + ink("It is: "),
}


def mover_row(board: GameBoard, doing: Row, right: Row = b"") -> Row:
    name = ink(f" {board.mover.name[:20]} ", WHITE)
    return spread(blank(1) + token(board.turn) + name + doing, right)


def doing_row(board: GameBoard, card: Card | None) -> Row:
    """What the mover is at, to follow their name."""
    if board.phase == "steer":
        return ink(f"rolls {board.die}.")
    if board.phase == "wild":
        return ink("is on a wild corner, and may pick any category.")
    if board.phase == "answer" and card:
        return ink("is asked ") + ink(card.deck[:28], SHADES[board.category][1])
    return ink("to roll.")


def choice_rows(board: GameBoard, decks: Sequence[str]) -> list[Row]:
    """What the mover can choose between, if anything."""

    def option(label: str, category: int | None) -> Row:
        if category is None:
            return marked(label) + ink("a wild corner", PINK)
        return marked(label) + ink(decks[category], SHADES[category][1])

    if board.phase == "steer":
        ways = (("   [C] Clockwise to ", True), ("   [K] Counterclockwise to ", False))
        return [b"", *(pad(option(way, category_at(board.destination(c)))) for way, c in ways)]
    if board.phase == "wild":
        options = [pad(option(f"   [{at + 1}] ", at), 38) for at in range(CATEGORIES)]
        return [b"", options[0] + options[1], options[2] + options[3]]
    return []


def notice_row(text: str) -> Row:
    return pad(ink(f" {text}", YELLOW))


def clock_row(seconds: int, limit: int) -> Row:
    colour, cells = LIGHT_RED if seconds <= 5 else LIGHT_GREEN, min(10, -(-10 * seconds // limit))
    return ink("■" * cells, colour) + ink("·" * (10 - cells)) + ink(f"{seconds:4}s ", colour)


@lru_cache(maxsize=1024)
def question_rows(text: str, colour: int = WHITE) -> tuple[Row, Row]:
    text = showable(text) or "(This question has been left blank.)"
    lines = textwrap.wrap(text, _LINE)
    if len(lines) > 2:
        lines = [text[:_LINE], text[_LINE:]]
    first, second = (pad(ink(f" {line}", colour)) for line in [*lines, "", ""][:2])
    return first, second


def answered_rows(card: Card) -> list[Row]:
    answer = ink(card.answers[0] if card.answers else "", WHITE)
    return [*question_rows(card.text, GREY), pad(_VERDICTS[card.verdict] + answer)]


def said(card: Card) -> str:
    """Who answered, and what they typed."""
    if card.typed:
        return f"{card.player}: {card.typed}"
    return f"{card.player} {'knew it' if card.verdict == 'right' else 'had no answer'}."


def typing_row(field: TextField) -> Row:
    return _PROMPT + field.draw(_FIELD)


def typing_cursor(field: TextField) -> tuple[int, int]:
    return len(_PROMPT) // 2 + field.column(_FIELD), HEIGHT - 1
