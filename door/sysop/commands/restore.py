"""`trapdoor restore`."""

from pathlib import Path

import click

from door.base.clock import Clock
from door.base.names import clean_text
from door.kit import progress_bar
from door.store.db.survey import place_of
from door.sysop.installation import installation
from door.upkeep.restoring import restore_backup


@click.command()
@click.argument("file", type=click.Path(path_type=Path, exists=True, dir_okay=False))
@click.option("--force", is_flag=True, help="Replace the database, art and keys that are there.")
def restore(file: Path, force: bool) -> None:
    """Bring a backup back. Settings that are already there stay."""
    config = installation().settings_path
    had_settings = config is not None and config.exists()
    games, now = installation().games, Clock().now()
    with progress_bar("Restoring") as progress:
        settings, notes = restore_backup(file, config, games, now, force, progress)
    for line in (f"Restored to {place_of(settings)}.", *notes):
        click.echo(clean_text(line))
    if had_settings:  # a backup's own could name any folder
        installation().rewrite_bulletins()
