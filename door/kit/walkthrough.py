"""A solution that the caller reads one step at a time."""

from typing import Self

_FORWARD = ("enter", " ", "right", "down", "n", "", "next")
_BACK = ("left", "up", "backspace", "b", "back")
_TO_THE_START = ("home", "first")
_TO_THE_END = ("end", "last")


class Walkthrough:
    """Which of a solution's steps is showing. The game draws and explains that step."""

    KEYS = "[Enter] Next  [B] Back  [Q] Done"
    COMMANDS = (
        "Next, or an empty line, gives the next step.",
        "Back gives the step before.",
        "First and last go to either end.",
        "Quit leaves the solution.",
    )

    def __init__(self, steps: int) -> None:
        self.steps = steps
        self.step = 0
        self.closed = False  # the caller has quit, or gone on from the last step

    @property
    def label(self) -> str:
        return f"Step {self.step + 1} of {self.steps}"

    def press(self, key: str) -> None:
        """Apply a key's name, or a line typed in the plain display."""
        key, last = key.lower(), self.steps - 1
        if key in ("q", "quit", "done") or (key in ("enter", "") and self.step == last):
            self.closed = True
        elif key in _FORWARD:
            self.step = min(self.step + 1, last)
        elif key in _BACK:
            self.step = max(self.step - 1, 0)
        elif key in _TO_THE_START:
            self.step = 0
        elif key in _TO_THE_END:
            self.step = last

    def after(self, key: str) -> Self | None:
        """Press a key, and return this walkthrough, or None if the key has closed it."""
        self.press(key)
        return None if self.closed else self
