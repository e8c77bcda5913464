"""A ranked game as its table stores it, and every move that changes it."""

from typing import Any

import msgspec
from msgspec import Struct

from door.kit import Random, TableStatus
from games.towers import cards, computers
from games.towers.cards import Card, Verdict
from games.towers.content import Library, Question
from games.towers.judge import is_right
from games.towers.rules import CATEGORIES, FLOORS, GameBoard, Player
from games.towers.seen import Marks, Seen, marked_in, with_marks

DAY = 86_400_000
# Other nodes call time this much later, so that an answer sent in time is never beaten to it.
GRACE = 2000


class Match(Struct, kw_only=True):
    version: int = 1
    seed: int
    size: int  # the game starts by itself with this many players
    answer_seconds: int  # the limits are the table's own, so all nodes agree on them
    wait_days: int
    board: GameBoard
    deadline: int = 0
    rolls: int = 0
    decks: list[str] = []  # dealt at the first roll, so there is no shopping for categories
    asked: Marks = {}
    card: Card | None = None  # being answered, or the last that was
    gone: list[int] = []  # seats
    news: str = ""

    @classmethod
    def load(cls, state: dict[str, Any]) -> "Match":
        return msgspec.convert(state, cls)

    def state(self) -> dict[str, Any]:
        stored: dict[str, Any] = msgspec.to_builtins(self)
        return stored

    def player_at(self, seat: int | None) -> Player | None:
        seated = (player for player in self.board.players if player.seat == seat)
        return None if seat is None else next(seated, None)

    @property
    def awaited(self) -> Player:
        """The caller whom play waits for. Computers move only while their opponent is there."""
        return self.board.players[0] if self.board.mover.strength else self.board.mover

    @property
    def timed(self) -> bool:
        return self.board.phase == "answer" and not self.board.mover.strength

    def due(self, seat: int | None) -> int:
        """When this seat may apply the deadline."""
        return self.deadline + (GRACE if self.timed and seat != self.board.mover.seat else 0)

    def status(self) -> TableStatus:
        board, gone = self.board, tuple(self.gone)
        if board.phase == "over":
            return TableStatus(self.ending(), over=True, gone=gone)
        if board.phase == "seating":
            names = ", ".join(player.name for player in board.players)
            line = f"{names}: waiting for {self.size - len(board.players)} more"
            return TableStatus(line, joinable=True, deadline=self.deadline, gone=gone)
        scores = ", ".join(f"{player.name} {player.floors}" for player in board.present)
        line = f"{scores} of {CATEGORIES * FLOORS} floors"
        return TableStatus(line, self.awaited.seat, deadline=self.due(None), gone=gone)

    def ending(self) -> str:
        if not self.rolls:
            return "The table closed before the first roll."
        *others, last = (player.name for player in self.board.winners)
        return f"{', '.join(others)} and {last} tie!" if others else f"{last} wins!"

    def sit(self, player: Player, now: int) -> None:
        self.board.players.append(player)
        self._wait(now)
        if len(self.board.players) == self.size:
            self.begin(now)

    def begin(self, now: int) -> None:
        self.board.begin()
        self._wait(now)

    def roll(self, library: Library, now: int) -> None:
        self.decks = self.decks or cards.deal(library, self._chance("deal"))
        self.rolls += 1
        self.board.mover.rolled = True
        self.board.roll(self._chance("die").randint(1, 6))
        self.news = ""
        self._wait(now)

    def take(self, key: str, library: Library, seen: Seen, now: int) -> bool:
        """Steer or choose as `GameBoard.take` does, and draw the question if one is due."""
        if not self.board.take(key):
            return False
        if self.board.phase == "answer":
            self._ask(library, seen)
        self._wait(now)
        return True

    def answer(self, typed: str, now: int) -> None:
        assert self.card
        self.card.typed = typed
        right = is_right(typed, Question(self.card.text, self.card.answers))
        self.settle("right" if right else "wrong" if typed else "passed", now)

    def settle(self, verdict: Verdict, now: int) -> None:
        assert self.card
        self.card.verdict = verdict
        if self.card.first_sighting:
            self.board.mover.sightings += 1
            self.board.mover.known += verdict == "right"
        self.board.settle(verdict == "right")
        self._wait(now)

    def play_computer(self, library: Library, seen: Seen, now: int) -> None:
        """One step of a computer's turn. `seen` is its opponent's."""
        if self.board.phase == "roll":
            self.roll(library, now)
        elif self.board.phase != "answer":
            self.take(computers.choice(self.board, self._chance("way")), library, seen, now)
        elif computers.knows(self.board, self._chance("knows")):
            self.settle("right", now)
        else:
            self.settle("passed", now)

    def withdraw(self, player: Player, now: int) -> None:
        assert player.seat is not None
        board = self.board
        self.gone.append(player.seat)
        self.news = f"{player.name} has left the game."
        if board.phase == "seating":
            board.players.remove(player)
            board.phase = "seating" if board.players else "over"
            return
        moving = player is board.mover
        board.drop(player)
        if moving:
            self._wait(now)

    def expire(self, now: int) -> None:
        """Apply the deadline. The next one runs from now: nobody could move in between."""
        if self.board.phase == "seating":
            self.board.phase = "over"
        elif self.timed:
            self.settle("late", now)
        else:
            absent = self.awaited
            self.withdraw(absent, now)
            self.news = f"{absent.name} stayed away too long."

    def _ask(self, library: Library, seen: Seen) -> None:
        mover, decks = self.board.mover, cards.playable(library)
        # The sysop may have emptied the deck since it was dealt.
        name = self.decks[self.board.category]
        deck = next((deck for deck in decks if deck.name == name), decks[0])
        familiar = seen.of(deck.name)
        # Computers get what their opponent has seen, which leaves the fresh questions fresh.
        avoided = ~familiar if mover.strength else familiar
        index = cards.draw(deck, marked_in(self.asked, deck.name), avoided, self._chance("card"))
        self.asked = with_marks(self.asked, deck.name, 1 << index)
        self.card = Card.of(deck, index, mover.name)
        self.card.first_sighting = not mover.strength and not familiar >> index & 1

    def _wait(self, now: int) -> None:
        self.deadline = now + (self.answer_seconds * 1000 if self.timed else self.wait_days * DAY)

    def _chance(self, purpose: str) -> Random:
        """Fixed by the table and the roll, so trying again on another call changes nothing."""
        return Random(f"{self.seed} {self.rolls} {purpose}")
