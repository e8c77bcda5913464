"""Takes one file through an import, from reading it to telling the sysop what came of it."""

from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from pathlib import Path

import click
from msgspec import Struct

from door.kit import Shelf, progress_bar
from games.towers import content
from games.towers.question_tools import checks, stored_decks, swapping
from games.towers.question_tools.importer import Import, category_for
from games.towers.question_tools.readers import read_file
from games.towers.question_tools.readers.found import Found, Unreadable
from games.towers.question_tools.scratch import new_scratch
from games.towers.question_tools.summary import summary


class Flags(Struct, frozen=True):
    """The flags of `trapdoor questions import`, whose help explains them."""

    category: str | None
    encoding: str | None
    swap: bool | None
    alternatives: bool
    restricted: bool
    dry_run: bool
    verbose: bool


def import_file(shelf: Shelf, file: Path, flags: Flags) -> None:
    category = None if flags.category is None else _chosen_category(shelf, flags.category)
    with new_scratch() as scratch:
        work = Import(scratch, category, category_for(file))
        try:
            with progress_bar("Reading") as progress:
                contents = read_file(file, flags.encoding, progress)
                work.sift(_as_meant(contents.entries, flags))
        except Unreadable as error:
            raise click.ClickException(f"{file}: {error}.") from None
        editing = nullcontext(dict(shelf.read())) if flags.dry_run else shelf.edit()
        with editing as documents, progress_bar("Adding") as progress:
            work.store(documents, flags.alternatives, progress)
        click.echo(f"Read {file.name} as {contents.format}.")
        for line in summary(work, contents.unit, flags.verbose):
            click.echo(line)
    if not work.usable:
        raise click.ClickException(f"{file}: none of its questions can be used.")
    if flags.dry_run:
        click.echo("That was a dry run: nothing was changed.")


def _chosen_category(shelf: Shelf, typed: str) -> str:
    names = content.deck_names(shelf.read())
    key = stored_decks.key_for(names, typed)
    name = names[key] if key else checks.tidy(typed)
    if fault := checks.name_fault(name):
        raise click.ClickException(f"--category: {fault}.")
    return name


def _as_meant(entries: Iterable[Found], flags: Flags) -> Iterable[Found]:
    """Apply the sysop's flags, and refuse a file that needs one which was not given."""
    if not flags.restricted:
        entries = _unless_restricted(entries)
    if flags.swap is None:
        return swapping.unless_backwards(entries)
    return map(swapping.swapped, entries) if flags.swap else entries


def _unless_restricted(entries: Iterable[Found]) -> Iterator[Found]:
    for found in entries:
        if found.restriction:
            raise Unreadable(
                f'it is restricted to callers with "{checks.excerpt(found.restriction)}", but every'
                " caller here can be asked every question. To import it all the same, add"
                " --restricted"
            )
        yield found
