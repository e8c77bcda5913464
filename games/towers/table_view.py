"""A ranked table as one caller sees it: the waiting room, then the board."""

from door.kit import DARK_GREY, WHITE, YELLOW, Page, Row, TextField, box, centre, ink
from games.towers import view
from games.towers.art import title_picture
from games.towers.board_view import board_rows, token
from games.towers.cards import Card
from games.towers.match import Match
from games.towers.rules import FEWEST_PLAYERS

_TITLE = "Ranked game"


class Outlook:
    """One version of a table from one seat, with what is local to that caller's screen."""

    def __init__(self, match: Match, seat: int | None) -> None:
        board = match.board
        self.match, self.seat, self.me = match, seat, match.player_at(seat)
        self.playing = self.me is not None and not self.me.gone and board.phase != "over"
        under_way = self.playing and board.phase != "seating"
        self.my_turn = under_way and board.mover is self.me
        self.answering = self.my_turn and board.phase == "answer"
        self.computer_moving = under_way and board.mover.strength > 0
        self.solo = any(player.strength for player in board.players)
        self.now, self.notice, self.abandoning = 0, "", False
        self.field: TextField | None = None
        self.board_rows: list[Row] = []

    @property
    def answered(self) -> Card | None:
        """The last question, which stays up until the next is asked or this caller rolls."""
        card = self.match.card
        moved_on = self.my_turn and self.match.board.phase != "roll"
        return card if card and card.verdict and self.me and not moved_on else None


def table_page(outlook: Outlook) -> Page:
    match = outlook.match
    unplayed = match.board.phase == "seating" or (match.board.phase == "over" and not match.rolls)
    page = _waiting_room(outlook) if unplayed or not outlook.me else _board(outlook)
    if outlook.abandoning:
        page.keys = "[!] Give up the seat  Any other key: stay"
    return page


def _warning(outlook: Outlook) -> str:
    if not outlook.abandoning:
        return outlook.notice
    if outlook.me and outlook.me.rolled:
        return "Abandon this game for good? It counts as a loss. Press ! to confirm."
    return "Give up your seat for good? It costs nothing. Press ! to confirm."


def _waiting_room(outlook: Outlook) -> Page:
    match, players = outlook.match, outlook.match.board.players
    seats = [token(at) + ink(f" {player.name}", WHITE) for at, player in enumerate(players)]
    keys = "[Q] Back"
    if match.board.phase == "over":
        line = match.ending()
    elif not outlook.me and outlook.seat is not None:
        line = "You gave up your seat at this table."
    elif match.board.phase != "seating":
        line = "This game has started without you."
    else:
        seats += [ink("· an empty seat", DARK_GREY)] * (match.size - len(players))
        line, keys = "Your first roll will use one of your games.", "[Enter] Sit down  [Q] Back"
        if outlook.me:
            line = "Others can join from the lobby. You may leave: your seat is kept."
            keys = "[Enter] Start now  " * (len(players) >= FEWEST_PLAYERS)
            keys += "[A] Give up the seat  [Q] Leave for now"
    table = box(seats, 40, view.PALETTE.accent, f"A table for {match.size}") if seats else []
    message = ink(_warning(outlook) or line, YELLOW)
    return Page([*title_picture(), b"", *map(centre, [*table, b"", message])], keys, _TITLE)


def _board(outlook: Outlook) -> Page:
    match, answered, field = outlook.match, outlook.answered, outlook.field
    if not outlook.board_rows:
        news = match.news or (view.said(answered) if answered else "")
        outlook.board_rows = board_rows(match.board, match.decks, news)
    rows = [*outlook.board_rows, _status(outlook)]
    page = Page(rows, _keys(outlook), _TITLE)
    if answered:
        rows += view.answered_rows(answered)
    elif match.board.phase == "answer" and match.card:
        rows += view.question_rows(match.card.text)
    elif outlook.my_turn and not match.board.mover.rolled:
        deal = "" if match.decks else " deals the categories, and"
        rows += [b"", ink(f" Your first roll{deal} uses one of your games.")]
    elif outlook.my_turn:
        rows += view.choice_rows(match.board, match.decks)
    if field:
        rows.append(view.typing_row(field))
        page.cursor = view.typing_cursor(field)
    if answered or (field and field.text):
        page.spoiler = view.SPOILER
    return page


def _status(outlook: Outlook) -> Row:
    match, board = outlook.match, outlook.match.board
    if warning := _warning(outlook):
        return view.notice_row(warning)
    if board.phase == "over":
        return view.notice_row(match.ending())
    doing, aside = view.doing_row(board, match.card), b""
    if match.timed:
        seconds = max(0, -((outlook.now - match.deadline) // 1000))
        aside = view.clock_row(seconds, match.answer_seconds)
    elif board.phase == "roll":
        last = any(player.finished for player in board.present)
        aside = ink("Last turn! " * last + "Your roll. " * outlook.my_turn, YELLOW)
    return view.mover_row(board, doing, aside)


def _keys(outlook: Outlook) -> str:
    if outlook.field:
        return "[Enter] Answer  [Esc] Pass"
    report = "[R] Report question  " if outlook.answered else ""
    if not outlook.playing:
        return report + "[S] Scores  " * (outlook.match.board.phase == "over") + "[Q] Back"
    if outlook.computer_moving:
        return f"[Enter] Next  [S] Skip turn  {report}[A] Abandon  [Q] Leave"
    move = view.CHOICE_KEYS.get(outlook.match.board.phase, "[Enter] Roll") + "  "
    return f"{move * outlook.my_turn}{report}[A] Abandon  [Q] Leave for now"
