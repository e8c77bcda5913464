"""The way into a game: the name, the animated title, three questions and the instructions."""

from collections.abc import Sequence
from enum import Enum, auto

from door import kit
from door.kit import Request
from games.heartbreaker import art, briefing, view
from games.heartbreaker.demonstration import Demonstration
from games.heartbreaker.levels import Levels
from games.heartbreaker.minute import GoldRun, WaveRun, is_for_gold, run_for
from games.heartbreaker.rules import LEVELS, Ending
from games.heartbreaker.run import LEAVE, LINGER

SKIP_TITLE = "PASSWORD"
FRAME = 280  # milliseconds for each frame of the title
HOUSE_LEVEL = 4  # where a challenge starts if no caller set it

_YES_NO = {"y": "Yes", "n": "No"}
# The keys that answer each question (sound, level, halls), and how each answer is shown.
_CHOICES = (_YES_NO, {str(number): str(number) for number in LEVELS}, _YES_NO)


class Stage(Enum):
    NAME = auto()
    TITLE = auto()
    QUESTIONS = auto()
    BRIEFING = auto()


class Heartbreaker:
    """Shows the screens before play, which cost the caller no game, and then hands over to `run`.

    A room, a challenge or Waves has only the last of those screens, the briefing.
    """

    def __init__(self, start: kit.Start) -> None:
        self.start = start
        self._stage = Stage.BRIEFING if start.mode else Stage.NAME
        self._name_field = kit.TextField(view.NAME_LENGTH, start.progress.get("name") or start.name)
        self._untouched = True  # the first letter typed replaces the name that is on offer
        self._title_began = self._frame = 0
        self._sound = start.progress.get("sound", "n")
        self._level = start.progress.get("level", "1")
        if start.mode:
            self._level = str(start.setup.get("level", HOUSE_LEVEL))
        self._answers: list[str] = []
        self.run: Levels | WaveRun | GoldRun | None = None
        self._demonstration: Demonstration | None = None

    def handle(self, event: kit.Event) -> Sequence[Request]:
        if self.run:
            return self.run.handle(event)
        if self._demonstration:
            requests = self._demonstration.handle(event)
            if self._demonstration.walkthrough.closed:
                self._demonstration = None
            return requests
        if isinstance(event, kit.Opened) and self.start.again:
            return self._begin(event.at)
        if self._stage is Stage.TITLE:
            return self._animate(event)
        if not isinstance(event, kit.Key):
            return []
        if self._stage is Stage.NAME:
            return self._type_name(event)
        key = event.name.lower()
        if key in LEAVE:
            return [kit.Exit()]
        if self._stage is Stage.QUESTIONS:
            return self._answer(key)
        if key == "s" and self._has_solution:
            self._demonstration = Demonstration(self.start, event.at)
            return self._demonstration.opening()
        return self._begin(event.at) if key in ("enter", " ") else []

    def draw(self) -> kit.Page:
        return self._page(kit.WIDTH)

    def draw_narrow(self) -> kit.Page:
        return self._page(kit.NARROW)

    def _page(self, cells: int) -> kit.Page:
        if self.run:
            return self.run.draw(cells)
        if self._demonstration:
            return self._demonstration.draw(cells)
        if self._stage is Stage.NAME:
            return view.name_page(self._name_field, self._untouched, cells)
        if self._stage is Stage.TITLE:
            return view.title_page(self._frame, cells)
        if is_for_gold(self.start.setup):
            return briefing.for_gold(self.start.setup, self._has_solution, cells)
        if self._lasts_a_minute:
            return briefing.for_waves(self.start.setup.get("scores", []), self._has_solution, cells)
        if self._stage is Stage.BRIEFING:
            return briefing.for_level(int(self._level), cells)
        answers = [choices[key] for choices, key in zip(_CHOICES, self._answers, strict=False)]
        default = _CHOICES[len(answers)][self._default]
        return view.question_page(self._label or self.start.name, answers, default, cells)

    @property
    def _lasts_a_minute(self) -> bool:
        return self.start.plays_room or "scores" in self.start.setup

    @property
    def _has_solution(self) -> bool:
        return self.start.mode == "practice" and "solution" in self.start.setup

    @property
    def _default(self) -> str:
        """The key that Enter stands for at the present question."""
        return str((self._sound, self._level, "n")[len(self._answers)])

    @property
    def _typed(self) -> str:
        """The name as typed, or "" if it is the handle, which may change and so is never stored."""
        typed = " ".join(self._name_field.text.split())
        handles = self.start.name, self.start.name[: view.NAME_LENGTH].strip()
        return "" if typed.casefold() in map(str.casefold, handles) else typed

    @property
    def _label(self) -> str:
        return "" if self._typed.upper() == SKIP_TITLE else self._typed

    def _type_name(self, key: kit.Key) -> list[Request]:
        if key.name == "esc":
            return [kit.Exit()]
        if key.name != "enter":
            if self._untouched and len(key.name) == 1:
                self._name_field.press("ctrl-u")
            self._untouched = False
            self._name_field.press(key.name)
            return []
        if self._typed.upper() == SKIP_TITLE:
            self._stage = Stage.QUESTIONS
            return []
        self._stage, self._title_began = Stage.TITLE, key.at
        return [kit.Wake(key.at + FRAME)]

    def _animate(self, event: kit.Event) -> list[Request]:
        elapsed = event.at - self._title_began
        if isinstance(event, kit.Key) or elapsed >= (art.TITLE_FRAMES - 1) * FRAME + LINGER:
            self._stage = Stage.QUESTIONS
            return []
        self._frame = min(elapsed // FRAME, art.TITLE_FRAMES - 1)
        return [kit.Wake(event.at + FRAME - elapsed % FRAME)]

    def _answer(self, key: str) -> list[Request]:
        key = self._default if key == "enter" else key
        if key not in _CHOICES[len(self._answers)]:
            return []
        self._answers.append(key)
        if len(self._answers) < len(_CHOICES):
            return []
        self._stage = Stage.BRIEFING
        self._sound, self._level, halls = self._answers
        progress = {"version": 1, "name": self._typed, "sound": self._sound, "level": self._level}
        requests: list[Request] = [] if progress == self.start.progress else [kit.Save(progress)]
        return [*requests, kit.ShowHall(Ending.FAME.value)] if halls == "y" else requests

    def _begin(self, now: int) -> list[Request]:
        sound = self._sound == "y"
        if self._lasts_a_minute:
            self.run = run_for(self.start, sound, now)
        else:
            self.run = Levels(self.start, self._label, int(self._level), sound, now)
        return [kit.Begin(), *self.run.opening()]
