"""One game, from the covered field to the offer of another."""

from collections.abc import Sequence

from door import kit
from games.boobytrap import panel, view
from games.boobytrap.grid import step
from games.boobytrap.logic import Hindsight, hindsight
from games.boobytrap.progress import recall
from games.boobytrap.rules import DAILY_RULES, START, TRAPS, Field, Rules, deal

Requests = Sequence[kit.Request]

_STEPS = {
    "7": (-1, -1), "home": (-1, -1), "8": (0, -1), "up": (0, -1), "9": (1, -1), "pgup": (1, -1),
    "4": (-1, 0), "left": (-1, 0), "6": (1, 0), "right": (1, 0),
    "1": (-1, 1), "end": (-1, 1), "2": (0, 1), "down": (0, 1), "3": (1, 1), "pgdn": (1, 1),
}  # fmt: skip
_CLEAR_KEYS = (" ", "0", "c", "insert")
_FLAG_KEYS = ("5", "m", "centre")
_QUIT_KEYS = ("q", "esc")

_KEYS = "[1-9] Move  [Space] Clear  [M] Flag  [T] [N] Colours  [F] Feedback  [Q] Quit"
_ANSWERS = "[Y] Yes  [N] No"
_QUIT = "Quit? This game is spent, and scores the traps you have flagged.  [Y] [N]"
_QUIT_DAILY = "Quit? This is your one try at today's field.  [Y] [N]"
_LAST_FLAG = "The last flag ends the game, right or wrong. Is it final?  [Y] [N]"
_NOTICE_MILLISECONDS = 3000

_WIN_TUNE = "T180 O3 L16 C E G O4 C8 O3 G O4 C4"
_TRIP_TUNE = "T200 O1 L32 G F E D C O0 B A G4"


class BoobyTrap:
    def __init__(self, start: kit.Start) -> None:
        options = start.options
        self.daily = start.daily
        self.rules = Rules(options.safe_square, options.no_guess, options.strict_flags)
        if self.daily:
            self.rules = DAILY_RULES
        self.field = Field(deal(start.seed, self.rules))
        self.remembered = recall(start.progress)
        self.another = not self.daily and (start.games_left is None or start.games_left > 1)
        self.cursor = START
        self.started_at: int | None = None
        self.elapsed = 0
        self.notice, self.notice_until = self._welcome(), 0
        self.question = ""
        self.outcome = ""
        self.new_best = False
        self.known: Hindsight | None = None
        self.showing_logic = False
        self.rows = view.empty_field()
        self._draw_field()
        self._draw_panel()

    def handle(self, event: kit.Event) -> Requests:
        if self.outcome:
            return self._press_after(event.name.lower()) if isinstance(event, kit.Key) else ()
        if isinstance(event, kit.Key) and event.name in _STEPS and not self.question:
            self.cursor = step(self.cursor, *_STEPS[event.name])
            return ()
        if self.started_at is not None:
            self.elapsed = event.at - self.started_at
        requests: Requests = ()
        match event:
            case kit.Key(_, name) if self.question:
                requests = self._answer(name.lower())
            case kit.Key(at, name):
                requests = self._press(name.lower(), at)
            case kit.Click(at, x, y, right) if not self.question:
                if (square := view.square_at(x, y)) is not None:
                    self.cursor = square
                    requests = self._flag(at) if right else self._clear(at)
            case kit.Tick(at) if self.started_at is not None:
                if self.elapsed >= self.notice_until:
                    self.notice = ""
                requests = [kit.Wake(at + 1000 - self.elapsed % 1000)]
            case kit.Left() if self.started_at is not None:
                requests = self._finish("quit")
        self._draw_panel()
        return requests

    def draw(self) -> kit.Page:
        title = "Daily field" if self.daily else ""
        if self.outcome:
            return kit.Page(self.rows.copy(), self._keys_after(), title)
        rows = view.with_cursor(self.rows, self.cursor)
        return kit.Page(rows, _ANSWERS if self.question else _KEYS, title, mouse=True)

    def _press(self, key: str, at: int) -> Requests:
        if key in _CLEAR_KEYS:
            return self._clear(at)
        if key in _FLAG_KEYS:
            return self._flag(at)
        if key in _QUIT_KEYS:
            if self.started_at is None:
                return [kit.Exit()]
            self.question = _QUIT_DAILY if self.daily else _QUIT
        elif key in ("t", "n"):
            return self._recolour(key)
        elif key == "f":
            return [kit.Feedback()]
        return ()

    def _answer(self, key: str) -> Requests:
        question = self.question
        if key in ("y", "n", *_QUIT_KEYS):
            self.question = ""
        if key != "y":
            return ()
        if question != _LAST_FLAG:
            return self._finish("quit")
        self.field.flag(self.cursor)
        return self._finish("won" if self.field.won else "misflagged")

    def _press_after(self, key: str) -> Requests:
        if key in ("n", *_QUIT_KEYS):
            return [kit.Exit()]
        if key == "y" and self.another:
            return [kit.Again()]
        if key == "s":
            return [kit.ShowHall("daily" if self.daily else "total")]
        if key == "f":
            return [kit.Feedback()]
        if key == "l" and self._offers_logic():
            field = self.field
            self.known = self.known or hindsight(field.traps, field.cleared, self.rules.promised)
            self.showing_logic = not self.showing_logic
            self._draw_field()
            self._draw_panel()
        return ()

    def _clear(self, at: int) -> Requests:
        field, before = self.field, self.field.cleared
        if field.flags >> self.cursor & 1:
            return self._say("A flagged square cannot be cleared. Lift the flag first.")
        field.clear(self.cursor)
        if field.tripped or field.cleared != before:
            return self._moved(at, field.cleared ^ before)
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
                self.question = _LAST_FLAG
                return ()
        field.flag(self.cursor)
        return self._moved(at, square)

    def _moved(self, at: int, changed: int) -> Requests:
        """Follow up a clear or a flag. The first starts the clock and spends the game."""
        requests: list[kit.Request] = []
        if self.started_at is None:
            self.started_at = at
            requests += [kit.Begin(), kit.Wake(at + 1000)]
        self.notice = ""
        if self.field.tripped or self.field.won:
            return [*requests, *self._finish("won" if self.field.won else "tripped")]
        self._draw_field(changed)
        return requests

    def _finish(self, outcome: str) -> Requests:
        self.outcome = outcome
        figures = {"score": self.field.score(self.elapsed, self.rules.strict_flags)}
        requests: list[kit.Request] = []
        if self.field.won:
            figures["time"] = self.elapsed
            self.new_best = not self.daily and self.remembered.take_time(self.elapsed)
            if self.new_best:
                requests.append(self.remembered.save())
            requests.append(kit.Sound(_WIN_TUNE))
        elif self.field.tripped:
            requests.append(kit.Sound(_TRIP_TUNE))
        self._draw_field()
        return [kit.Record(kit.Result(figures, outcome, won=self.field.won)), *requests]

    def _recolour(self, key: str) -> Requests:
        remembered = self.remembered
        if key == "t":
            remembered.squares = (remembered.squares + 1) % len(view.SQUARE_COLOURS)
            self._say(f"Square colours {remembered.squares + 1} of {len(view.SQUARE_COLOURS)}.")
        else:
            remembered.numbers = (remembered.numbers + 1) % len(view.NUMBER_COLOURS)
            self._say(f"Number colours {remembered.numbers + 1} of {len(view.NUMBER_COLOURS)}.")
        self._draw_field()
        return [remembered.save()]

    def _say(self, notice: str) -> Requests:
        # A tick takes it down, so that a cursor move never has more to paint than the cursor.
        self.notice, self.notice_until = notice, self.elapsed + _NOTICE_MILLISECONDS
        return ()

    def _welcome(self) -> str:
        if self.daily:
            return "One try, against the clock. Start on the ♦, and logic will do the rest."
        if self.rules.no_guess:
            return "Start on the ♦, and logic will do the rest: this field needs no guess."
        if self.rules.safe_square:
            return "The ♦ is safe. Your first clear or flag starts the clock."
        return "No square is promised safe. Your first clear or flag starts the clock."

    def _offers_logic(self) -> bool:
        return self.outcome == "tripped" and not self.daily

    def _keys_after(self) -> str:
        keys = ["[Y] Play again"] if self.another else []
        if self._offers_logic():
            keys.append("[L] Whole field" if self.showing_logic else "[L] What logic knew")
        return "  ".join([*keys, "[S] Scores", "[F] Feedback", "[Q] Back"])

    def _draw_field(self, changed: int = -1) -> None:
        field = self.field
        look = view.tiles(self.remembered.squares, self.remembered.numbers)
        if not self.outcome:
            marks = view.in_play(field, look, self.rules.promised)
        elif self.known and self.showing_logic:
            marks = (self.known.safe, view.PROVED_SAFE), *view.sealed(field, look)
        elif self.daily and not field.won:
            marks = view.sealed(field, look)
        else:
            marks = view.opened(field)
        view.draw_field(self.rows, field, look, marks, changed)

    def _draw_panel(self) -> None:
        self.rows[view.FIELD_HEIGHT :] = self._result() if self.outcome else self._gauges()

    def _gauges(self) -> list[kit.Row]:
        seconds, best_time = self.elapsed // 1000, self.remembered.best_time
        return panel.gauges(self.field, seconds, best_time, self.notice, self.question)

    def _result(self) -> list[kit.Row]:
        if self.field.won:
            detail = panel.time_line(self.elapsed, self.remembered.best_time, self.new_best)
        elif self.daily:
            detail = kit.ink("The field stays covered, since others have yet to play it.")
        elif self.known and self.showing_logic:
            detail = panel.verdict(self.known, self.field.tripped)
        else:
            detail = panel.legend(self.field)
        if self.another:
            next_step = "Another game?  [Y] [N]"
        elif self.daily:
            next_step = "There will be a new daily field tomorrow."
        else:
            next_step = "That was your last game today."
        score = panel.score_line(self.outcome, self.field, self.elapsed, self.rules.strict_flags)
        return panel.result(score, detail, next_step)
