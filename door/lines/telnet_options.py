"""Which telnet options are on, by RFC 1143: a change is acknowledged, and nothing else is.

We ask only for options to be on, and only once, so the RFC's other states cannot arise.
"""

from collections.abc import Sequence


class OneSide:
    """The options of one end of the line. `on` and `off` are the commands that we say of them."""

    __slots__ = ("_awaited", "_enabled", "_off", "_on", "_wanted")

    def __init__(self, wanted: Sequence[bytes], on: bytes, off: bytes) -> None:
        self._wanted, self._on, self._off = wanted, on, off
        # A bit for each option, as every caller on the server has two of these.
        self._awaited = sum(map(_bit, wanted))
        self._enabled = 0

    def requests(self) -> list[bytes]:
        return [self._on + option for option in self._wanted]

    def is_on(self, option: bytes) -> bool:
        return bool(self._enabled & _bit(option))

    def hear(self, option: bytes, on: bool) -> bytes:
        """The other end wants it so. Gives our reply, if one is due."""
        if on and option not in self._wanted:
            return self._off + option
        bit = _bit(option)
        answers_us, changes = self._awaited & bit, on != self.is_on(option)
        self._awaited &= ~bit
        self._enabled ^= bit * changes
        return (self._on if on else self._off) + option if changes and not answers_us else b""


def _bit(option: bytes) -> int:
    return 1 << option[0]
