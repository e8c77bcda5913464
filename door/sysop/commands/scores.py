"""`trapdoor scores`."""

from collections.abc import Collection
from typing import Any

import click
from msgspec.structs import replace

from door.base.errors import Refused
from door.base.names import with_board
from door.base.progress import part_of
from door.catalog import find_game, with_descent
from door.kit import Game, progress_bar
from door.store.halls.halls import Entry
from door.store.halls.rebuilding import rebuild_game
from door.store.halls.scoreboard import GameScores, Scoreboard, read_scoreboard
from door.store.plays.daily import Streak
from door.sysop.installation import installation
from door.sysop.printing import json_option, print_columns, print_json
from door.web.document import document


@click.command()
@click.argument("name", required=False)
@click.option("--rebuild", is_flag=True, help="Work the halls out afresh from the plays first.")
@click.option("--all-boards", is_flag=True, help="Print your InterBBS league's halls instead.")
@json_option
def scores(name: str | None, rebuild: bool, all_boards: bool, as_json: bool) -> None:
    """Print the halls of every game, or of one."""
    wanted = find_game(with_descent(installation().games), name) if name else None
    if rebuild:
        _rebuild([wanted] if wanted else with_descent(installation().games).values())
    if all_boards:
        _print_all_boards(wanted, as_json)
        return
    board = installation().store.read(read_scoreboard)
    games = [each for each in board.games if each.game is wanted or (not wanted and each.enabled)]
    if as_json:
        print_json(document(board, games, installation().settings))
        return
    for each in games:
        _print_game(board, each)
    if not wanted:
        league = [(row.name, row.points) for row in board.league]
        _print_table("League table", [(rank, *row) for rank, row in enumerate(league, 1)])


def _print_all_boards(wanted: Game | None, as_json: bool) -> None:
    from door.interbbs.document import document
    from door.interbbs.store.halls import read_wider_scores

    every = installation().store.read(read_wider_scores)
    wider = replace(every, games=[each for each in every.games if wanted in (None, each[0])])
    if as_json:
        print_json(document(wider, installation().settings))
        return
    for game, listings in wider.games:
        if not any(listing.places for listing in listings):
            click.echo(f"{game.title}: no scores yet\n")
        for listing in listings:
            rows = [(place.rank, place.full_name, place.shown) for place in listing.places]
            _print_table(f"{game.title}: {listing.hall.title}, {listing.period.name}", rows)
    if not wanted:
        boards = [(each.rank, each.tag, each.name, each.lanterns) for each in wider.boards]
        _print_table(f"{wider.league}: Board against board, {wider.month}", boards)


def _rebuild(games: Collection[Game]) -> None:
    failed = []
    with progress_bar("Rebuilding") as progress:
        for done, game in enumerate(games):
            its_part = part_of(progress, done / len(games), (done + 1) / len(games))
            keys = rebuild_game(installation().store, game, its_part)
            failed += [f"{game.name}'s hall {key}" for key in sorted(keys)]
    installation().rewrite_bulletins()
    if failed:
        raise Refused(f"{', '.join(failed)} still cannot take every result; the rest are rebuilt")


def _print_game(board: Scoreboard, of_game: GameScores) -> None:
    title, listings = of_game.game.title, (*of_game.halls, *of_game.dailies)
    if not any(listing.entries for listing in listings):
        click.echo(f"{title}: no scores yet\n")
    for listing in listings:
        rows = [
            (e.rank, _named(e), e.shown, e.label, f"play {e.play}" if e.play else "")
            for e in listing.entries
        ]
        _print_table(f"{title}: {listing.hall.title}, {board.period_name(listing)}", rows)
    streaks = [(_named(run), run.days) for run in of_game.streaks]
    _print_table(f"{title}: Daily streaks", streaks)
    crowned = [(c.season.name, _named(c.entry), c.entry.shown) for c in of_game.champions]
    _print_table(f"{title}: Champions", crowned)


def _named(row: Entry | Streak) -> str:
    return with_board(row.name, row.origin)


def _print_table(title: str, rows: list[Any]) -> None:
    if rows:
        click.echo(title)
        print_columns(rows, indent="  ")
        click.echo()
