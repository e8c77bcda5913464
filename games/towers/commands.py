"""`trapdoor questions`: the sysop's commands for the decks."""

from pathlib import Path
from typing import Any

import click

from door.kit import Shelf, counted
from games.towers import content
from games.towers.question_tools import checks, editor, listing, stored_decks
from games.towers.question_tools.export import as_csv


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
def import_(shelf: Shelf, /, file: Path, **flags: Any) -> None:
    """Add the questions in FILE.

    It may be CSV or TSV, or come from Open Trivia DB, OpenTriviaQA, Good Time Trivia or the
    1984 Trivial Towers.
    """
    # A lazy seam: `trapdoor --help` loads this module, and needs none of the readers.
    from games.towers.question_tools.import_command import Flags, import_file

    import_file(shelf, file, Flags(**flags))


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
