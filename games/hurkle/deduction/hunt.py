"""One try at the room, which has no clock."""

from door import kit
from games.hurkle.deduction import twists
from games.hurkle.deduction.puzzle import WRONG_ALLOWED, Puzzle
from games.hurkle.deduction.solver import Step, solve
from games.hurkle.rules import Place
from games.hurkle.seeking import BEEP, FOUND_TUNE, NOTE_KEYS, WIN_TUNE, Notes, Requests, Seeking
from games.hurkle.squares import EVERY_SQUARE, bit

_MISS_TUNE = kit.Sound("T200 O2 L16 E C8")


class Deduction(Seeking):
    def __init__(self, start: kit.Start) -> None:
        super().__init__(start)
        self.puzzle = Puzzle.of(start.setup)
        self.beasts = sum(bit((x, y)) for x, y in start.setup["beasts"])
        self.found = self.wrong = 0  # these and `beasts` are sets of squares
        self.last_guess: Place | None = None  # forgotten when the cursor next visits a clue
        self.notes = Notes()
        self.cursor = self.puzzle.clues[0][0]
        self.lit = 0  # the clue that the cursor last visited
        self.pinned: list[int] = []  # clues whose rings stay lit
        self.gave_up = False
        self.walkthrough: kit.Walkthrough | None = None
        self._solution: list[Step] = []

    @property
    def won(self) -> bool:
        return self.found == self.beasts

    @property
    def over(self) -> bool:
        return self.won or self.gave_up or self.wrong.bit_count() > max(WRONG_ALLOWED)

    @property
    def standing(self) -> int:
        """The squares where the player sees grass."""
        is_cut = self.puzzle.twist != twists.LONG_GRASS.key
        clues = sum(bit(place) for place, _ in self.puzzle.clues)
        return (self.puzzle.standing if is_cut else EVERY_SQUARE) & ~(self.wrong | clues)

    @property
    def step(self) -> Step | None:
        """The step of the solution that is showing."""
        return self._solution[self.walkthrough.step] if self.walkthrough else None

    def clue_under(self, place: Place) -> int | None:
        return next((at for at, clue in enumerate(self.puzzle.clues) if clue[0] == place), None)

    def handle(self, event: kit.Event) -> Requests:
        if isinstance(event, kit.Opened):  # the clues can be studied from the first screen
            return self.clock_in(event.at)
        if isinstance(event, kit.Left) and not self.over:
            return self.give_up()
        if isinstance(event, kit.Click) and self.walkthrough:
            return ()
        requests = super().handle(event)
        if (clue := self.clue_under(self.cursor)) is not None:
            self.lit, self.last_guess = clue, None
        return requests

    def press(self, key: str, at: int) -> Requests:
        if self.walkthrough:
            self.walkthrough = self.walkthrough.after(key)
            return ()
        if key == "s" and self.mode == "practice":
            self._solution = solve(self.puzzle) or []
            self.walkthrough = kit.Walkthrough(len(self._solution))
            return ()
        if key == "q" and self.mode == "room" and not (self.over or self.quitting):
            return [kit.PutDown()]
        return super().press(key, at)

    def press_other(self, key: str, at: int) -> Requests:
        if key in NOTE_KEYS:
            self.notes.step(bit(self.cursor) & self.standing & ~self.found)
        elif key == "tab":
            self._visit_next_clue()
        elif key == "g" and self.mode == "room":
            self.quitting = True
        return ()

    def guess(self, at: int) -> Requests:
        if (clue := self.clue_under(self.cursor)) is not None:
            self.pinned = sorted(set(self.pinned) ^ {clue})
            return ()
        square = bit(self.cursor)
        if square & self.found:
            return [BEEP]
        self.last_guess = self.cursor
        if not square & self.standing:
            return [BEEP]
        if not square & self.beasts:
            self.wrong |= square
            return [self._record(), _MISS_TUNE] if self.over else [_MISS_TUNE]
        self.found |= square
        self.pinned = [at for at in self.pinned if not self.puzzle.rings[at] & square]
        return [self._record(), WIN_TUNE] if self.won else [FOUND_TUNE]

    def give_up(self) -> Requests:
        self.gave_up = True
        return [self._record()]

    def _visit_next_clue(self) -> None:
        unexplained = self.puzzle.open_clues(self.found) or [self.lit]
        self.lit = next((at for at in unexplained if at > self.lit), unexplained[0])
        self.cursor = self.puzzle.clues[self.lit][0]

    def _record(self) -> kit.Record:
        found, wrong = self.found.bit_count(), self.wrong.bit_count()
        outcome = f"found {found} of {self.puzzle.beasts}, with {wrong} wrong"
        return kit.Record(kit.Result({"found": found, "wrong": wrong}, outcome, won=self.won))
