"""Tells a caller whose terminal falls short what is needed, and lets them go on anyway."""

from door.calls.console import Console
from door.kit import WIDTH

_COLUMNS, _ROWS = 80, 24
_PLAIN_TERMINALS = ("dumb", "ascii", "petscii", "vt52")


def lacks_ansi(console: Console) -> bool:
    return console.line.terminal_name in _PLAIN_TERMINALS and console.probe.utf8 is None


async def goes_on_without_ansi(console: Console) -> bool:
    return await _goes_on(console, "Yours is set to plain text.", WIDTH)


async def goes_on_at_this_size(console: Console) -> bool:
    columns, rows = console.size or (_COLUMNS, _ROWS)
    if columns >= _COLUMNS and rows >= _ROWS:
        return True
    shortfall = f"Yours measures {columns} by {rows}: make it larger, or turn your phone sideways."
    return await _goes_on(console, shortfall, min(WIDTH, max(20, columns - 1)))


async def _goes_on(console: Console, shortfall: str, columns: int) -> bool:
    console.say(f"This door needs an ANSI screen of {_COLUMNS} by {_ROWS}. {shortfall}", columns)
    console.say("Go on anyway? (Y/N)", columns)
    while (key := (await console.key()).lower()) not in ("y", "enter", "n", "q", "esc"):
        pass
    return key in ("y", "enter")
