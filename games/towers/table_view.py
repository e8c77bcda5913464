"""A ranked table as one caller sees it: the waiting room, then the board."""

from door.kit import DARK_GREY, WHITE, YELLOW, Page, Row, TextField, box, centre, ink
from games.towers import view
from games.towers.art import title_picture
from games.towers.board_view import board_rows, token
from games.towers.cards import Card
from games.towers.match import Match
from games.towers.rules import FEWEST_PLAYERS

_TITLE = "Ranked game"


class SeatView:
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


def table_page(seat_view: SeatView) -> Page:
    match = seat_view.match
    unplayed = match.board.phase == "seating" or (match.board.phase == "over" and not match.rolls)
    page = _waiting_room(seat_view) if unplayed or not seat_view.me else _board(seat_view)
    if seat_view.abandoning:
        page.keys = "[!] Give up the seat  Any other key: stay"
    return page


def _warning(seat_view: SeatView) -> str:
    if not seat_view.abandoning:
        return seat_view.notice
    if seat_view.me and seat_view.me.rolled:
        return "Abandon this game for good? It counts as a loss. Press ! to confirm."
    return "Give up your seat for good? It costs nothing. Press ! to confirm."


def _waiting_room(seat_view: SeatView) -> Page:
    match, players = seat_view.match, seat_view.match.board.players
    seats = [token(at) + ink(f" {player.name}", WHITE) for at, player in enumerate(players)]
    keys = "[Q] Back"
    if match.board.phase == "over":
        line = match.ending()
    elif not seat_view.me and seat_view.seat is not None:
        line = "You gave up your seat at this table."
    elif match.board.phase != "seating":
        line = "This game has started without you."
    else:
        seats += [ink("· an empty seat", DARK_GREY)] * (match.size - len(players))
        line, keys = "Your first roll will use one of your games.", "[Enter] Sit down  [Q] Back"
        if seat_view.me:
            line = "Others can join from the lobby. You may leave: your seat is kept."
            keys = "[Enter] Start now  " * (len(players) >= FEWEST_PLAYERS)
            keys += "[A] Give up the seat  [Q] Leave for now"
    table = box(seats, 40, view.PALETTE.accent, f"A table for {match.size}") if seats else []
    message = ink(_warning(seat_view) or line, YELLOW)
    return Page([*title_picture(), b"", *map(centre, [*table, b"", message])], keys, _TITLE)


def _board(seat_view: SeatView) -> Page:
    match, answered, field = seat_view.match, seat_view.answered, seat_view.field
    if not seat_view.board_rows:
        news = match.news or (view.said(answered) if answered else "")
        seat_view.board_rows = board_rows(match.board, match.decks, news)
    rows = [*seat_view.board_rows, _status(seat_view)]
    page = Page(rows, _keys(seat_view), _TITLE)
    if answered:
        rows += view.answered_rows(answered)
    elif match.board.phase == "answer" and match.card:
        rows += view.question_rows(match.card.text)
    elif seat_view.my_turn and not match.board.mover.rolled:
        deal = "" if match.decks else " deals the categories, and"
        rows += [b"", ink(f" Your first roll{deal} uses one of your games.")]
    elif seat_view.my_turn:
        rows += view.choice_rows(match.board, match.decks)
    if field:
        rows.append(view.typing_row(field))
        page.cursor = view.typing_cursor(field)
    if answered or (field and field.text):
        page.spoiler = view.SPOILER
    return page


def _status(seat_view: SeatView) -> Row:
    match, board = seat_view.match, seat_view.match.board
    if warning := _warning(seat_view):
        return view.notice_row(warning)
    if board.phase == "over":
        return view.notice_row(match.ending())
    doing, aside = view.doing_row(board, match.card), b""
    if match.timed:
        seconds = max(0, -((seat_view.now - match.deadline) // 1000))
        aside = view.clock_row(seconds, match.answer_seconds)
    elif board.phase == "roll":
        last = any(player.finished for player in board.present)
        aside = ink("Last turn! " * last + "Your roll. " * seat_view.my_turn, YELLOW)
    return view.mover_row(board, doing, aside)


def _keys(seat_view: SeatView) -> str:
    if seat_view.field:
        return "[Enter] Answer  [Esc] Pass"
    report = "[R] Report question  " if seat_view.answered else ""
    if not seat_view.playing:
        return report + "[S] Scores  " * (seat_view.match.board.phase == "over") + "[Q] Back"
    if seat_view.computer_moving:
        return f"[Enter] Next  [S] Skip turn  {report}[A] Abandon  [Q] Leave"
    move = view.CHOICE_KEYS.get(seat_view.match.board.phase, "[Enter] Roll") + "  "
    return f"{move * seat_view.my_turn}{report}[A] Abandon  [Q] Leave for now"
