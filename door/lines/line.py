"""What every way in looks like to the rest of the door."""

from abc import ABC, abstractmethod
from typing import Protocol

from door.base.errors import TrapdoorError


class LineError(TrapdoorError):
    """A line could not be opened. The message is one line, for the sysop."""


class Receiver(Protocol):
    """Whoever listens on a line. Called on the event loop, straight from the transport."""

    def received(self, data: bytes) -> None:
        """The caller sent these bytes, with the line's own protocol taken out."""

    def drained(self) -> None:
        """The line was backed up and no longer is."""

    def hung_up(self) -> None:
        """The caller is gone. Called once."""


class Line(ABC):
    way = ""  # "telnet", "door", "local", "rlogin", "ssh" or "web"
    address = ""
    terminal_name = ""  # lower case; empty if unknown
    size: tuple[int, int] | None = None  # columns and rows, where the line measures them
    utf8: bool | None = None  # set where the line itself settles the character set
    backed_up = False  # output is waiting for the caller, so screens should be skipped

    @abstractmethod
    def attach(self, receiver: Receiver) -> None:
        """Start delivering, beginning with whatever arrived before now, a hang-up included."""

    @abstractmethod
    def write(self, data: bytes) -> None:
        """Send without waiting. Does nothing once the caller is gone."""

    @abstractmethod
    async def close(self) -> None:
        """Give the last output up to a second to leave, then let the line go.

        The receiver hears nothing more, not even a hang-up. Closing twice is harmless.
        """
