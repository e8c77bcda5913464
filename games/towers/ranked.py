"""One caller's time at a ranked table: their keys and the clock become moves.

A move is made on a copy of the table. The screen changes only when `TableChanged` brings it back,
so nothing is shown that was not committed.
"""

from collections.abc import Sequence

from door.kit import (
    Begin,
    Event,
    Exit,
    Key,
    Left,
    Move,
    Opened,
    Page,
    Record,
    Request,
    ShowHall,
    Sound,
    Start,
    Table,
    TableChanged,
    TextField,
    Wake,
)
from games.towers import cards, halls, view
from games.towers.art import FANFARE
from games.towers.match import Match
from games.towers.rules import CATEGORIES, FEWEST_PLAYERS, Player
from games.towers.seen import Seen
from games.towers.table_view import SeatView, table_page

NO_GAMES = "You have no ranked games left today."
CLOSED = "This table waited too long, and has closed."
NO_QUESTIONS = "A ranked game needs four categories with questions."
# Milliseconds that a computer leaves each phase on the screen, for its opponent to read.
_PACE = {"roll": 2500, "steer": 1200, "wild": 1000, "answer": 3500}
_FIRST_PACE = 6000  # after the caller's own wrong answer
# When time runs out, the rest of what was being typed must not be taken for commands.
# Keys count again after Enter, Esc or a pause this long.
_DEAF = 2000


def refusal(start: Start) -> str:
    """Why this caller cannot start on a ranked game, if there is a reason."""
    if start.games_left == 0:
        return NO_GAMES
    return NO_QUESTIONS if len(cards.playable(start.content)) < CATEGORIES else ""


class RankedGame:
    def __init__(self, start: Start, table: Table, seen: Seen) -> None:
        self._start, self._table, self._seen = start, table, seen
        self._seat_view = SeatView(Match.load(table.state), table.seat)
        self._deaf_until = self._computer_at = 0
        self._reported: set[tuple[str, int]] = set()

    def draw(self) -> Page:
        return table_page(self._seat_view)

    def handle(self, event: Event) -> Sequence[Request]:
        arrived = self._take_in(event) if isinstance(event, TableChanged | Opened) else None
        seat_view, now = self._seat_view, event.at
        seat_view.now = now
        if seat_view.playing and now >= seat_view.match.due(seat_view.seat):
            match = self._copy()
            match.expire(now)
            return self._commit(match)
        if isinstance(event, Left):
            return self._hang_up(now)
        if isinstance(event, Key):
            if now >= self._deaf_until:
                return self._press(event.name, now)
            self._deaf_until = 0 if event.name in ("enter", "esc") else now + _DEAF
            return []
        if seat_view.computer_moving and now >= self._computer_at:
            return self._play_computer(now)
        return [*(arrived or []), *self._note_card(), *self._wake(now)]

    def _take_in(self, event: TableChanged | Opened) -> list[Request]:
        """Adopt the table as it now stands, and sound whatever the change deserves."""
        before = self._seat_view
        self._table = event.table if isinstance(event, TableChanged) else self._table
        after = self._seat_view = SeatView(Match.load(self._table.state), self._table.seat)
        board, card = after.match.board, after.match.card
        if after.answering:
            kept = before.field if before.match.rolls == after.match.rolls else None
            after.field = kept or TextField(view.ANSWER_LIMIT)
        elif before.field and card and card.verdict == "late":
            self._deaf_until = event.at + _DEAF
        after.abandoning = before.abandoning and after.playing and not after.answering
        pace = _FIRST_PACE if before.answering else _PACE.get(board.phase, 0)
        self._computer_at = event.at + pace
        if board.phase == "over":
            won = before.playing and after.match.rolls and after.me in board.winners
            return [Sound(FANFARE)] if won else []
        called = after.my_turn and not before.my_turn and not before.computer_moving
        return [Sound()] if called else []

    def _note_card(self) -> list[Request]:
        card = self._seat_view.match.card
        return self._seen.add(card.deck, card.index) if card and self._seat_view.me else []

    def _wake(self, now: int) -> list[Request]:
        seat_view, match = self._seat_view, self._seat_view.match
        if not seat_view.playing:
            return []
        if seat_view.computer_moving:
            return [Wake(self._computer_at)]
        if match.timed and now < match.deadline:
            return [Wake(now + (match.deadline - now - 1) % 1000 + 1)]
        return [Wake(match.due(seat_view.seat))]

    def _hang_up(self, now: int) -> list[Request]:
        if not self._seat_view.answering:
            return []
        match = self._copy()
        match.settle("left", now)
        return self._commit(match)

    def _press(self, key: str, now: int) -> list[Request]:
        seat_view = self._seat_view
        if seat_view.field:
            return self._type(seat_view.field, key, now)
        key, seat_view.notice = key.lower(), ""
        if seat_view.abandoning:
            seat_view.abandoning = False
            # Not Y: someone who types "Norway" out of turn must not lose the game by it.
            return self._withdraw(now) if key == "!" else []
        if key in ("q", "esc"):
            # A game against the computer that never began is not worth keeping.
            unplayed = seat_view.playing and seat_view.solo and not seat_view.match.rolls
            return self._withdraw(now) if unplayed else [Exit()]
        if key == "r":
            return self._report()
        if key == "a":
            seat_view.abandoning = seat_view.playing
        elif key == "s" and seat_view.match.board.phase == "over":
            return [ShowHall(halls.WINS.key)]
        elif key in ("enter", " ", "s") and seat_view.computer_moving:
            return self._play_computer(now, whole_turn=key == "s")
        elif key == "enter" and seat_view.match.board.phase == "seating":
            return self._sit_or_start(now)
        elif seat_view.my_turn:
            return self._move(key, now)
        return []

    def _type(self, field: TextField, key: str, now: int) -> list[Request]:
        if key not in ("enter", "esc"):
            field.press(key)
            return []
        match = self._copy()
        match.answer(field.text.strip() if key == "enter" else "", now)
        return self._commit(match)

    def _sit_or_start(self, now: int) -> list[Request]:
        seat_view, match = self._seat_view, self._copy()
        if seat_view.seat is None:
            seat_view.notice = CLOSED if now >= match.deadline else refusal(self._start)
            match.sit(Player(self._start.name, seat=len(self._table.seats)), now)
            return [] if seat_view.notice else [Move(match.state(), match.status(), sit=True)]
        if not seat_view.playing or len(match.board.players) < FEWEST_PLAYERS:
            return []
        match.begin(now)
        return self._commit(match)

    def _move(self, key: str, now: int) -> list[Request]:
        match, library = self._copy(), self._start.content
        if self._out_of_questions():
            return []
        if match.board.phase != "roll":
            return self._commit(match) if match.take(key, library, self._seen, now) else []
        if key not in ("enter", " "):
            return []
        charge: list[Request] = [] if match.board.mover.rolled else [Begin()]
        self._seat_view.notice = refusal(self._start) if charge else ""
        if self._seat_view.notice:
            return []
        match.roll(library, now)
        return [*charge, *self._commit(match)]

    def _play_computer(self, now: int, whole_turn: bool = False) -> list[Request]:
        if self._out_of_questions():
            return []
        match = self._copy()
        match.play_computer(self._start.content, self._seen, now)
        while whole_turn and match.board.mover.strength and match.board.phase != "over":
            match.play_computer(self._start.content, self._seen, now)
        return self._commit(match)

    def _out_of_questions(self) -> bool:
        empty = not cards.playable(self._start.content)
        self._seat_view.notice = NO_QUESTIONS if empty else ""
        return empty

    def _withdraw(self, now: int) -> list[Request]:
        match = self._copy()
        player = match.player_at(self._table.seat)
        assert player
        match.withdraw(player, now)
        return self._commit(match) + ([] if player.rolled else [Exit()])

    def _report(self) -> list[Request]:
        card = self._seat_view.answered
        if not card:
            return []
        self._seat_view.notice = view.REPORTED
        if (card.deck, card.index) in self._reported:
            return []
        self._reported.add((card.deck, card.index))
        return [card.report()]

    def _copy(self) -> Match:
        return Match.load(self._table.state)

    def _commit(self, match: Match) -> list[Request]:
        """The move, and a result for each caller whose game it ends."""
        board, already = match.board, self._seat_view.match.gone
        records = [
            Record(halls.result(board, player, self._table.seats), player.seat)
            for player in board.players
            if player.seat is not None and player.rolled and player.seat not in already
            if player.gone or board.phase == "over"
        ]
        return [Move(match.state(), match.status()), *records]
