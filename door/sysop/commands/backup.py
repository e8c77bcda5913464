"""`trapdoor backup`."""

from pathlib import Path

import click

from door.base.clock import Clock
from door.base.errors import Refused
from door.kit import progress_bar
from door.sysop.failures import warn
from door.sysop.installation import installation
from door.upkeep.archive import write_backup


@click.command()
@click.argument("file", type=click.Path(path_type=Path, dir_okay=False, readable=False))
@click.option("--force", is_flag=True, help="Replace FILE if it is there.")
def backup(file: Path, force: bool) -> None:
    """Save the database, settings, art and keys in one file. Callers can play on."""
    settings = installation().settings
    if file.exists():
        needed = [path.resolve() for path in (settings.path, settings.sqlite_path) if path]
        if file.resolve() in needed or not file.is_file():
            raise Refused(f"a backup cannot take the place of {file}; name a new file")
        if not force:
            raise Refused(f"{file} is already there; name a new file, or add --force")
    with progress_bar("Backing up") as progress:
        written = write_backup(settings, file.absolute(), Clock().now(), progress)
    for line in written.left_out:
        warn(line)
    if written.flaw:
        raise Refused(f"{file} is written, but cannot be restored as it is: {written.flaw}")
    click.echo(f"Backed up to {file}.")
