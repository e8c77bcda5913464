"""One game, from the covered field to the offer of another. Every display draws from this."""

from collections.abc import Sequence

from door import kit
from games.boobytrap import tiles, twists
from games.boobytrap.field import TRAPS, Field
from games.boobytrap.logic import Hindsight, hindsight
from games.boobytrap.progress import recall
from games.boobytrap.rules import START, Rules, deal, rules_of
from games.boobytrap.walkthrough import Deduction, solution

Requests = Sequence[kit.Request]

CELEBRATION_STEPS = 10

_QUIT = "Quit? This game is spent, and scores the traps you have flagged."
_QUIT_ONE_TRY = "Quit? This is your one try at this field."
_LAST_FLAG = "The last flag ends the game, right or wrong. Is it final?"
_CLEAR_KEYS = (" ", "0", "c", "insert")
_FLAG_KEYS = ("5", "m", "centre")
_QUIT_KEYS = ("q", "esc")
_NOTICE_MILLISECONDS = 3000
_CELEBRATION_MILLISECONDS = 150  # for each step

_WIN_TUNE = "T180 O3 L16 C E G O4 C8 O3 G O4 C8 E8 G2"
_TRIP_TUNE = "T200 O1 L32 G F E D C O0 B A G4"


def _welcome(rules: Rules, one_try: bool) -> str:
    if rules.no_guess and one_try:
        return "One try, against the clock. Start on the ♦, and logic will do the rest."
    if rules.no_guess:
        return "Start on the ♦, and logic will do the rest: this field needs no guess."
    if rules.safe_square:
        return "The ♦ is safe. Your first clear or flag starts the clock."
    return "No square is promised safe. Your first clear or flag starts the clock."


class Sweep:
    def __init__(self, start: kit.Start) -> None:
        self.daily, self.mode, self.secret = start.daily, start.mode, start.secret
        self.rules = rules_of(start)
        if "traps" in start.setup:
            self.field = twists.field_of(start.setup)
        else:
            self.field = Field(deal(start.seed, self.rules))
        self.twist: str = start.setup.get("twist", "")
        self.lantern_times: tuple[int, ...] = tuple(start.setup.get("times", ()))
        self.remembered = recall(start.progress)
        self.again_offer = start.again_offer()
        self.cursor = START
        self.last_move: tuple[str, int] | None = None  # what was done, and to which square
        self.flag_mode = False
        self.started_at: int | None = None
        self.elapsed = 0  # milliseconds on the clock
        self.notice, self.notice_until = _welcome(self.rules, self._one_try), 0
        self.question = ""  # one that is waiting for a yes or a no
        self.outcome = ""  # "won", "tripped", "misflagged" or "quit", once the game is over
        self.new_best = False
        self.celebration = 0  # how many steps of a win's animation have run
        self.known: Hindsight | None = None  # what logic knew, while the caller looks at it
        self.walkthrough: kit.Walkthrough | None = None  # while the caller reads the solution
        self._solution: list[Deduction] = []

    @property
    def score(self) -> int:
        return self.field.score(self.elapsed, self.rules.strict_flags)

    @property
    def has_flags(self) -> bool:
        return self.twist != twists.NO_FLAGS.key

    @property
    def stays_covered(self) -> bool:
        """Whether a lost field must be kept hidden, because others can still play it."""
        return self.secret and not self.field.won

    @property
    def offers_logic(self) -> bool:
        return self.outcome == "tripped" and not self.stays_covered

    @property
    def offers_solution(self) -> bool:
        return self.mode == "practice"

    @property
    def deduction(self) -> Deduction | None:
        """The step of the solution that is showing."""
        return self._solution[self.walkthrough.step] if self.walkthrough else None

    @property
    def _one_try(self) -> bool:
        return self.mode in ("room", "challenge") or (self.daily and not self.mode)

    @property
    def is_running(self) -> bool:
        return self.started_at is not None and not self.outcome

    @property
    def is_in_dialogue(self) -> bool:
        """Whether a question or the solution has the keys, in place of the field."""
        return bool(self.question or self.walkthrough)

    def keep_time(self, at: int) -> None:
        if self.started_at is not None and not self.outcome:
            self.elapsed = at - self.started_at

    def take_down_old_notice(self) -> bool:
        """Returns whether there was one to take down."""
        is_old = bool(self.notice) and self.elapsed >= self.notice_until
        if is_old:
            self.notice = ""
        return is_old

    def handle(self, event: kit.Event) -> Requests:
        match event:
            case kit.Key(at, name):
                return self.press(name.lower(), at)
            case kit.Click() if not (self.outcome or self.is_in_dialogue):
                return self._click(event)
            case kit.Tick(at) if self.field.won:
                return self._celebrate(at)
            case kit.Left(at) if self.is_running:
                return self._finish("quit", at)
        return ()

    def press(self, key: str, at: int) -> Requests:
        """Act on any key but one that moves the cursor."""
        if self.walkthrough:
            self.walkthrough = self.walkthrough.after(key)
            return ()
        if key == "s" and self.offers_solution and not self.question:
            self._solution = solution(self.field)
            self.walkthrough = kit.Walkthrough(len(self._solution))
            return ()
        if self.outcome:
            return self._press_after(key)
        if self.question:
            return self._answer(key, at)
        if key in _CLEAR_KEYS:
            return self._clear(at)
        if key in _FLAG_KEYS:
            return self._flag(at)
        if key in _QUIT_KEYS:
            if self.started_at is None or self.mode == "practice":
                return [kit.Exit()]
            self.question = _QUIT_ONE_TRY if self._one_try else _QUIT
        elif key == "tab" and self.has_flags:
            self.flag_mode = not self.flag_mode
        elif key in ("t", "n"):
            return self._recolour(key)
        elif key == "f":
            return [kit.Feedback()]
        return ()

    def _click(self, click: kit.Click) -> Requests:
        if (square := tiles.square_at(click)) is None:
            return ()
        self.cursor = square
        if click.right or (self.flag_mode and not self.field.cleared >> square & 1):
            return self._flag(click.at)
        return self._clear(click.at)

    def _answer(self, key: str, at: int) -> Requests:
        question = self.question
        if key in ("y", "n", *_QUIT_KEYS):
            self.question = ""
        if key != "y":
            return ()
        if question != _LAST_FLAG:
            return self._finish("quit", at)
        self.field.flag(self.cursor)
        return self._finish("won" if self.field.won else "misflagged", at)

    def _press_after(self, key: str) -> Requests:
        if key in ("enter", "n", *_QUIT_KEYS):
            return [kit.Exit()]
        if key == "y" and self.again_offer:
            return [kit.Again()]
        if key == "s" and not self.mode:
            return [kit.ShowHall("daily" if self.daily else "total")]
        if key == "f":
            return [kit.Feedback()]
        if key == "l" and self.offers_logic:
            self.known = None if self.known else hindsight(self.field, self.rules.promised)
        return ()

    def _clear(self, at: int) -> Requests:
        field, before = self.field, self.field.cleared
        if field.flags >> self.cursor & 1:
            return self._say("A flagged square cannot be cleared. Lift the flag first.")
        field.clear(self.cursor)
        if field.tripped or field.cleared != before:
            return self._moved("Cleared around" if before >> self.cursor & 1 else "Cleared", at)
        if field.smudged >> self.cursor & 1:
            return self._say("That number is smudged, so it tells you nothing.")
        if self.has_flags and not field.has_its_flags(self.cursor):
            return self._say("A number clears its neighbours once it has just that many flags.")
        return ()

    def _flag(self, at: int) -> Requests:
        field, square = self.field, 1 << self.cursor
        if not self.has_flags:
            return self._say("There are no flags today. Clear every safe square to win.")
        if square & field.cleared:
            return ()
        if not square & field.flags:
            if not field.flags_left:
                return self._say(f"All {TRAPS} flags are out. Lift one first.")
            if field.flags_left == 1 and self.rules.strict_flags:
                self.question = _LAST_FLAG
                return ()
        field.flag(self.cursor)
        return self._moved("Flagged" if square & field.flags else "Lifted the flag from", at)

    def _begin(self, at: int) -> Requests:
        """The first clear or flag starts the clock and spends the game."""
        if self.started_at is not None:
            return ()
        self.started_at = at
        return [kit.Begin(), kit.Wake(at + 1000)]

    def _moved(self, done: str, at: int) -> Requests:
        self.last_move, self.notice = (done, self.cursor), ""
        if self.field.tripped or self.field.won:
            return [*self._begin(at), *self._finish("won" if self.field.won else "tripped", at)]
        return self._begin(at)

    def _finish(self, outcome: str, at: int) -> Requests:
        self.outcome, field = outcome, self.field
        figures = {"score": self.score}
        if field.cleared:
            figures["cleared"] = field.cleared.bit_count()
        requests: list[kit.Request] = []
        if field.won:
            figures["time"] = self.elapsed
            is_ordinary = not (self.daily or self.mode)
            if is_ordinary and self.remembered.take_time(self.elapsed):
                self.new_best = True
                requests.append(self.remembered.save())
            requests += [kit.Sound(_WIN_TUNE), *self._celebrate(at)]
        elif field.tripped:
            requests.append(kit.Sound(_TRIP_TUNE))
        return [kit.Record(kit.Result(figures, outcome, won=field.won)), *requests]

    def _celebrate(self, at: int) -> Requests:
        self.celebration = min(self.celebration + 1, CELEBRATION_STEPS)
        more = self.celebration < CELEBRATION_STEPS
        return [kit.Wake(at + _CELEBRATION_MILLISECONDS)] if more else ()

    def _recolour(self, key: str) -> Requests:
        remembered = self.remembered
        if key == "t":
            remembered.squares = (remembered.squares + 1) % len(tiles.SQUARE_COLOURS)
            self._say(f"Square colours {remembered.squares + 1} of {len(tiles.SQUARE_COLOURS)}.")
        else:
            remembered.numbers = (remembered.numbers + 1) % len(tiles.NUMBER_COLOURS)
            self._say(f"Number colours {remembered.numbers + 1} of {len(tiles.NUMBER_COLOURS)}.")
        return [remembered.save()]

    def _say(self, notice: str) -> Requests:
        # A tick takes it down, so that a cursor move never has more to paint than the cursor.
        self.notice, self.notice_until = notice, self.elapsed + _NOTICE_MILLISECONDS
        return ()
