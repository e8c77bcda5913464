"""One burst of questions to a terminal, and what its replies mean."""

import re

from door.terminal.keys import Attributes, Position

# What are you? How far can the cursor go? How wide is one line-drawing character sent as UTF-8,
# with a CP437 picture after it? A board that converts CP437 may leave that a control code.
QUESTIONS = "\x1b[0c\x1b[255B\x1b[255C\x1b[6n\x1b[H\x1b[0;30m─\x10\x1b[6n\x1b[0m".encode()
POSITIONS = 2

_CTERM = b"=67;84;101;114;109"
_NAMES_WITH_MOUSE = re.compile("(?i)xterm|syncterm|screen|tmux|rxvt|putty|kitty|alacritty|ftelnet")


class Probe:
    """What is known so far. A silent terminal leaves it all unknown."""

    __slots__ = ("_positions", "attributes", "pictures", "size", "utf8")

    def __init__(self) -> None:
        self.utf8: bool | None = None
        self.pictures = True
        self.size: tuple[int, int] | None = None
        self.attributes = b""
        self._positions = 0

    def learn(self, reply: Position | Attributes) -> None:
        if isinstance(reply, Attributes):
            self.attributes = reply.text
            return
        self._positions += 1
        if self._positions % POSITIONS == 0:
            self.utf8, self.pictures = reply.column in (2, 3), reply.column != 4
        elif reply.row >= 10 and reply.column >= 10:  # some terminals answer 1;1 to everything
            self.size = (reply.column, reply.row)

    @property
    def plays_music(self) -> bool:
        return self.attributes.startswith(_CTERM)

    def has_mouse(self, terminal_name: str) -> bool:
        """Simple terminals print the request for a mouse as text, so ask only likely ones."""
        return bool(
            self.utf8 or self.attributes.startswith(b"=") or _NAMES_WITH_MOUSE.search(terminal_name)
        )
