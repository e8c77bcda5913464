"""One game, from the covered field to the offer of another."""

from collections.abc import Sequence

from door import kit
from games.boobytrap import tiles, wording
from games.boobytrap.grid import step
from games.boobytrap.logic import Hindsight, hindsight
from games.boobytrap.marks import CELEBRATION_STEPS
from games.boobytrap.progress import recall
from games.boobytrap.rules import START, TRAPS, Field, deal, rules_of
from games.boobytrap.view import View

Requests = Sequence[kit.Request]

_STEPS = {
    "7": (-1, -1), "home": (-1, -1), "8": (0, -1), "up": (0, -1), "9": (1, -1), "pgup": (1, -1),
    "4": (-1, 0), "left": (-1, 0), "6": (1, 0), "right": (1, 0),
    "1": (-1, 1), "end": (-1, 1), "2": (0, 1), "down": (0, 1), "3": (1, 1), "pgdn": (1, 1),
}  # fmt: skip
_CLEAR_KEYS = (" ", "0", "c", "insert")
_FLAG_KEYS = ("5", "m", "centre")
_QUIT_KEYS = ("q", "esc")
_NOTICE_MILLISECONDS = 3000
_CELEBRATION_MILLISECONDS = 150  # for each step

_WIN_TUNE = "T180 O3 L16 C E G O4 C8 O3 G O4 C8 E8 G2"
_TRIP_TUNE = "T200 O1 L32 G F E D C O0 B A G4"


class BoobyTrap:
    def __init__(self, start: kit.Start) -> None:
        self.daily, self.mode = start.daily, start.mode
        self.rules = rules_of(start)
        stored = not start.daily and start.setup.get("traps")
        self.field = Field(int(stored, 16) if stored else deal(start.seed, self.rules))
        self.lantern_times: tuple[int, ...] = tuple(start.setup.get("times", ()))
        self.remembered = recall(start.progress)
        self.again_offer = start.again_offer()
        self.cursor = START
        self.flag_mode = False
        self.started_at: int | None = None
        self.elapsed = 0
        self.notice, self.notice_until = wording.welcome(self.rules, self._one_try), 0
        self.question = ""
        self.outcome = ""
        self.new_best = False
        self.celebration = 0
        self.known: Hindsight | None = None  # while it is shown
        self.reply: Sequence[str] = ()  # to the last command
        self.changes = 0  # events that may have done more than move the cursor
        self._view = View()

    @property
    def score(self) -> int:
        return self.field.score(self.elapsed, self.rules.strict_flags)

    @property
    def stays_covered(self) -> bool:
        return self.daily and self.mode != "practice" and not self.field.won

    @property
    def offers_logic(self) -> bool:
        return self.outcome == "tripped" and not self.stays_covered

    @property
    def _one_try(self) -> bool:
        return self.mode in ("room", "challenge") or (self.daily and not self.mode)

    def handle(self, event: kit.Event) -> Requests:
        if isinstance(event, kit.Key) and event.name in _STEPS and not self.question:
            self.cursor = step(self.cursor, *_STEPS[event.name])
            return ()
        self.changes += 1
        running = self.started_at is not None and not self.outcome
        if running and self.started_at is not None:
            self.elapsed = event.at - self.started_at
        match event:
            case kit.Key(at, name):
                return self.press(name.lower(), at)
            case kit.Command():
                from games.boobytrap import plain

                return plain.obey(self, event)
            case kit.Click() if not (self.question or self.outcome):
                return self._click(event)
            case kit.Tick(at) if running:
                if self.elapsed >= self.notice_until:
                    self.notice = ""
                return [kit.Wake(at + 1000 - self.elapsed % 1000)]
            case kit.Tick(at) if self.field.won:
                return self._celebrate(at)
            case kit.Left(at) if running:
                return self._finish("quit", at)
        return ()

    def draw(self) -> kit.Page:
        return self._view.page(self)

    def draw_narrow(self) -> kit.Page:
        from games.boobytrap import narrow

        return narrow.page(self)

    def narrate(self) -> kit.Narration:
        from games.boobytrap import plain

        return plain.narration(self)

    def press(self, key: str, at: int) -> Requests:
        """Any key but a move."""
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
            self.question = wording.QUIT_ONE_TRY if self._one_try else wording.QUIT
        elif key == "tab":
            self.flag_mode = not self.flag_mode
        elif key in ("t", "n"):
            return self._recolour(key)
        elif key == "f":
            return [kit.Feedback()]
        elif key == "s" and self.mode == "practice":
            return [*self._begin(at), *self._finish("gave up", at)]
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
        if question != wording.LAST_FLAG:
            return self._finish("quit", at)
        self.field.flag(self.cursor)
        return self._finish("won" if self.field.won else "misflagged", at)

    def _press_after(self, key: str) -> Requests:
        if key in ("n", *_QUIT_KEYS):
            return [kit.Exit()]
        if key == "y" and self.again_offer:
            return [kit.Again()]
        if key == "s" and not self.mode:
            return [kit.ShowHall("daily" if self.daily else "total")]
        if key == "f":
            return [kit.Feedback()]
        if key == "l" and self.offers_logic:
            field, promised = self.field, self.rules.promised
            self.known = None if self.known else hindsight(field.traps, field.cleared, promised)
        return ()

    def _clear(self, at: int) -> Requests:
        field, before = self.field, self.field.cleared
        if field.flags >> self.cursor & 1:
            return self._say("A flagged square cannot be cleared. Lift the flag first.")
        field.clear(self.cursor)
        if field.tripped or field.cleared != before:
            return self._moved(at)
        if field.flags_beside(self.cursor) != field.number(self.cursor):
            return self._say("A number clears its neighbours once it has just that many flags.")
        return ()

    def _flag(self, at: int) -> Requests:
        field, square = self.field, 1 << self.cursor
        if square & field.cleared:
            return ()
        if not square & field.flags:
            if not field.flags_left:
                return self._say(f"All {TRAPS} flags are out. Lift one first.")
            if field.flags_left == 1 and self.rules.strict_flags:
                self.question = wording.LAST_FLAG
                return ()
        field.flag(self.cursor)
        return self._moved(at)

    def _begin(self, at: int) -> Requests:
        """The first clear or flag starts the clock and spends the game."""
        if self.started_at is not None:
            return ()
        self.started_at = at
        return [kit.Begin(), kit.Wake(at + 1000)]

    def _moved(self, at: int) -> Requests:
        self.notice = ""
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
            self.new_best = not (self.daily or self.mode) and self.remembered.take_time(
                self.elapsed
            )
            if self.new_best:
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
