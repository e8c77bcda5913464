"""One hunt, from the empty meadow to the offer of another."""

from collections.abc import Sequence

from door import kit
from games.hurkle import view
from games.hurkle.rules import COMPASS, GUESSES, SIDE, Hunt, hide, on_grid

_STEPS = {
    "up": (0, -1), "8": (0, -1), "down": (0, 1), "2": (0, 1),
    "left": (-1, 0), "4": (-1, 0), "right": (1, 0), "6": (1, 0),
}  # fmt: skip
_QUIT_KEYS = ("q", "esc")
_BEEP = kit.Sound()
_FOUND_TUNE = kit.Sound("T200 O4 L16 E G E G O5 C4")


class Hurkle:
    def __init__(self, start: kit.Start) -> None:
        self.hunt = Hunt(hide(start.seed))
        self.streak: int = start.progress.get("streak", 0)
        self.another = start.games_left != 1
        self.cursor = (SIDE // 2 + 1, SIDE // 2 + 1)
        self.started_at = self.elapsed = 0
        self.quitting = False
        self.rows = view.scene(self.hunt, self.streak)

    def handle(self, event: kit.Event) -> Sequence[kit.Request]:
        match event:
            case kit.Key(_, name) if self.hunt.over:
                return self._press_after(name.lower())
            case kit.Key(_, name) if self.quitting:
                self.quitting = name.lower() not in ("n", *_QUIT_KEYS)
                return [kit.Exit()] if name.lower() == "y" else ()
            case kit.Key(at, name):
                return self._press(name.lower(), at)
            case kit.Click(at, x, y, False) if not (self.hunt.over or self.quitting):
                if on_grid(place := view.place_at(x, y)):
                    self.cursor = place
                    return self._guess(at)
        return ()

    def draw(self) -> kit.Page:
        hunt = self.hunt
        if hunt.over:
            offer = "Another game?  [Y] [N]" if self.another else "That was your last game today."
            keys = "[Y] Play again  " * self.another + "[S] Scores  [Q] Back"
            return kit.Page([*self.rows, *view.ending(hunt, self.elapsed, offer)], keys)
        keys = "[Arrows] Move  [Enter] Guess  [Q] Quit"
        if self.quitting:
            message = "Quit? This game is spent, and it ends a streak.  [Y] [N]"
            keys = "[Y] Yes  [N] No"
        elif hunt.guesses:
            left = GUESSES - len(hunt.guesses)
            message = f"Go {COMPASS[hunt.hint(hunt.guesses[-1])].upper()}. "
            message += f"{left} guesses left." if left > 1 else "Last guess!"
        else:
            message = f"The Hurkle is hiding in the grass. You have {GUESSES} guesses."
        rows = [*view.with_cursor(self.rows, self.cursor), *view.prompt(self.cursor, message)]
        return kit.Page(rows, keys, mouse=True)

    def _press(self, key: str, at: int) -> Sequence[kit.Request]:
        if key in _STEPS:
            across, down = _STEPS[key]
            place = self.cursor[0] + across, self.cursor[1] + down
            if not on_grid(place):
                return [_BEEP]
            self.cursor = place
        elif key in ("enter", " "):
            return self._guess(at)
        elif key in _QUIT_KEYS:
            if not self.hunt.guesses:
                return [kit.Exit()]
            self.quitting = True
        return ()

    def _press_after(self, key: str) -> Sequence[kit.Request]:
        if key == "s":
            return [kit.ShowHall("total")]
        if key == "y" and self.another:
            return [kit.Again()]
        return [kit.Exit()] if key in ("n", *_QUIT_KEYS) else ()

    def _guess(self, at: int) -> Sequence[kit.Request]:
        hunt = self.hunt
        if self.cursor in hunt.guesses:
            return [_BEEP]
        requests: list[kit.Request] = []
        if not hunt.guesses:
            self.started_at = at
            requests.append(kit.Begin())
        hunt.guesses.append(self.cursor)
        self.elapsed = at - self.started_at
        if hunt.found:
            self.streak += 1
            figures = {"score": hunt.score, "time": self.elapsed}
            result = kit.Result(figures, "found the beast", won=True)
            requests += [kit.Record(result), _save(self.streak), _FOUND_TUNE]
        elif hunt.over:
            self.streak = 0
            requests.append(kit.Record(kit.Result({"score": 0}, "missed")))
        elif self.streak and len(hunt.guesses) == 1:
            # Stored as broken until the find, so it agrees with the hall however the play ends.
            requests.append(_save(0))
        self.rows = view.scene(hunt, self.streak)
        return requests


def _save(streak: int) -> kit.Save:
    return kit.Save({"version": 1, "streak": streak})
