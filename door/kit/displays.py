"""The optional views of a play: one in 40 columns, and one in plain text that can be read aloud."""

from collections.abc import Sequence
from typing import Literal, Protocol

from msgspec import Struct

from door.kit.screen import Page

Display = Literal["wide", "narrow", "plain"]


class Narration(Struct, frozen=True):
    """A play in whole sentences, with no layout. The door wraps them and makes them ASCII."""

    reply: Sequence[str] = ()  # what the last `Command` did or asked for; said once, after it
    status: Sequence[str] = ()  # how things stand; a line is said when it is new, or on request
    prompt: str = ""  # what to type now, as in "Guess 2 of 4"
    commands: Sequence[str] = ()  # a line for each that works now; said for `?` and `help`


class NarrowPlay(Protocol):
    """A play of a game whose `displays` has "narrow"."""

    def draw_narrow(self) -> Page:
        """The same state as `draw`, in rows of up to NARROW cells."""


class PlainPlay(Protocol):
    """A play of a game whose `displays` has "plain". It gets `Command` events in place of keys."""

    def narrate(self) -> Narration: ...
