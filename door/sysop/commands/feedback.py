"""`trapdoor feedback`."""

import textwrap

import click
from msgspec.structs import asdict

from door.store.players import feedback as letters
from door.sysop.installation import installation
from door.sysop.printing import ROW_NUMBER, json_option, listing_group, moment, print_json, when


@click.command("list")
@click.option("--all", "everything", is_flag=True, help="Include what has been answered.")
@json_option
def list_feedback(everything: bool, as_json: bool) -> None:
    """Read the feedback that waits for an answer."""
    found = installation().store.read(letters.letters, unanswered_only=not everything)
    if as_json:
        print_json([asdict(letter) | {"at": moment(letter.at)} for letter in found])
        return
    if not found:
        click.echo("No feedback is waiting.")
    for letter in found:
        about = f", about {letter.game}" if letter.game else ""
        click.echo(f"{letter.id}. {letter.name}, {when(letter.at)}{about}")
        click.echo(_indented(letter.text))
        if letter.answer is not None:
            click.echo(_indented(f"Answer: {letter.answer}" if letter.answer else "Closed."))
        click.echo()


feedback = listing_group("feedback", list_feedback, "Read and answer callers' feedback.")


@feedback.command()
@click.argument("number", type=ROW_NUMBER)
@click.argument("text", nargs=-1, required=True)
def answer(number: int, text: tuple[str, ...]) -> None:
    """Answer. The caller sees it on their next call."""
    installation().change(letters.answer, number, " ".join(text))
    click.echo(f"Feedback {number} is answered.")


@feedback.command()
@click.argument("number", type=ROW_NUMBER)
def close(number: int) -> None:
    """Take it off the list without an answer."""
    installation().change(letters.answer, number, "")
    click.echo(f"Feedback {number} is closed.")


def _indented(text: str) -> str:
    return textwrap.indent(textwrap.fill(text, 76), "   ")
