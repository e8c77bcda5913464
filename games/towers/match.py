"""A ranked game as its table stores it, and every move that changes it."""

from collections.abc import Callable, Sequence
from datetime import date
from typing import Any

import msgspec
from msgspec import Struct

from door.kit import Random, Seat, TableStatus
from games.towers import cards, computers, room_deck
from games.towers.answering import TIME_FOR_MORE, give_answer
from games.towers.cards import Card, Verdict
from games.towers.content import Library
from games.towers.rules import CATEGORIES, FLOORS, GameBoard, Player
from games.towers.seen import Marks, Seen, marked_in, with_marks

DAY = 86_400_000
_EPOCH = date(1970, 1, 1).toordinal()
# Other nodes call time this much later, so that an answer sent in time is never beaten to it.
GRACE = 2000
VERSION = 2


def _short_names(seats: Sequence[Seat]) -> list[str]:
    """A caller's board follows their name only where it tells two of them apart."""
    short = [seat.name.rpartition(" (")[0] or seat.name for seat in seats]
    pairs = zip(short, seats, strict=True)
    return [name if short.count(name) == 1 else seat.name for name, seat in pairs]


def _listed(player: Player) -> str:
    """How a table's status names a player. The door fills in a caller's name from their seat."""
    return player.name if player.seat is None else f"{{seat {player.seat}}}"


class Match(Struct, kw_only=True):
    version: int = VERSION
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
    asked_of: int = 0  # the place of the card's player
    counted: bool = False  # the card is among its player's sightings
    stealing: bool = False  # the card is a computer's, and its opponent is answering
    gone: list[int] = []  # the seats that have been given up
    news: str = ""  # the rest of a sentence that begins with a player's name
    news_of: int = 0  # that player's place

    @classmethod
    def load(cls, state: dict[str, Any], seats: Sequence[Seat]) -> "Match":
        """Callers' names are never stored, so they are always the door's present ones."""
        match = msgspec.convert(state, cls)
        players = match.board.players
        if match.version < VERSION:
            names = [player.name for player in players]
            match.asked_of = names.index(match.card.player) if match.card else 0
            match.version, match.news = VERSION, ""
        names = _short_names(seats)
        for player in players:
            player.name = player.name if player.seat is None else names[player.seat]
        if match.card:
            match.card.player = players[match.asked_of].name
        return match

    def state(self) -> dict[str, Any]:
        stored: dict[str, Any] = msgspec.to_builtins(self)
        for player in stored["board"]["players"]:
            player["name"] = "" if "seat" in player else player["name"]
        if self.card:
            stored["card"]["player"] = ""
        return stored

    @property
    def headline(self) -> str:
        return self.news and f"{self.board.players[self.news_of].name[:20]} {self.news}"

    @property
    def topic(self) -> str:
        return self.decks[self.board.category]

    def player_at(self, seat: int | None) -> Player | None:
        seated = (player for player in self.board.players if player.seat == seat)
        return None if seat is None else next(seated, None)

    @property
    def awaited(self) -> Player:
        """The caller whom play waits for. Computers move only while their opponent is there."""
        return self.board.players[0] if self.board.mover.strength else self.board.mover

    @property
    def timed(self) -> bool:
        return self.board.phase == "answer" and (self.stealing or not self.board.mover.strength)

    @property
    def computer_moving(self) -> bool:
        waiting = self.stealing or self.board.phase in ("stumped", "over")
        return not waiting and self.board.mover.strength > 0

    def due(self, seat: int | None) -> int:
        """When this seat may apply the deadline."""
        return self.deadline + (GRACE if self.timed and seat != self.awaited.seat else 0)

    def status(self) -> TableStatus:
        board, gone = self.board, tuple(self.gone)
        if board.phase == "over":
            return TableStatus(self.ending(_listed), over=True, gone=gone)
        if board.phase == "seating":
            names = ", ".join(map(_listed, board.players))
            line = f"{names}: waiting for {self.size - len(board.players)} more"
            return TableStatus(line, joinable=True, deadline=self.deadline, gone=gone)
        scores = ", ".join(f"{_listed(player)} {player.floors}" for player in board.present)
        line = f"{scores} of {CATEGORIES * FLOORS} floors"
        return TableStatus(line, self.awaited.seat, deadline=self.due(None), gone=gone)

    def ending(self, name: Callable[[Player], str] = lambda player: player.name) -> str:
        if not self.rolls:
            return "The table closed before the first roll."
        *others, last = map(name, self.board.winners)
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
            self._ask(library, seen, now)
        self._wait(now)
        return True

    def answer(self, typed: str, now: int) -> None:
        assert self.card
        if verdict := give_answer(self.card, typed):
            self.settle(verdict, now)
        else:
            self.count_sighting()
            self.deadline = max(self.deadline, now + TIME_FOR_MORE)

    def count_sighting(self) -> None:
        assert self.card
        if self.card.first_sighting and not self.counted:
            self.awaited.sightings += 1
        self.counted = True

    def settle(self, verdict: Verdict, now: int) -> None:
        """A stolen question earns its floor, but no further roll."""
        assert self.card
        self.card.verdict, player, right = verdict, self.awaited, verdict == "right"
        self.count_sighting()
        if right and self.card.first_sighting:
            player.known += 1
        if self.stealing and right:
            player.build(self.board.category)
            player.stolen += 1
        self.board.settle(right and not self.stealing)
        self.stealing = False
        self._wait(now)

    def play_computer(self, library: Library, now: int) -> None:
        """Play a computer's roll and its question at once. No card is drawn, so none is used up."""
        board, computer = self.board, self.board.mover
        if board.phase == "roll":
            self.roll(library, now)
        while board.phase != "answer":
            board.take(computers.choice(board, self._chance("way")))
        if self.card and not self.card.verdict:
            self.card = None
        knows = computers.knows(board, self._chance("knows"))
        self._tell(computer, f"{'knows its' if knows else 'is stumped by'} {self.topic}.")
        if knows or self.awaited.towers[board.category] == FLOORS:
            board.settle(knows)
        else:
            board.phase = "stumped"
        self._wait(now)

    def steal(self, library: Library, seen: Seen, now: int) -> None:
        self.board.phase, self.stealing, self.news = "answer", True, ""
        self._ask(library, seen, now)
        self._wait(now)

    def let_go(self, now: int) -> None:
        self.board.settle(False)
        self._wait(now)

    def withdraw(self, player: Player, now: int, news: str = "has left the game.") -> None:
        assert player.seat is not None
        board = self.board
        self.gone.append(player.seat)
        if board.phase == "seating":
            board.players.remove(player)
            board.phase = "seating" if board.players else "over"
            return
        self._tell(player, news)
        moving = player is board.mover
        board.drop(player)
        if moving:
            self._wait(now)

    def drop_deleted(self, seats: Sequence[Seat], now: int) -> bool:
        """Take out the callers whom the sysop has deleted. False if there are none."""
        if self.board.phase == "over":
            return False
        deleted = [
            player
            for player in self.board.present
            if player.seat is not None and seats[player.seat].deleted
        ]
        for player in deleted:
            self.withdraw(player, now)
        return bool(deleted)

    def expire(self, now: int) -> None:
        """Apply the deadline. The next one runs from now: nobody could move in between."""
        if self.board.phase == "seating":
            self.board.phase = "over"
        elif self.timed:
            self.settle("late", now)
        else:
            self.withdraw(self.awaited, now, "stayed away too long.")

    def _tell(self, player: Player, news: str) -> None:
        self.news_of, self.news = self.board.players.index(player), news

    def _ask(self, library: Library, seen: Seen, now: int) -> None:
        player, decks = self.awaited, cards.playable(library)
        # The sysop may have emptied the deck since it was dealt.
        deck = next((deck for deck in decks if deck.name == self.topic), decks[0])
        asked, familiar = marked_in(self.asked, deck.name), seen.of(deck.name)
        difficulty = cards.difficulty_above(player.towers[self.board.category])
        due = room_deck.due(deck, _EPOCH + now // DAY)
        chance = self._chance("card")
        index = cards.draw(deck, chance, difficulty, asked=asked, seen=familiar, due=due)
        self.asked = with_marks(self.asked, deck.name, 1 << index)
        self.card, self.counted = Card.of(deck, index, player.name), False
        self.card.first_sighting = not familiar >> index & 1
        self.asked_of = self.board.players.index(player)

    def _wait(self, now: int) -> None:
        """Set the deadline for whatever is awaited next."""
        self.deadline = now + (self.answer_seconds * 1000 if self.timed else self.wait_days * DAY)

    def _chance(self, purpose: str) -> Random:
        """It is fixed by the table and the roll, so trying again on another call gains nothing."""
        return Random(f"{self.seed} {self.rolls} {purpose}")
