"""The wall of past champions, and the table of board against board."""

from itertools import groupby

from door import kit, ui
from door.calls.call import Call
from door.catalog import with_descent
from door.kit import Game, counted, ink
from door.lobby.long_lists import Part, run_in_parts
from door.lobby.ornaments import medal, share_bar
from door.store.db.transaction import Transaction
from door.store.halls import halls, seasons
from door.store.halls.champions import Champion, of_seasons
from door.store.halls.seasons import Season

_SEASONS = 2  # on one screen
_NOBODY_YET = "The first champions go up on this wall when the season ends."
_NOBODY_THEN = "These seasons had no champions."
_BAR_CELLS = 26
_CHAMPION_COLUMNS = (
    ui.Column(cells=19),
    ui.Column(colour=kit.YELLOW, grows=True, if_tight="fold"),
    ui.Column(right=True, if_tight="fold"),
)
_LEAGUE_COLUMNS = (
    ui.Column(right=True),
    ui.Column("Board", kit.WHITE, cells=15),
    ui.Column("Points", kit.WHITE, cells=7, right=True),
    ui.Column(colour=kit.LIGHT_RED, if_tight="fold"),
    ui.Column("Firsts", cells=7, right=True),
    ui.Column("Players", cells=8, right=True),
)


def _past_champions(tx: Transaction, part: Part) -> tuple[list[Season], list[Champion]]:
    past = seasons.finished(tx, part.to_read, part.skipped)
    return past, of_seasons(tx, list(part.shown(past)))


async def champions(call: Call) -> None:
    games = with_descent(call.host.games)

    async def look(part: Part) -> ui.Screen:
        past, found = await call.read(_past_champions, part)
        blocks: list[ui.Block] = []
        for season, winners in groupby(found, lambda each: each.season):
            entries = [_champion(games[each.game], each.entry) for each in winners]
            blocks += [ui.Heading(season.name), ui.Table(_CHAMPION_COLUMNS, entries)]
        actions = part.actions(past)
        empty = [ui.Gap(), ui.Text(_NOBODY_THEN if actions else _NOBODY_YET)]
        return ui.Screen("Champions", blocks or empty, actions, banner="Champions")

    await run_in_parts(call, _SEASONS, look)


def _champion(game: Game, entry: halls.Entry) -> ui.Entry:
    title = ink("♦ ", kit.YELLOW) + ink(game.title, game.palette.accent)
    said = f"{game.title}: {entry.full_name}, with {entry.shown}."
    return ui.Entry([title, entry.full_name, entry.shown], said)


async def league(call: Call) -> None:
    scores = await call.read(halls.league)
    entries = [_board(rank, score, scores[0].points) for rank, score in enumerate(scores, 1)]
    blocks = [
        ui.Said(["Board against board, this season."]),
        ui.Table(_LEAGUE_COLUMNS, entries, empty="Nobody is in a hall yet this season."),
        ui.Gap(),
        ui.Text(halls.LEAGUE_RULE),
    ]
    await ui.run(call, ui.Screen("League", blocks, banner="League"))


def _board(rank: int, score: halls.BoardScore, most_points: int) -> ui.Entry:
    cells: list[ui.Words] = [
        medal(rank),
        score.name,
        f"{score.points:,}",
        share_bar(score.points, most_points, _BAR_CELLS),
        str(score.firsts),
        str(score.players),
    ]
    said = (
        f"{rank}. {score.name}: {counted(score.points, 'point')},"
        f" {counted(score.firsts, 'first place')}, {counted(score.players, 'player')}."
    )
    return ui.Entry(cells, said)
