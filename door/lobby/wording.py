"""Times and news, as the lobby words them."""

from datetime import datetime

from door import kit
from door.base.clock import DAY, HOUR, MINUTE
from door.kit import Row, ink


def ago(now: int, then: int) -> str:
    """How long ago something was, short enough for a column, as in "3h"."""
    for length, unit in ((DAY, "d"), (HOUR, "h"), (MINUTE, "m")):
        if now - then >= length:
            return f"{(now - then) // length}{unit}"
    return "now"


def day_and_time(when: datetime) -> str:
    return f"{when.day} {when:%b %H:%M}"


def news_row(name: str, text: str) -> Row:
    """An item of news, in which the name stands out."""
    return ink(f"{name} ", kit.WHITE) + ink(text) if name else ink(text)
