"""A visit to the room: any number of runs at the door, of which the shortest is recorded."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from door import kit
from games.trapped import level_view, rules, wording
from games.trapped.attempt import VIEW_COLUMNS
from games.trapped.controls import BACK, FANFARE, SELECT, Controls, key_name
from games.trapped.level_view import KeyBar
from games.trapped.packs import Level
from games.trapped.room import lesson, view
from games.trapped.room.offer import TITLE, lanterns_for, near_par
from games.trapped.room.recipes import TWISTS
from games.trapped.rules import Move

_SOLUTION_MOVE_MILLISECONDS = 300
_ADVICE = "Every object is needed. Undo with U or restart with R: both are free."
_LARGE_ADVICE = "There is a second chamber: V looks ahead. U undoes and R restarts, free."


class Visit(ABC):
    """`play.RoomPlay` adds the plain display, whose commands press these same keys."""

    def __init__(self, start: kit.Start) -> None:
        begins, solution = rules.from_map(start.setup["map"]), start.setup["solution"]
        advice = _LARGE_ADVICE if begins.width > VIEW_COLUMNS else _ADVICE
        self.level = Level(TITLE, "", advice, solution, begins, "", {})
        self.twist = TWISTS.get(start.setup.get("twist", ""))
        self.practice = start.mode == "practice"
        has_objects = not rules.LOOSE.isdisjoint(begins.tiles)
        self.learning = start.first_room and has_objects and not self.practice
        self.controls = Controls(lesson.LEVEL if self.learning else self.level)
        self.best: int | None = None
        self.clean = True  # no move was ever taken back
        self.asking = self.recorded = False
        self.walkthrough: kit.Walkthrough | None = None
        self._stages = wording.stages(begins, solution)
        self.reply: Sequence[str] = ()
        self.requests: list[kit.Request] = []

    @property
    def escaped(self) -> bool:
        return self.controls.attempt.position.escaped

    @property
    def _moves_to_show(self) -> str:
        """What is left of the step of the solution that is being acted out."""
        if not self.walkthrough:
            return ""
        made = len(self.controls.attempt.moves)
        return self.level.solution[made : self._stages[self.walkthrough.step].stop]

    @abstractmethod
    def obey(self, text: str) -> Sequence[str]:
        """Carry out a line of the plain display, and give the reply."""

    def handle(self, event: kit.Event) -> Sequence[kit.Request]:
        self.requests, self.reply = [], ()
        self.controls.blast = None
        if isinstance(event, kit.Opened) and not self.learning:
            self.requests.append(kit.Begin())
        elif isinstance(event, kit.Left) and not self.learning:
            self._record()
        elif isinstance(event, kit.Key):
            self.press(key_name(event))
        elif isinstance(event, kit.Command):
            self.reply = self.obey(event.text)
        elif isinstance(event, kit.Tick) and self._moves_to_show:
            note = self.controls.note
            self.controls.move(Move(self._moves_to_show[0]))
            self.controls.note = note
        if self.learning and not self.controls.note:
            self.controls.note = self.coaching(by_ear=False)
        if self._moves_to_show:
            return [*self.requests, kit.Wake(event.at + _SOLUTION_MOVE_MILLISECONDS)]
        return self.requests + self.controls.wake_after_blast(event.at)

    def press(self, key: str) -> None:
        if self.learning:
            self._lesson_key(key)
        elif self.walkthrough:
            self._walkthrough_key(self.walkthrough, key)
        elif key == "p" and self.practice:
            self.walkthrough, self.clean = kit.Walkthrough(len(self._stages)), False
            self._begin_step(0)
        elif self.recorded:
            if key in (*SELECT, *BACK):
                self._leave()
        elif self.asking:
            self._answer(key)
        elif key in BACK or (self.escaped and key == "enter"):
            self._ask_to_leave()
        elif key == "r":
            self.clean = self.clean and not self.controls.attempt.moves
            self.controls.restart()
        elif not self.escaped:
            self._level_key(key)

    def coaching(self, by_ear: bool) -> str:
        return lesson.DONE if self.escaped else lesson.coaching(self.controls.attempt, by_ear)

    def draw(self) -> kit.Page:
        return self._page(narrow=False)

    def draw_narrow(self) -> kit.Page:
        return self._page(narrow=True)

    def _page(self, narrow: bool) -> kit.Page:
        score = f"Best {self.best}" if self.best else f"♦♦ in {near_par(self.level.par)}"
        title = "Practice" if self.practice else TITLE
        twist = self.twist.title if self.twist else ""
        if self.walkthrough:
            score = self.walkthrough.label
        elif self.learning:
            score, title, twist = "", lesson.LEVEL.name, "These moves do not count."
        page = view.page(self.controls, self._key_bar(), score, twist, self.practice, narrow)
        page.title = title
        return page

    def _key_bar(self) -> KeyBar:
        if self.learning:
            return view.LEARNT if self.escaped else view.LEARNING
        if self.walkthrough:
            return view.STEPPING
        if self.recorded:
            return view.OVER
        if self.asking:
            return view.ASKING
        if self.escaped:
            return view.OUT
        if self.controls.attempt.position.dead:
            return view.DEAD
        if self.controls.looking:
            return level_view.LOOKING
        return view.PRACTISING if self.practice else view.WALKING

    def _lesson_key(self, key: str) -> None:
        """The try begins only when the lesson is left for the level."""
        if key == "enter":
            self.learning, self.controls = False, Controls(self.level)
            self.requests.append(kit.Begin())
        elif key == "q":
            self.requests.append(kit.Exit())
        elif key == "r":
            self.controls.restart()
        elif not self.escaped and key != "v":
            self.controls.press(key)

    def _walkthrough_key(self, walkthrough: kit.Walkthrough, key: str) -> None:
        self.walkthrough = walkthrough.after(key)
        if self.walkthrough:
            self._begin_step(walkthrough.step)
        else:
            self.controls = Controls(self.level)

    def _begin_step(self, step: int) -> None:
        stage, solution = self._stages[step], self.level.solution
        self.controls = Controls(self.level, solution[: stage.start])
        moves = solution[stage.start : stage.stop]
        said = wording.directions(self.controls.attempt.position, moves)
        self.controls.note = f"{said.capitalize()}."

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
        earned = kit.counted(lanterns_for(self.best, self.level.par), "lantern")
        return f"Your best {'would earn' if self.practice else 'earns'} {earned}."

    def _ask_to_leave(self) -> None:
        if self.escaped or self.practice:
            self._leave()
        else:
            self.asking = True
            self.controls.hush()
            kept = self._earnings() if self.best else "You have no lanterns yet."
            self.controls.note = f"Leave for now, or for good? {kept}"

    def _answer(self, key: str) -> None:
        if key == "y":
            self._leave()
        elif key in ("p", "n", "esc", "enter"):
            self.asking = False
            self.controls.hush()
            if key == "p":
                self.requests.append(kit.PutDown())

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
