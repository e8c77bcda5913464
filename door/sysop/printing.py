"""How commands print lists: as columns for people, or as JSON for programs."""

import json
from collections.abc import Iterable, Sequence
from typing import Any

import click
import msgspec

from door.base.names import clean_text
from door.sysop.installation import installation

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
ROW_NUMBER = click.IntRange(1, 2**31 - 1)  # all that a database's id can be


def listing_group(name: str, listing: click.Command, help_text: str) -> click.Group:
    """A group that, given no command, takes the options of `listing` and runs it."""

    @click.pass_context
    def run(context: click.Context, /, **options: Any) -> None:
        if context.invoked_subcommand is None:
            context.invoke(listing, **options)
        else:  # an option may come before the command's name
            given = {option: value for option, value in options.items() if value}
            context.default_map = {context.invoked_subcommand: given}

    return click.Group(
        name,
        [listing],
        invoke_without_command=True,
        callback=run,
        params=list(listing.params),
        help=help_text,
    )


def print_json(document: Any) -> None:
    click.echo(json.dumps(msgspec.to_builtins(document), indent=2))


def print_columns(rows: Iterable[Sequence[object]], indent: str = "") -> None:
    """A column whose last cell is a number lines up on the right."""
    table = list(rows)
    cells = [[clean_text(str(cell)) for cell in row] for row in table]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        padded = (
            cell.rjust(width) if type(last) is int else cell.ljust(width)
            for cell, width, last in zip(row, widths, table[-1], strict=True)
        )
        click.echo(indent + "  ".join(padded).rstrip())


def print_list(headings: Sequence[str], rows: Sequence[Sequence[object]], if_none: str) -> None:
    if rows:
        print_columns([headings, *rows])
    else:
        click.echo(if_none)


def moment(at: int | None) -> str | None:
    """A time for JSON, in ISO 8601 and the board's time zone."""
    return None if at is None else installation().settings.iso_time(at)


def when(at: int | None) -> str:
    return "never" if at is None else f"{installation().settings.local_time(at):%Y-%m-%d %H:%M}"
