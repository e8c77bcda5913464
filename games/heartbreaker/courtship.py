"""The charged part of a game: the levels one after another, then an ending."""

from random import Random

from door import kit
from door.kit import Request
from games.heartbreaker import tunes, view
from games.heartbreaker.field import FieldView
from games.heartbreaker.rules import Ending, Level, hall_score

COUNTDOWN = 3000  # milliseconds: long enough to draw the field at 9,600 bit/s
LINGER = 1500  # the finished field stays this long, and swallows the keys still on their way

JUMP = {"f1", "up", "1", "i"}
SHOOT = {"f2", " ", "down", "2", "k"}
LEFT = {"f3", "left", "3", "j"}
RIGHT = {"f4", "right", "4", "l"}
LEAVE = {"q", "esc"}
_OUTCOMES = {
    Ending.FAME: "cleared level {}",
    Ending.MAIDS: "out of time on level {}",
    Ending.WEDDING: "wed on level {}",
}


class Courtship:
    """Every event first brings the world up to its time stamp."""

    def __init__(self, start: kit.Start, name: str, number: int, sound: bool, now: int) -> None:
        self._name, self._first_level, self._sound = name, number, sound
        self._again = start.games_left is None or start.games_left > 1
        self._now = now
        self._random = Random(start.seed)
        self._earlier_hearts = 0
        self.level = Level(number, self._random, now + COUNTDOWN)
        self._view = FieldView(self.level)
        self._wake = now + 1000
        self._escaping = self._recorded = False
        self._ending_page: kit.Page | None = None

    @property
    def score(self) -> int:
        return self._earlier_hearts + self.level.broken

    def opening(self) -> list[Request]:
        return [*self._tune(tunes.READY), kit.Wake(self._wake)]

    def handle(self, event: kit.Event) -> list[Request]:
        key = event.name.lower() if isinstance(event, kit.Key) else ""
        if self._ending_page:
            return self._after_ending(key)
        self._now = event.at
        before = self.level.number, self.level.resistance, self.level.over
        self._catch_up()
        self._act(key)
        level = self.level
        if level.ending:
            return self._end(level.ending, key, isinstance(event, kit.Tick))
        if isinstance(event, kit.Left) or self._gives_up(key):
            return self._quit()
        requests: list[Request] = []
        if before != (level.number, level.resistance, level.over):
            arrived = tunes.HIT if level.number == before[0] else tunes.READY
            requests += self._tune(tunes.CLEARED if level.over else arrived)
        return requests + self._alarm(isinstance(event, kit.Tick))

    def draw(self) -> kit.Page:
        if self._ending_page:
            return self._ending_page
        level, banner = self.level, b""
        keys = view.LEAVING_KEYS if self._escaping else view.FIELD_KEYS
        if level.over:
            banner = view.outcome_banner(level)
        elif self._now < level.starts:
            banner = view.ready_banner(level.number, -((self._now - level.starts) // 1000))
        return kit.Page(self._view.rows(self.score, banner), "[Q] Back" if level.ending else keys)

    def _catch_up(self) -> None:
        level = self.level
        if level.over and not level.ending and self._now >= level.now + LINGER:
            self._earlier_hearts = self.score
            starts = level.now + LINGER + COUNTDOWN
            self.level = Level(level.number + 1, self._random, starts, level.resistance)
            self._view = FieldView(self.level)
        self.level.advance(self._now)

    def _act(self, key: str) -> None:
        level = self.level
        if level.over or self._now < level.starts:
            return
        if key in SHOOT:
            level.shoot()
        elif key in LEFT:
            level.walk(-1)
        elif key in RIGHT:
            level.walk(1)
        elif key in JUMP:
            level.jump()

    def _gives_up(self, key: str) -> bool:
        # An arrow key that the line splits in two looks like Esc, so one Esc must not end a game.
        confirmed = self._escaping and key == "esc"
        if key:
            self._escaping = key == "esc"
        return confirmed or key == "q"

    def _alarm(self, spent: bool) -> list[Request]:
        """Ask for the next tick, unless the one that is pending will do."""
        level = self.level
        if level.over:
            due = level.now + LINGER
        elif self._now < level.starts:
            due = self._now + (level.starts - self._now - 1) % 1000 + 1
        else:
            due = level.due
        if due == self._wake and not spent:
            return []
        self._wake = due
        return [kit.Wake(due)]

    def _tune(self, tune: str) -> list[Request]:
        return [kit.Sound(tune)] if self._sound else []

    def _record(self, outcome: str, **figures: int) -> kit.Record:
        figures |= {"hearts": self.score, "level": self.level.number}
        won = self.level.ending is Ending.FAME
        return kit.Record(kit.Result(figures, outcome.format(self.level.number), self._name, won))

    def _quit(self) -> list[Request]:
        return [self._record("gave up on level {}"), kit.Exit()]

    def _end(self, ending: Ending, key: str, ticked: bool) -> list[Request]:
        level, requests = self.level, list[Request]()
        points = hall_score(level, self._first_level)
        if not self._recorded:
            self._recorded = True
            requests.append(self._record(_OUTCOMES[ending], **{ending.value: points}))
            requests += self._tune(tunes.ENDINGS[ending])
        if key == "q":
            return [*requests, kit.Exit()]
        if self._now < level.now + LINGER:
            return requests + self._alarm(ticked)
        self._ending_page = view.ending_page(
            ending, level, self.score, points, self._name, self._again
        )
        return requests

    def _after_ending(self, key: str) -> list[Request]:
        if key in ("enter", "s") and self.level.ending:
            return [kit.ShowHall(self.level.ending.value)]
        if key == "p" and self._again:
            return [kit.Again()]
        return [kit.Exit()] if key in LEAVE else []
