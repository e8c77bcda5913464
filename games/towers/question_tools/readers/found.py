"""What every reader gives."""

from collections.abc import Sequence

from msgspec import Struct


class Found(Struct, frozen=True):
    """One entry of a file, as yet unchecked."""

    place: int  # its first line, or its number in a file that has no lines
    text: str
    answers: Sequence[str] = ()
    category: str = ""
    had_choices: bool = False
    fault: str = ""  # why the reader could make no sense of it
    difficulty: str = ""  # as the file words it
    other_scale: bool = False  # the file's difficulties go beyond 1 to 3, so its 3 is not hard
    restriction: str = ""  # an access string that says who may be asked it


class Unreadable(Exception):
    """The file as a whole cannot be read. The message gives the cause."""
