"""The way into a game: the name, the animated title, three questions and the instructions."""

from enum import Enum, auto

from door import kit
from door.kit import Request
from games.heartbreaker import art, view
from games.heartbreaker.courtship import LEAVE, LINGER, Courtship
from games.heartbreaker.rules import LEVELS, Ending

SKIP_TITLE = "PASSWORD"
FRAME = 280  # milliseconds

_YES_NO = {"y": "Yes", "n": "No"}
_CHOICES = (_YES_NO, {str(number): str(number) for number in LEVELS}, _YES_NO)


class Stage(Enum):
    NAME = auto()
    TITLE = auto()
    QUESTIONS = auto()
    BRIEFING = auto()


class Heartbreaker:
    """The free screens before the first level. `Courtship` takes over from there."""

    def __init__(self, start: kit.Start) -> None:
        self._start = start
        self._stage = Stage.NAME
        self._field = kit.TextField(view.NAME_LENGTH, start.progress.get("name") or start.name)
        self._untouched = True
        self._title_began = self._frame = 0
        self._defaults = (start.progress.get("sound", "n"), start.progress.get("level", "1"), "n")
        self._answers: list[str] = []
        self.courtship: Courtship | None = None

    def handle(self, event: kit.Event) -> list[Request]:
        if self.courtship:
            return self.courtship.handle(event)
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
        return self._begin(event.at) if key in ("enter", " ") else []

    def draw(self) -> kit.Page:
        if self.courtship:
            return self.courtship.draw()
        if self._stage is Stage.NAME:
            return view.name_page(self._field, self._untouched)
        if self._stage is Stage.TITLE:
            return view.title_page(self._frame)
        if self._stage is Stage.BRIEFING:
            return view.briefing_page(int(self._answers[1]))
        asked = len(self._answers)
        answers = [choices[key] for choices, key in zip(_CHOICES, self._answers, strict=False)]
        default = _CHOICES[asked][self._defaults[asked]]
        return view.question_page(self._name, answers, default)

    @property
    def _typed(self) -> str:
        return " ".join(self._field.text.split())

    @property
    def _name(self) -> str:
        return self._start.name if self._typed.upper() in ("", SKIP_TITLE) else self._typed

    def _type_name(self, key: kit.Key) -> list[Request]:
        if key.name == "esc":
            return [kit.Exit()]
        if key.name != "enter":
            if self._untouched and len(key.name) == 1:
                self._field.press("ctrl-u")
            self._untouched = False
            self._field.press(key.name)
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
        asked = len(self._answers)
        key = self._defaults[asked] if key == "enter" else key
        if key not in _CHOICES[asked]:
            return []
        self._answers.append(key)
        if len(self._answers) < len(_CHOICES):
            return []
        self._stage = Stage.BRIEFING
        sound, level, halls = self._answers
        # The handle is not kept as a name, so that it follows a change of handle.
        name = "" if self._typed == self._start.name[: view.NAME_LENGTH] else self._typed
        progress = {"version": 1, "name": name, "sound": sound, "level": level}
        requests: list[Request] = [] if progress == self._start.progress else [kit.Save(progress)]
        return [*requests, kit.ShowHall(Ending.FAME.value)] if halls == "y" else requests

    def _begin(self, now: int) -> list[Request]:
        sound, level, _ = self._answers
        self.courtship = Courtship(self._start, self._name, int(level), sound == "y", now)
        return [kit.Begin(), *self.courtship.opening()]
