"""`trapdoor questions`: the sysop's commands for the decks."""

from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from pathlib import Path

import click

from door.kit import Shelf, counted, progress_bar
from games.towers import content
from games.towers.question_tools import checks, editor, listing, stored_decks, swapping
from games.towers.question_tools.export import as_csv
from games.towers.question_tools.importer import Import, category_for
from games.towers.question_tools.readers import read_file
from games.towers.question_tools.readers.found import Found, Unreadable
from games.towers.question_tools.scratch import new_scratch
from games.towers.question_tools.summary import summary


@click.group()
def questions() -> None:
    """List, edit, import and export Trivial Towers' questions."""


@questions.command("list")
@click.argument("category", required=False)
@click.pass_obj
def list_(shelf: Shelf, category: str | None) -> None:
    """Print the categories, or the questions and answers of one."""
    library = content.load(shelf.read())
    if category is None:
        listing.print_categories(library)
    else:
        deck = stored_decks.require(library, category)
        listing.print_range(deck, 1, len(deck.questions), rated=False)


@questions.command()
@click.argument("category", default="")
@click.pass_obj
def edit(shelf: Shelf, category: str) -> None:
    """Add, change, rate and blank questions, or create a category."""
    editor.edit(shelf, checks.tidy(category))


@questions.command("import")
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@click.option("--category", metavar="NAME", help="Put every question here, whatever the file says.")
@click.option("--encoding", metavar="NAME", help="If not UTF-8: utf-16, cp1252, cp437...")
@click.option(
    "--swap/--no-swap",
    default=None,
    help="Ask the answer column and accept the question column, as in a quiz show's file.",
)
@click.option("--alternatives", is_flag=True, help="Accept a repeated question's other answers.")
@click.option("--restricted", is_flag=True, help="Import a restricted file, for every caller.")
@click.option("--dry-run", is_flag=True, help="Say what would be taken, and change nothing.")
@click.option("--verbose", is_flag=True, help="List everything that is skipped.")
@click.pass_obj
def import_(
    shelf: Shelf,
    file: Path,
    category: str | None,
    encoding: str | None,
    swap: bool | None,
    alternatives: bool,
    restricted: bool,
    dry_run: bool,
    verbose: bool,
) -> None:
    """Add the questions in FILE.

    It may be CSV or TSV, or come from Open Trivia DB, OpenTriviaQA, Good Time Trivia or the
    1984 Trivial Towers.
    """
    if category is not None:
        category = _chosen_category(shelf, category)
    with new_scratch() as scratch:
        work = Import(scratch, category, category_for(file))
        try:
            with progress_bar("Reading") as progress:
                contents = read_file(file, encoding, progress)
                work.sift(_as_meant(contents.entries, swap, restricted))
        except Unreadable as error:
            raise click.ClickException(f"{file}: {error}.") from None
        editing = nullcontext(dict(shelf.read())) if dry_run else shelf.edit()
        with editing as documents, progress_bar("Adding") as progress:
            work.store(documents, alternatives, progress)
        click.echo(f"Read {file.name} as {contents.format}.")
        for line in summary(work, contents.unit, verbose):
            click.echo(line)
    if not work.usable:
        raise click.ClickException(f"{file}: none of its questions can be used.")
    if dry_run:
        click.echo("That was a dry run: nothing was changed.")


def _chosen_category(shelf: Shelf, typed: str) -> str:
    names = content.deck_names(shelf.read())
    key = stored_decks.key_for(names, typed)
    name = names[key] if key else checks.tidy(typed)
    if fault := checks.name_fault(name):
        raise click.ClickException(f"--category: {fault}.")
    return name


def _as_meant(entries: Iterable[Found], swap: bool | None, restricted: bool) -> Iterable[Found]:
    """Apply the sysop's flags, and refuse a file that needs one which was not given."""
    if not restricted:
        entries = _unless_restricted(entries)
    if swap is None:
        return swapping.unless_backwards(entries)
    return map(swapping.swapped, entries) if swap else entries


def _unless_restricted(entries: Iterable[Found]) -> Iterator[Found]:
    for found in entries:
        if found.restriction:
            raise Unreadable(
                f'it is restricted to callers with "{checks.excerpt(found.restriction)}", but every'
                " caller here can be asked every question. To import it all the same, add"
                " --restricted"
            )
        yield found


@questions.command()
@click.argument("file", default="-", type=click.Path(path_type=Path, allow_dash=True))
@click.option("--category", metavar="NAME", help="Only this category.")
@click.pass_obj
def export(shelf: Shelf, file: Path, category: str | None) -> None:
    """Write the questions as CSV, to FILE or standard output."""
    library = content.load(shelf.read())
    decks = library.decks if category is None else (stored_decks.require(library, category),)
    if file == Path("-"):
        click.echo(as_csv(decks), nl=False)
        return
    try:
        file.write_bytes(as_csv(decks))
    except OSError as error:
        raise click.ClickException(f"{file}: {str(error.strerror).lower()}.") from None
    count = sum(not question.blank for deck in decks for question in deck.questions)
    click.echo(f"Wrote {counted(count, 'question')} to {file}.")


@questions.command()
@click.argument("category")
@click.option("--yes", is_flag=True, help="Do not ask first.")
@click.pass_obj
def remove(shelf: Shelf, category: str, yes: bool) -> None:
    """Delete a category of your own, or put a built-in one back as it came."""
    deck = stored_decks.require(content.load(shelf.read()), category)
    if deck.key in content.built_in():
        warning, done = f"Drop all your edits and additions to {deck.name}?", "is as it came"
    else:
        warning, done = (
            f"Delete {deck.name}, with {counted(len(deck.questions), 'question')}?",
            "is gone",
        )
    if not yes:
        click.confirm(warning, abort=True)
    with shelf.edit() as documents:
        documents.pop(deck.key, None)
    click.echo(f"{deck.name} {done}.")
