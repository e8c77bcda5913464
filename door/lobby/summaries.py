"""What both the lobby and a game's page say of the daily, tables and challenges."""

from collections.abc import Sequence

from door import kit, ui
from door.kit import Game, Row, counted, ink
from door.lobby.ornaments import MEDALS
from door.store.plays.daily import Daily
from door.store.plays.tables import Listing


def daily_result(status: Daily) -> Row:
    """How the player did in today's daily. It is empty if they have yet to try."""
    if status.own:
        return ink("Today: ") + ink(f"#{status.own.rank} with {status.own.shown}", kit.LIGHT_GREEN)
    return ink("Today's try is spent.") if status.tried else b""


def daily_sentence(game: Game, status: Daily) -> str:
    assert game.daily
    if status.own:
        state = f"you are number {status.own.rank} today, with {status.own.shown}."
    else:
        state = "today's try is spent." if status.tried else "one try, the same for all."
    if status.streak:
        state += f" Your streak is {counted(status.streak, 'day')}."
    return f"{game.daily.title}: {state}"


def streak_text(days: int) -> ui.Block:
    return ui.Text(ink("Your streak: ") + ink(counted(days, "day"), kit.WHITE), said="")


class Podium(ui.Block, frozen=True):
    """Yesterday's. A place is its rank, which a house rival has not, a name and a result."""

    places: Sequence[tuple[int | None, str, str]]

    def draw(self, area: ui.Area) -> ui.Drawing:
        rows = [ink("Yesterday's podium", kit.CYAN)]
        for rank, name, result in self.places:
            lead = ink(f"{rank} ", MEDALS[rank]) if rank else kit.blank(2)
            shown, colour = ink(f" {result}"), kit.WHITE if rank else kit.GREY
            who = ui.shortened(ink(name, colour), area.cells - 2 - kit.width(shown))
            rows.append(kit.spread(lead + who, shown, area.cells))
        for rank in range(len(self.places) + 1, len(MEDALS) + 1):
            dots = ink(" ·" * ((area.cells - 1) // 2), kit.DARK_GREY)
            rows.append(ink(str(rank), MEDALS[rank]) + dots)
        return ui.Drawing([b"", *rows] if len(rows) < area.height else rows[: area.height])

    @property
    def stretches(self) -> bool:
        return True


def tables_note(tables: list[Listing]) -> Row:
    """A few words on the tables that are still being played, or none if there are none."""
    playing = [table for table in tables if not table.status.over]
    if any(table.due for table in playing):
        return ink("your turn!", kit.YELLOW)
    if joinable := sum(not table.seated for table in playing):
        return ink(f"{joinable} to join", kit.LIGHT_GREEN)
    return ink(f"{len(playing)} of yours") if playing else b""


def tables_sentence(tables: list[Listing]) -> str:
    note = kit.plain(tables_note(tables)).rstrip("!")
    return f"Tables: {note}." if note else ""


def challenges_note(waiting: int) -> Row:
    return ink(f"{waiting} waiting", kit.YELLOW) if waiting else b""


def challenges_sentence(waiting: int | None) -> str:
    return f"Challenges: {waiting} waiting." if waiting else ""
