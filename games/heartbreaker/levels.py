"""The classic game: the levels one after another, then one of three endings."""

from msgspec import Struct

from door import kit
from games.heartbreaker import status, view
from games.heartbreaker.rules import (
    HALL_TITLES,
    LEVELS,
    SECONDS_FOR_RESISTANCE,
    Ending,
    Level,
    hall_score,
)
from games.heartbreaker.run import Run


class _Words(Struct, frozen=True):
    outcome: str
    banner: str
    closing: str  # `{}` stands for the player's first name


_WORDS = {
    Ending.FAME: _Words("cleared", "FREE", "{} broke the last heart and walked away single."),
    Ending.MAIDS: _Words("out of time on", "TOO LATE", "{} waited too long, and took up knitting."),
    Ending.WEDDING: _Words("wed on", "CAUGHT", "{} could resist no longer. Ring the bells!"),
}


class Levels(Run[Level]):
    """`label` is the name that the player typed, or "" if that is their handle."""

    pauses_left = 2
    fire_repeats = True

    def __init__(self, start: kit.Start, label: str, number: int, sound: bool, now: int) -> None:
        super().__init__(start, Level(number, start.seed), sound, now)
        self._seed, self._label, self._name = start.seed, label, label or start.name
        self.first_level = number
        self._earlier_hearts = 0

    @property
    def score(self) -> int:
        return self._earlier_hearts + self.field.broken

    @property
    def finished(self) -> bool:
        return self.field.ending is not None

    @property
    def percent(self) -> int:
        ahead = (each.hearts for number, each in LEVELS.items() if number >= self.first_level)
        return 100 * self.score // sum(ahead)

    def _catch_up(self, now: int) -> None:
        level = self.field
        if level.over and not level.ending and now >= self._lingers_until:
            self._earlier_hearts = self.score
            self._open(Level(level.number + 1, self._seed, level.resistance), self._lingers_until)
        super()._catch_up(now)

    def _result(self) -> kit.Result:
        level, ending = self.field, self.field.ending
        figures = {"hearts": self.score, "level": level.number, "first_level": self.first_level}
        if not ending:
            return kit.Result(figures, f"gave up on level {level.number}", self._label)
        if self._placed:
            figures[ending.value] = hall_score(level, self.first_level)
        figures["hearts_left"] = len(level.hearts)
        figures["seconds_left"] = level.seconds_left
        outcome = f"{_WORDS[ending].outcome} level {level.number}, {self._points(ending)}"
        return kit.Result(figures, outcome, self._label, won=ending is Ending.FAME)

    @property
    def _placed(self) -> bool:
        """Whether the game enters a hall. One with no heart broken enters only the Old Maids'."""
        return bool(self.score) or self.field.ending is Ending.MAIDS

    def _points(self, ending: Ending) -> str:
        if not self._placed:
            return "no heart broken"
        return f"{HALL_TITLES[ending]} score {hall_score(self.field, self.first_level)}"

    def _status(self, cells: int) -> list[kit.Row]:
        level = self.field
        return status.of_level(
            self.score, len(level.hearts), level.number, level.resistance, level.seconds_left, cells
        )

    def _starting(self) -> str:
        return f"LEVEL {self.field.number} STARTS"

    def _news(self) -> str:
        level = self.field
        if not level.over:
            return ""
        if level.ending:  # this is a replay's last frame, so it gives the hall's figure
            return f"{_WORDS[level.ending].banner}! {self._points(level.ending).upper()}"
        bonus = SECONDS_FOR_RESISTANCE * level.resistance
        return f"LEVEL {level.number} CLEARED: {bonus} EXTRA SECONDS"

    def _closing(self) -> view.Closing:
        ending = self.field.ending
        assert ending
        sentence = _WORDS[ending].closing.format(view.first_name(self._name))
        points = hall_score(self.field, self.first_level) if self._placed else None
        return view.Closing(ending, ending.value, HALL_TITLES[ending], sentence, points)
