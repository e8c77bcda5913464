"""The title once a caller is known, with what has changed since their last call."""

from door import kit
from door.calls.call import Call
from door.kit import Page, Row, ink
from door.lobby.prompts import news_rows
from door.lobby.title import billing, title_page
from door.store.players import news
from door.store.players.calls import Arrival

_LINES = 5


async def welcome(call: Call, arrival: Arrival) -> str:
    """Gives the key that dismissed it, so that a caller who knows the menu need not wait."""
    back = "Welcome back, " if arrival.player.last_call_at else "Welcome, "
    greeting = ink(back, kit.YELLOW) + ink(call.player.name, kit.WHITE) + ink("!", kit.YELLOW)
    lines = _news(arrival) or [b"", billing(call.host.open_games(), numbered=True)]
    key = ""
    for first in range(0, len(lines), _LINES):
        more = first + _LINES < len(lines)
        foot = [kit.centre(greeting), b"", *lines[first : first + _LINES], *[b""] * _LINES]
        keys = "[Enter] More news" if more else "[Enter] Go on"
        key = await _any_key(call, title_page(call.host.settings, foot[: _LINES + 2], keys))
    if arrival.news:
        call.host.database.post(news.clear_notices, call.player.id, arrival.at)
    return key


def has_news(arrival: Arrival) -> bool:
    return bool(arrival.news or arrival.tables_due)


def _news(arrival: Arrival) -> list[Row]:
    items = [(item.name, item.text) for item in arrival.news]
    if due := arrival.tables_due:
        items.insert(0, ("It is your turn", "at a table." if due == 1 else f"at {due} tables."))
    rows = []
    for name, text in items:
        first, *rest = news_rows(name, text, kit.WIDTH - 8)
        rows += [ink("   ► ", kit.LIGHT_RED) + first, *(kit.blank(5) + line for line in rest)]
    return rows


async def _any_key(call: Call, page: Page) -> str:
    while True:
        call.show(page)
        if key := await call.key():
            return key
