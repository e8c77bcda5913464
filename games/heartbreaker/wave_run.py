"""A run of the waves, played by the caller or shown to them."""

from door import kit
from door.kit import Request
from games.heartbreaker import status, view
from games.heartbreaker.rules import Ending
from games.heartbreaker.run import LEAVE, Run
from games.heartbreaker.waves import HALL, WAVE_SECONDS, WAVES, Waves, goals_reached

_NEWS_SECONDS = 2


class WaveRun(Run[Waves]):
    pauses_left = 1
    fire_repeats = False  # a held button would miss, and end the combo

    def __init__(self, start: kit.Start, sound: bool, now: int) -> None:
        super().__init__(start, Waves(start.setup.get("seed", start.seed)), sound, now)
        self._setup = start.setup
        self._goals: list[int] = start.setup.get("scores", [])

    @property
    def finished(self) -> bool:
        return self.field.over

    @property
    def percent(self) -> int:
        return min(100, 100 * self.field.score // max(self._goals, default=1))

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
        goal = next((goal for goal in self._goals if goal > waves.score), 0)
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
        ending = Ending.FAME if goals_reached(self._setup, waves.score) else Ending.MAIDS
        sentence = f"Hearts broken: {waves.broken}. Best combo: {waves.best_combo}."
        return view.Closing(ending, HALL, "Waves", sentence, waves.score or None)


class Demonstration(WaveRun):
    """A past room's solution: the keys of the bot's best run, pressed at their times."""

    def __init__(self, start: kit.Start, sound: bool, now: int) -> None:
        super().__init__(start, sound, now)
        self._keys: list[tuple[int, str]] = start.setup["solution"][::-1]
        self.done = False

    def handle(self, event: kit.Event) -> list[Request]:
        if isinstance(event, kit.Key):
            self.done = event.name.lower() in (*LEAVE, "enter")
            return []
        if isinstance(event, kit.Resumed):
            self._count_down(event.at)
        while self._keys and self._origin + self._keys[-1][0] <= event.at:
            at, key = self._keys.pop()
            self._catch_up(self._origin + at)
            self._act(key)
        self._catch_up(event.at)
        return [] if self.finished else self._alarm(spent=True)

    def draw(self, cells: int) -> kit.Page:
        return kit.Page(super().draw(cells).rows, "[Q] Back", "The computer's run")

    def _next_due(self) -> int:
        return min([super()._next_due(), *(self._origin + at for at, _ in self._keys[-1:])])
