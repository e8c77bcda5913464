"""A visit to the room: any number of runs at the door, of which the shortest is recorded."""

from collections.abc import Sequence

from door import kit
from door.kit import Button
from games.trapped import level_view, rules, wording
from games.trapped.controls import BACK, FANFARE, SELECT, Controls, key_name
from games.trapped.level_view import KeyBar
from games.trapped.packs import Level
from games.trapped.room.offer import ROOM, lanterns_for, near_par
from games.trapped.rules import Move

_SOLUTION_STEP_MILLISECONDS = 450
_ADVICE = "Every object is needed. Undo and restart are free."
_RESTART, _LEAVE = Button("Restart", "r"), Button("Leave", "q")
_WALKING = KeyBar(
    f"{level_view.MOVE_KEYS} [Q] Leave",
    "[U] Undo [R] Restart [Q] Leave",
    (*level_view.MOVE_BUTTONS, _RESTART, _LEAVE),
)
_PRACTISING = KeyBar(
    _WALKING.wide,
    "[H] Hint [P] Solution [Q] Leave",
    (*_WALKING.buttons, Button("Hint", "h"), Button("Solution", "p")),
)
_DEAD = KeyBar("[U] Undo  [R] Restart  [Q] Leave")
_OUT = KeyBar("[Enter] Finish  [R] Try for a shorter way", "[Enter] Finish  [R] Try for fewer")
_OVER = KeyBar("[Enter] Go on")
_ASKING = KeyBar("[Y] Leave  [N] Stay")
_SHOWING = KeyBar("[P] Stop here  [R] Restart")
_SHOWN = KeyBar("[R] Try it yourself  [Q] Leave")


class RoomPlay:
    def __init__(self, start: kit.Start) -> None:
        begins, solution = rules.from_map(start.setup["map"]), start.setup["solution"]
        self.level = Level(ROOM.title, "", _ADVICE, solution, begins, "", {})
        self.controls = Controls(self.level)
        self.practice = start.mode == "practice"
        self.best: int | None = None
        self.clean = True  # no move was ever taken back
        self.asking = self.recorded = False
        self.showing = False  # the solution is playing, or has played to its end
        self.reply: Sequence[str] = ()
        self.requests: list[kit.Request] = []

    @property
    def escaped(self) -> bool:
        return self.controls.attempt.position.escaped

    def handle(self, event: kit.Event) -> Sequence[kit.Request]:
        self.requests, self.reply = [], ()
        self.controls.blast = None
        if isinstance(event, kit.Opened):
            self.requests.append(kit.Begin())
        elif isinstance(event, kit.Left):
            self._record()
        elif isinstance(event, kit.Key):
            self.press(key_name(event))
        elif isinstance(event, kit.Command):
            from games.trapped.plain import room

            self.reply = room.obey(self, event.text)
        elif isinstance(event, kit.Tick) and self.showing and not self.escaped:
            self._show_next_move()
        if self.showing and not self.escaped:
            return [*self.requests, kit.Wake(event.at + _SOLUTION_STEP_MILLISECONDS)]
        return self.requests + self.controls.wake_after_blast(event.at)

    def press(self, key: str) -> None:
        if self.recorded:
            if key in (*SELECT, *BACK):
                self._leave()
        elif self.asking:
            self._answer(key)
        elif key in BACK or (self.escaped and key == "enter"):
            self._ask_to_leave()
        elif key == "r":
            self.clean = self.clean and not self.controls.attempt.moves
            self.showing = False
            self.controls.restart()
        elif key == "p" and self.practice:
            self._toggle_solution()
        elif not self.escaped and not self.showing:
            self._level_key(key)

    def draw(self) -> kit.Page:
        return self._page(narrow=False)

    def draw_narrow(self) -> kit.Page:
        return self._page(narrow=True)

    def narrate(self) -> kit.Narration:
        from games.trapped.plain import room

        return room.narrate(self)

    def _page(self, narrow: bool) -> kit.Page:
        score = f"Best {self.best}" if self.best else f"♦♦ in {near_par(self.level.par)}"
        aids = "[H] Hint [P] Solution [U] Undo" if self.practice else "[U] Undo [R] Restart"
        page = level_view.level_page(
            self.controls, self._key_bar(), score, f"{aids} [?] Keys", narrow
        )
        page.title = "Practice" if self.practice else ROOM.title
        return page

    def _key_bar(self) -> KeyBar:
        if self.recorded or self.asking:
            return _OVER if self.recorded else _ASKING
        if self.showing:
            return _SHOWN if self.escaped else _SHOWING
        if self.escaped or self.controls.attempt.position.dead:
            return _OUT if self.escaped else _DEAD
        if self.controls.looking:
            return level_view.LOOKING
        return _PRACTISING if self.practice else _WALKING

    def _level_key(self, key: str) -> None:
        controls = self.controls
        made = len(controls.attempt.moves)
        if key == "h" and self.practice:
            self.clean = False
            controls.hint()
        elif key == "h":
            controls.note = "No hints today. Tomorrow you can practise here, with the solution."
        elif controls.press(key):
            if self.escaped:
                self._got_out()
        elif len(controls.attempt.moves) < made:
            self.clean = False

    def _got_out(self) -> None:
        moves, par = len(self.controls.attempt.moves), self.level.par
        self.best = min(moves, self.best or moves)
        self.controls.settle()
        self.controls.note = f"{wording.against_par(moves, par)} {self._earnings()}"
        self.requests.append(FANFARE)
        if moves <= par:
            self._record()

    def _earnings(self) -> str:
        earned = wording.count_of(lanterns_for(self.best, self.level.par), "lantern")
        return f"Your best {'would earn' if self.practice else 'earns'} {earned}."

    def _ask_to_leave(self) -> None:
        if self.escaped or self.practice:
            self._leave()
        else:
            self.asking = True
            self.controls.hush()
            kept = self._earnings() if self.best else "You have no lanterns yet."
            self.controls.note = f"Leave? You cannot come back today. {kept}"

    def _answer(self, key: str) -> None:
        if key == "y":
            self._leave()
        elif key in ("n", "esc", "enter"):
            self.asking = False
            self.controls.hush()

    def _toggle_solution(self) -> None:
        self.showing, self.clean = not self.showing, False
        if self.showing or self.escaped:
            self.controls.restart()
        self.controls.note = "The solution." if self.showing else ""

    def _show_next_move(self) -> None:
        self.controls.move(Move(self.level.solution[len(self.controls.attempt.moves)]))
        self.controls.note = "That is a shortest way out." if self.escaped else "The solution."

    def _leave(self) -> None:
        self._record()
        self.requests.append(kit.Exit())

    def _record(self) -> None:
        if self.recorded:
            return
        self.recorded, result = True, kit.Result(outcome="stayed trapped")
        if self.best:
            clean = self.clean and self.best <= self.level.par and not self.practice
            figures = {"moves": self.best, "clean": int(clean)}
            result = kit.Result(figures, f"got out in {self.best} moves", won=True)
        self.requests.append(kit.Record(result))
