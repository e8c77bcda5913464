"""The two games that last a minute and are played for a score: Waves, and the room."""

from typing import TypeVar

from door import kit
from games.heartbreaker import status, view
from games.heartbreaker.gold import GoldField
from games.heartbreaker.rules import Ending
from games.heartbreaker.run import Run
from games.heartbreaker.waves import HALL, WAVE_SECONDS, WAVES, Waves, goals_reached

_NEWS_SECONDS = 2

ScoredField = TypeVar("ScoredField", bound=Waves | GoldField)


def is_for_gold(setup: kit.Setup) -> bool:
    """Whether a setup is the room's.

    Any other with scores is Waves, as are 0.2.0's stored rooms.
    """
    return "twist" in setup


def run_for(start: kit.Start, sound: bool, now: int) -> "WaveRun | GoldRun":
    if is_for_gold(start.setup):
        return GoldRun(start, GoldField(start.setup), sound, now)
    return WaveRun(start, Waves(start.setup.get("seed", start.seed)), sound, now)


class _Minute(Run[ScoredField]):
    pauses_left = 1

    def __init__(self, start: kit.Start, field: ScoredField, sound: bool, now: int) -> None:
        super().__init__(start, field, sound, now)
        self._setup = start.setup
        self._goals: list[int] = start.setup.get("scores", [])

    @property
    def finished(self) -> bool:
        return self.field.over

    @property
    def percent(self) -> int:
        return min(100, 100 * self.field.score // max(self._goals, default=1))

    @property
    def _next_goal(self) -> int:
        return next((goal for goal in self._goals if goal > self.field.score), 0)

    @property
    def _ending(self) -> Ending:
        return Ending.FAME if goals_reached(self._setup, self.field.score) else Ending.MAIDS


class WaveRun(_Minute[Waves]):
    fire_repeats = False  # a held button would miss, and end the combo

    def _result(self) -> kit.Result:
        waves = self.field
        figures = {"score": waves.score, "hearts": waves.broken, "combo": waves.best_combo}
        if not waves.over:
            return kit.Result(figures, f"gave up in wave {waves.number}, score {waves.score:,}")
        if waves.score:
            figures[HALL] = waves.score
        outcome = f"Waves score {waves.score:,}, best combo {waves.best_combo}"
        return kit.Result(figures, outcome, won=goals_reached(self._setup, waves.score) == 3)

    def _status(self, cells: int) -> list[kit.Row]:
        waves = self.field
        goal = self._next_goal
        return status.of_waves(
            waves.score, goal, waves.number, waves.combo, waves.multiple, waves.seconds_left, cells
        )

    def _starting(self) -> str:
        return "THE WAVES START"

    def _news(self) -> str:
        waves = self.field
        if waves.over:
            return f"TIME! WAVES SCORE {waves.score:,}"
        if waves.number == 1 or waves.now // 1000 % WAVE_SECONDS >= _NEWS_SECONDS:
            return ""
        return "LAST WAVE!" if waves.number == len(WAVES) else f"WAVE {waves.number}: FASTER"

    def _closing(self) -> view.Closing:
        waves = self.field
        sentence = f"Hearts broken: {waves.broken}. Best combo: {waves.best_combo}."
        return view.Closing(self._ending, HALL, "Waves", sentence, waves.score or None)


class GoldRun(_Minute[GoldField]):
    fire_repeats = True

    def _result(self) -> kit.Result:
        field = self.field
        figures = {"score": field.score, "hearts": field.broken, "gold": field.gold_broken}
        outcome = f"scored {field.score:,}, with {kit.counted(field.gold_broken, 'gold heart')}"
        return kit.Result(figures, outcome, won=goals_reached(self._setup, field.score) == 3)

    def _status(self, cells: int) -> list[kit.Row]:
        field = self.field
        return status.of_gold(
            field, self._next_goal, goals_reached(self._setup, field.score), cells
        )

    def _starting(self) -> str:
        return "GO FOR GOLD"

    def _news(self) -> str:
        return f"TIME! SCORE {self.field.score:,}" if self.field.over else ""

    def _closing(self) -> view.Closing:
        field = self.field
        sentence = f"Hearts broken: {field.gold_broken} gold and {field.red_broken} red."
        return view.Closing(self._ending, "", "Hearts of gold", sentence, field.score or None)
