"""What the lobby and a game's page say about shared tables."""

from door import kit
from door.kit import Row, ink
from door.store.plays.tables import Listing


def row(tables: list[Listing]) -> Row:
    lead = kit.marked("[T] Tables: ", kit.WHITE)
    if any(table.due for table in tables):
        return lead + ink("your turn!", kit.YELLOW)
    if joinable := sum(not table.seated for table in tables):
        return lead + ink(f"{joinable} to join", kit.LIGHT_GREEN)
    return lead + ink(f"{len(tables)} of yours" if tables else "none open")


def sentence(tables: list[Listing]) -> str:
    return kit.plain(row(tables)).removeprefix("[T] ").rstrip("!") + "."
