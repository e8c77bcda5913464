"""`trapdoor stats`."""

import click

from door.store.players.stats import by_day
from door.sysop.installation import installation
from door.sysop.printing import json_option, print_columns, print_json


@click.command()
@click.option("--days", type=click.IntRange(1, 36500), default=14, help="How far back; 14 days.")
@json_option
def stats(days: int, as_json: bool) -> None:
    """Show calls and plays by day."""
    found, games = installation().store.read(by_day, days), installation().games
    if as_json:
        print_json(found)
        return
    rows = [
        (day.day, day.calls, day.callers, day.new_players, day.plays, *map(day.games.get, games))
        for day in found
    ]
    print_columns([("Day", "Calls", "Callers", "New", "Plays", *games), *rows])
