"""What both hunts share: the cursor, quitting, the clock, and the keys after the end."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from door import kit
from games.hurkle import meadow
from games.hurkle.rules import MIDDLE, Place, on_grid

Requests = Sequence[kit.Request]

_STEPS = {
    "up": (0, -1), "8": (0, -1), "down": (0, 1), "2": (0, 1),
    "left": (-1, 0), "4": (-1, 0), "right": (1, 0), "6": (1, 0),
}  # fmt: skip
_QUIT_KEYS = ("q", "esc")
BEEP = kit.Sound()
FOUND_TUNE = kit.Sound("T200 O4 L16 E G E G O5 C4")


class Seeking(ABC):
    hall: str  # the one that `S` opens

    def __init__(self, start: kit.Start) -> None:
        self.mode = start.mode
        self.allotted = start.mode in ("", "variant")
        self.again_offer = start.again_offer()
        self.cursor: Place = MIDDLE
        self.started_at: int | None = None
        self.elapsed = 0
        self.quitting = False
        self.reply: Sequence[str] = ()  # to the last command

    @property
    @abstractmethod
    def over(self) -> bool: ...

    @abstractmethod
    def guess(self, at: int) -> Requests:
        """At the cursor."""

    @abstractmethod
    def obey(self, command: kit.Command) -> Requests: ...

    @abstractmethod
    def give_up(self) -> Requests: ...

    def press_other(self, key: str, at: int) -> Requests:
        return ()

    def handle(self, event: kit.Event) -> Requests:
        match event:
            case kit.Key(at, name):
                return self.press(name.lower(), at)
            case kit.Command():
                return self.obey(event)
            case kit.Click() if not (self.over or self.quitting):
                return self._click(event)
        return ()

    def press(self, key: str, at: int) -> Requests:
        if self.over:
            return self._press_after(key)
        if self.quitting:
            self.quitting = key not in ("y", "n", *_QUIT_KEYS)
            return self.give_up() if key == "y" else ()
        if key in _STEPS:
            across, down = _STEPS[key]
            place = self.cursor[0] + across, self.cursor[1] + down
            if not on_grid(place):
                return [BEEP]
            self.cursor = place
            return ()
        if key in ("enter", " "):
            return self.guess(at)
        if key not in _QUIT_KEYS:
            return self.press_other(key, at)
        if self.started_at is None or self.mode == "practice":
            return [kit.Exit()]
        self.quitting = True
        return ()

    def clock_in(self, at: int) -> list[kit.Request]:
        """The first guess starts the clock and spends the game."""
        if self.started_at is None:
            self.started_at = at
            return [kit.Begin()]
        self.elapsed = at - self.started_at
        return []

    def next_step(self, yes_or_no: str = "  [Y] [N]") -> str:
        if self.again_offer:
            return self.again_offer + yes_or_no
        return "That was your last game today." if self.allotted else ""

    def keys_after(self) -> str:
        if not self.allotted:
            return "[Q] Go on"
        return "[Y] Play again  " * bool(self.again_offer) + "[S] Scores  [Q] Back"

    def _click(self, click: kit.Click) -> Requests:
        place, before = meadow.place_at(click), self.cursor
        if not on_grid(place):
            return ()
        self.cursor = place
        if click.right:
            return self.press_other("m", click.at)
        # A narrow square is smaller than a fingertip, so the first tap only aims.
        return () if click.narrow and place != before else self.guess(click.at)

    def _press_after(self, key: str) -> Requests:
        if key == "s" and self.allotted:
            return [kit.ShowHall(self.hall)]
        if key == "y" and self.again_offer:
            return [kit.Again()]
        return [kit.Exit()] if key in ("n", *_QUIT_KEYS) else ()
