"""`trapdoor interbbs`."""

import sys
from contextlib import closing
from datetime import date

import click

from door.base.names import clean_text
from door.interbbs import joining, syncing
from door.interbbs.core.league import read_invitation
from door.interbbs.referee_process import RefereeProcess
from door.interbbs.store import faults, membership
from door.interbbs.store.status import BoardStatus, Status, read_status
from door.kit import counted, progress_bar
from door.sysop.failures import warn
from door.sysop.installation import installation
from door.sysop.printing import json_option, moment, print_columns, print_json, when
from door.upkeep.after_commit import after_commit

_FAULTS_SHOWN = 10

tag_option = click.option("--tag", required=True, help="Your board's, up to 8 letters, as in ACME.")
address_option = click.option(
    "--address", help="A meeting point for new members. Else [web] public_url, if it is set."
)


@click.group()
def interbbs() -> None:
    """Play in a league with other boards: the same rooms, one race, halls and challenges."""


@interbbs.command()
@click.argument("name")
@tag_option
@address_option
def create(name: str, tag: str, address: str | None) -> None:
    """Found a league, and print the invitation to it."""
    with installation().store.transaction(writing=True) as tx:
        first_day = joining.create(tx, name, tag)
        invitation = joining.invitation(tx, address)
    click.echo(invitation.as_line())
    _say(f"You have founded {invitation.league.name}. {_rooms_from(first_day)}")
    _say("That line is the invitation. It holds the league's secret, so pass it on privately.")
    _sync()


@interbbs.command()
@click.argument("invitation", nargs=-1, required=True)
@tag_option
def join(invitation: tuple[str, ...], tag: str) -> None:
    """Join a league, with the line that one of its members gave you."""
    invited = read_invitation("".join(invitation))
    first_day = installation().store.write(joining.join, invited, tag)
    click.echo(f"You have joined {invited.league.name}. {_rooms_from(first_day)}")
    for address in installation().store.read(syncing.meeting_points):
        click.echo(f"This board will call {address}.")
    _sync_and_report()


@interbbs.command()
@address_option
def invite(address: str | None) -> None:
    """Print an invitation to your league."""
    click.echo(installation().store.write(joining.invitation, address).as_line())


@interbbs.command()
def sync() -> None:
    """Exchange packets and check results now. The status is 1 after any new fault."""
    _sync_and_report()


@interbbs.command()
@json_option
def status(as_json: bool) -> None:
    """Show each board: when it was last heard, and what became of its results."""
    found = installation().store.read(read_status)
    if as_json:
        boards = [_as_json(board) for board in found.boards]
        recent = [{"at": moment(fault.at), "text": fault.text} for fault in found.faults]
        print_json({"league": found.league, "boards": boards, "faults": recent})
    else:
        _print_status(found)


@interbbs.command("tag")
@click.argument("tag")
def change_tag(tag: str) -> None:
    """Change your board's tag, on every member."""
    click.echo(f"This board is now {installation().store.write(joining.change_tag, tag)}.")
    _sync_and_report()


@interbbs.command()
@click.argument("tag")
def block(tag: str) -> None:
    """Shut a board out of this one, with all that it has sent."""
    click.echo(f"{joining.block(installation().store, tag)} is blocked here.")
    _follow_up()


@interbbs.command()
@click.argument("tag")
def unblock(tag: str) -> None:
    """Let a blocked board back in."""
    shown = joining.unblock(installation().store, tag)
    click.echo(f"{shown} is let in again. Its results come back with the next packets.")


@interbbs.command("put-out")
@click.argument("tag")
@click.confirmation_option(prompt="Its results go from every member, for good. Put it out?")
def put_out(tag: str) -> None:
    """As the founder, put a board out of the league."""
    click.echo(f"{installation().store.write(joining.put_out, tag)} is put out.")
    _sync_and_report()


@interbbs.command()
@click.confirmation_option(prompt="Your callers' results go from every other member. Leave?")
def leave() -> None:
    """Leave the league. Your own halls stay as they are."""
    name = installation().store.read(membership.get).league.name
    with progress_bar("Leaving") as progress:
        went_wrong = joining.leave(installation().store, progress)
    _follow_up()
    click.echo(f"You have left {name}.")
    for fault in went_wrong:
        warn(fault)
    if went_wrong:
        warn("if the others have not heard, their founder can put this board out")


def _say(line: str) -> None:
    """Print on standard error, so that the invitation can be sent to a file by itself."""
    click.echo(line, err=True)


def _rooms_from(day: int) -> str:
    if day == installation().store.read(lambda tx: tx.today):
        return "Its rooms are yours from today."
    return f"Today's rooms are in use, so its own are yours from {date.fromordinal(day):%A}."


def _sync() -> syncing.Synced:
    with closing(RefereeProcess()) as referee:
        synced = syncing.sync(installation().store, referee, in_any_case=True)
    _follow_up()
    return synced


def _follow_up() -> None:
    store = installation().store
    after_commit(store, store.announcements)


def _sync_and_report() -> None:
    store, synced = installation().store, _sync()
    section, found = installation().settings.interbbs, store.read(read_status)
    others = sum(not board.is_own and board.state == "member" for board in found.boards)
    click.echo(
        f"Log entries: {synced.came} in, {synced.went} out."
        f" This board knows of {counted(others, 'other board')}."
    )
    if not synced.is_all_checked:
        click.echo("Some results are still to be checked. The next sync goes on with them.")
    if not (others or section.outboxes or store.read(syncing.meeting_points)):
        click.echo(
            "It calls nobody: set `peers` or `outboxes` under [interbbs], or wait for a call."
        )
    if new := store.write(faults.report):
        for fault in new:
            warn(fault)
        sys.exit(1)


def _as_json(board: BoardStatus) -> dict[str, object]:
    return {
        "tag": board.tag,
        "name": board.name,
        "state": board.state,
        "own": board.is_own,
        "founder": board.is_founder,
        "last_heard": moment(board.heard_at),
        "release": board.release,
        "taken": board.taken,
        "waiting": board.waiting.total(),
        "refused": board.refused.total(),
        "unchecked_entries": board.unchecked,
        "reasons": dict(board.waiting + board.refused),
    }


def _print_status(found: Status) -> None:
    click.echo(f"{found.league}\n")
    rows = [
        (
            *(board.tag, board.name, _standing(board), when(board.heard_at), board.release),
            *(board.taken, board.waiting.total(), board.refused.total()),
        )
        for board in found.boards
    ]
    print_columns(
        [("Tag", "Board", "", "Last heard", "Release", "Taken", "Waiting", "Refused"), *rows]
    )
    notes = []
    for board in found.boards:
        for state, reasons in (("waiting", board.waiting), ("refused", board.refused)):
            notes += [f"{board.tag}: {n} {state}; each {reason}." for reason, n in reasons.items()]
        if board.unchecked:
            notes.append(f"{board.tag}: log entries still to be checked: {board.unchecked}.")
    notes += [f"{when(fault.at)}  {fault.text}" for fault in found.faults[:_FAULTS_SHOWN]]
    if notes:
        click.echo("\n" + "\n".join(map(clean_text, notes)))


def _standing(board: BoardStatus) -> str:
    words = ["this board"] if board.is_own else []
    if board.is_founder:
        words.append("founder")
    if board.state != "member":
        words.append(board.state)
    return ", ".join(words)
