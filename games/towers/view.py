"""What both kinds of game show of a turn: the board, who is moving and what they can choose."""

from collections.abc import Sequence

from door.kit import (
    BLACK,
    BLUE,
    PINK,
    WHITE,
    WIDTH,
    Page,
    Row,
    blank,
    ink,
    marked,
    pad,
    recolour,
)
from games.towers import narrow_board, panel
from games.towers.art import SHADES
from games.towers.board_view import board_rows, die_rows, token
from games.towers.cards import Card
from games.towers.panel import Action, Panel
from games.towers.rules import CATEGORIES, GameBoard, Player, category_at

WAYS = (Action("c", "Clockwise", "clockwise"), Action("k", "Counterclockwise", "counter"))


def page(board: GameBoard, decks: Sequence[str], shown: Panel, cells: int) -> Page:
    picture = board_rows(board, decks) if cells == WIDTH else narrow_board.board_rows(board, decks)
    return panel.page(picture, shown, cells)


def player_row(board: GameBoard, player: Player, doing: Row, cells: int) -> Row:
    name = ink(f" {player.name[: 20 if cells == WIDTH else 10]} ", WHITE)
    return blank(1) + token(board.players.index(player)) + name + doing


def doing_row(board: GameBoard, card: Card | None, cells: int, verb: str = "is asked") -> Row:
    """What the mover is doing, in words that follow their name."""
    if board.phase == "steer":
        return ink(f"rolls {board.die}.")
    if board.phase == "wild":
        ending = ", and may pick any category." if cells == WIDTH else ""
        return ink(f"is on a wild corner{ending}")
    if board.phase == "answer" and card:
        lead = f"{verb} " if cells == WIDTH else ""
        return ink(lead) + ink(card.topic, SHADES[board.category][1])
    return ink("to roll.")


def choices(board: GameBoard, decks: Sequence[str]) -> list[Action]:
    if board.phase == "wild":
        return [
            Action(str(at), deck[:14], str(at), in_bar=False) for at, deck in enumerate(decks, 1)
        ]
    return [*WAYS] if board.phase == "steer" else []


def choice_rows(board: GameBoard, decks: Sequence[str], cells: int) -> list[Row]:
    """What the mover can choose between, if anything."""

    def named(category: int | None) -> Row:
        if category is None:
            return ink("a wild corner", PINK)
        return ink(decks[category], SHADES[category][1])

    if board.phase == "wild":
        options = [pad(marked(f"   [{at + 1}] ") + named(at), 38) for at in range(CATEGORIES)]
        pairs = [options[0] + options[1], options[2] + options[3]]
        return [b"", *(pairs if cells == WIDTH else options)]
    if board.phase != "steer":
        return []
    ways = [marked(f"  [{way.key.upper()}] {way.label} to ") for way in WAYS]
    ends = [named(category_at(board.destination(clockwise))) for clockwise in (True, False)]
    if cells == WIDTH:
        return [b"", *(pad(blank(1) + way + end) for way, end in zip(ways, ends, strict=True))]
    words = [b"", ways[0], blank(6) + ends[0], ways[1], blank(6) + ends[1]]
    die = [recolour(row, {BLUE: BLACK}) for row in die_rows(board.die)]
    return [pad(blank(2) + face + row, cells) for face, row in zip(die, words, strict=True)]
