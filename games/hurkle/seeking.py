"""What the three games share: the cursor, notes, quitting, the clock and the last keys."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from msgspec import Struct

from door import kit
from games.hurkle.rules import MIDDLE, Place, on_grid, place_at

Requests = Sequence[kit.Request]

_STEPS = {
    "up": (0, -1), "8": (0, -1), "down": (0, 1), "2": (0, 1),
    "left": (-1, 0), "4": (-1, 0), "right": (1, 0), "6": (1, 0),
}  # fmt: skip
_QUIT_KEYS = ("q", "esc")
BEEP = kit.Sound()
FOUND_TUNE = kit.Sound("T200 O4 L16 E G E G O5 C4")
WIN_TUNE = kit.Sound("T200 O4 L16 C E G E G O5 C O4 G O5 C E4")
NOTE_KEYS = ("m", "5", "centre")
YES_OR_NO = "  [Y] [N]"


class Notes(Struct):
    """The squares that the player has marked."""

    maybe: int = 0
    ruled_out: int = 0

    def step(self, square: int) -> None:
        """Change a square's note: from none to maybe, then to ruled out, and then back to none."""
        if square & self.maybe:
            self.maybe ^= square
            self.ruled_out |= square
        elif square & self.ruled_out:
            self.ruled_out ^= square
        else:
            self.maybe |= square


class Seeking(ABC):
    """The state that the three games share.

    Each says what a guess does, and when it is over.
    """

    hall: str  # the key of the hall that `S` opens after the game

    def __init__(self, start: kit.Start) -> None:
        self.mode, self.secret = start.mode, start.secret
        self.setup = start.setup
        self.allotted = start.mode in ("", "variant")  # it is one of the caller's games for the day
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
        """Guess the square under the cursor."""

    @abstractmethod
    def give_up(self) -> Requests: ...

    def press_other(self, key: str, at: int) -> Requests:
        """Act on a key that only one of the games has."""
        return ()

    def handle(self, event: kit.Event) -> Requests:
        match event:
            case kit.Key(at, name):
                return self.press(name.lower(), at)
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

    def next_step(self, yes_or_no: str = YES_OR_NO) -> str:
        if self.again_offer:
            return self.again_offer + yes_or_no
        return "That was your last game today." if self.allotted else ""

    def keys_after(self) -> str:
        if not self.allotted:
            return "[Enter] Go on"
        again = "[Y] Play again  " if self.again_offer else ""
        return f"{again}[S] Scores  [Q] Back"

    def _click(self, click: kit.Click) -> Requests:
        place, before = place_at(click), self.cursor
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
        return [kit.Exit()] if key in ("enter", "n", *_QUIT_KEYS) else ()
