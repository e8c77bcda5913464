"""The wall of past champions, and the table of board against board."""

from door import kit
from door.calls.call import Call
from door.catalog import with_descent
from door.kit import Game, Row, ink
from door.lobby.lists import Item, leaf_through, paragraph, subheading
from door.lobby.ornaments import medal
from door.lobby.prompts import cell, counted
from door.store.db.transaction import Transaction
from door.store.halls import halls, seasons
from door.store.halls.champions import Champion, of_seasons
from door.terminal.frame import PALETTE

_SEASONS = 60


def _wall(tx: Transaction) -> list[Champion]:
    return of_seasons(tx, seasons.finished(tx, _SEASONS))


async def champions(call: Call) -> None:
    items, season = [], None
    for champion in await call.read(_wall):
        if champion.season != season:
            season = champion.season
            items.append(subheading(season.name, PALETTE))
        items.append(_champion(with_descent(call.host.games)[champion.game], champion.entry))
    empty = paragraph("The first champions go up on this wall when the season ends.")
    await leaf_through(call, "Champions", items or [paragraph(""), empty])


def _champion(game: Game, entry: halls.Entry) -> Item:
    title = ink("♦ ", kit.YELLOW) + cell(game.title, 18, game.palette.accent)
    name, shown = ink(entry.full_name, kit.YELLOW), ink(f" {entry.shown}")
    return Item(
        f"{game.title}: {entry.full_name}, with {entry.shown}.",
        [kit.spread(ink("  ") + title + name, shown, 75)],
        [ink(" ") + title, kit.spread(ink("   ") + name, shown, kit.NARROW - 1)],
    )


async def league(call: Call) -> None:
    table = await call.read(halls.league)
    wide = ink(f"   {'':4}{'Board':<16}{'Points':>7}{'':29}{'Firsts':>7}{'Players':>9}", kit.CYAN)
    items = [Item("Board against board, this season.", [wide], [])]
    for rank, score in enumerate(table, 1):
        share = score.points / table[0].points
        points, firsts = ink(f"{score.points:>7,}", kit.WHITE), ink(f"{score.firsts:>7}")
        wide = ink(" ") + medal(rank) + cell(score.name, 16, kit.WHITE) + points + ink("  ")
        wide += _bar(share, 26) + firsts + ink(f"{score.players:>9}")
        name = medal(rank) + ink(score.name, kit.WHITE)
        total = counted(score.points, "point")
        detail = f"{counted(score.firsts, 'first place')}, {counted(score.players, 'player')}"
        narrow = [
            kit.spread(name, ink(total, kit.WHITE), kit.NARROW - 1),
            kit.blank(6) + _bar(share, 32),
            kit.blank(6) + ink(detail),
        ]
        items.append(Item(f"{rank}. {score.name}: {total}, {detail}.", [wide], narrow))
    if not table:
        items = [paragraph(""), paragraph("Nobody is in a hall yet this season.", kit.WHITE)]
    await leaf_through(call, "League", [*items, paragraph(""), paragraph(halls.LEAGUE_RULE)])


def _bar(share: float, cells: int) -> Row:
    return cell("▬" * max(1, int(cells * share)), cells + 1, kit.LIGHT_RED)
