"""The wall of past champions, and the table of board against board."""

from door import kit
from door.calls.call import Call
from door.kit import Page, Row, ink
from door.lobby.art import banner
from door.lobby.ornaments import medal, over_the_cellar
from door.lobby.prompts import BACK, cell, choose
from door.store.db.transaction import Transaction
from door.store.halls import halls, seasons
from door.terminal.frame import PALETTE

_SEASONS = 60
_ROWS = kit.HEIGHT - 5


def _wall(tx: Transaction) -> list[halls.Champion]:
    return halls.champions(tx, seasons.finished(tx, _SEASONS))


async def champions(call: Call) -> None:
    rows, season = [], None
    for champion in await call.read(_wall):
        if champion.season != season:
            season = champion.season
            rows.append(ink(" ") + kit.heading(season.name, PALETTE, kit.WIDTH - 2))
        game, entry = call.host.games[champion.game], champion.entry
        title = ink("  ♦ ", kit.YELLOW) + cell(game.title, 18, game.palette.accent)
        rows.append(kit.spread(title + ink(entry.full_name, kit.YELLOW), ink(entry.shown), 75))
    empty = "The first champions go up on this wall when the season ends."
    await _leaf_through(call, "Champions", rows or [b"", kit.centre(ink(empty))])


async def league(call: Call) -> None:
    table = await call.read(halls.league)
    rows = [ink(f"   {'':4}{'Board':<16}{'Points':>7}{'':29}{'Firsts':>7}{'Players':>9}", kit.CYAN)]
    for rank, score in enumerate(table, 1):
        bar = "▬" * max(1, 26 * score.points // table[0].points)
        rows.append(
            ink(" ")
            + medal(rank)
            + cell(score.name, 16, kit.WHITE)
            + ink(f"{score.points:>7,}  ", kit.WHITE)
            + cell(bar, 27, kit.LIGHT_RED)
            + ink(f"{score.firsts:>7}{score.players:>9}")
        )
    if not table:
        rows = [b"", ink("   Nobody is in a hall yet this season.", kit.WHITE)]
    await _leaf_through(call, "League", [*rows, b"", ink(f"   {halls.LEAGUE_RULE}")])


async def _leaf_through(call: Call, title: str, rows: list[Row]) -> None:
    for first in range(0, len(rows), _ROWS):
        keys = "[Enter] More  " * (first + _ROWS < len(rows)) + "[Q] Back"
        page = Page(
            over_the_cellar([*banner(title), b"", *rows[first : first + _ROWS]]), keys, title
        )
        if await choose(call, page, ("enter", " ", *BACK)) in BACK:
            return
