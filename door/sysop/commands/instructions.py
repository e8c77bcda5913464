"""`trapdoor instructions`."""

import click

from door.catalog import find_game, with_descent
from door.kit import help_pages, plain
from door.sysop.installation import installation


@click.command()
@click.argument("name")
def instructions(name: str) -> None:
    """Print a game's instructions."""
    game = find_game(with_descent(installation().games), name)
    click.echo(f" {game.title}")
    for page in help_pages(game.help, game.palette):
        for row in page:
            click.echo(plain(row).replace("─", "-").rstrip())
