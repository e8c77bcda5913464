"""`trapdoor install`."""

import sys
import sysconfig
from pathlib import Path

import click

from door.base.addresses import host_and_port
from door.base.errors import Refused
from door.base.system import system
from door.catalog import find_game, with_descent
from door.sysop.failures import warn
from door.sysop.installation import installation
from door.sysop.options import board_option, check_board, game_option, remote_option
from door.sysop.set_ups import enigma, mystic, synchronet, systemd, wwiv
from door.sysop.set_ups.plan import Entry, Plan

_SET_UPS = {
    "synchronet": synchronet.set_up,
    "mystic": mystic.set_up,
    "wwiv": wwiv.set_up,
    "enigma": enigma.set_up,
}


@click.command()
@click.argument("board", type=click.Choice([*_SET_UPS, "systemd"], case_sensitive=False))
@game_option
@click.option("--each-game", is_flag=True, help="Print one entry for each game.")
@board_option
@remote_option
@click.option(
    "--encoding",
    type=click.Choice(("cp437", "utf-8"), case_sensitive=False),
    default="cp437",
    help="Of the names in the board's dropfiles.",
)
@click.option(
    "--max-length",
    type=click.IntRange(1),
    metavar="N",
    help="The longest command that your board keeps: 63 for Synchronet before 3.20.",
)
def install(
    board: str,
    game: str | None,
    each_game: bool,
    tag: str | None,
    remote: str | None,
    encoding: str,
    max_length: int | None,
) -> None:
    """Print the set-up for a board, or a systemd unit for the server. It changes nothing."""
    if board == "systemd":
        if each_game or any(each is not None for each in (game, tag, remote, max_length)):
            raise click.UsageError("Those options are for a board, and not for systemd.")
        click.echo("\n".join(systemd.unit(_program(), installation().settings)))
        return
    if game is not None and each_game:
        raise click.UsageError("Give only one of --game and --each-game.")
    check_board(tag, remote)
    settings = installation().settings
    flags, variant = ["--encoding", encoding], ""
    if settings.path:
        flags += ["--config", str(settings.path)]
    if tag is not None:
        flags, variant = [*flags, "--board", tag.upper()], tag.lower()
    if remote is not None:
        host_and_port(remote)
        flags, variant = [*flags, "--remote", remote], "league"
    plan = Plan(
        program=_program(),
        flags=flags,
        entries=_entries(game, each_game, " League" if remote else ""),
        variant=variant,
        windows=system.WINDOWS,
        max_length=max_length,
        bulletins=settings.board.bulletins and str(settings.resolve(settings.board.bulletins)),
    )
    click.echo("\n".join(_SET_UPS[board](plan)))
    if remote is not None and not (settings.remote.tag or settings.remote.secret):
        warn("put the tag and secret that the league's sysop gives you in sysop.toml's [remote]")
    elif settings.path is None:
        warn("with no sysop.toml, each user has their own scores; `trapdoor init` writes one")


def _entries(game: str | None, each_game: bool, ending: str) -> list[Entry]:
    games, settings = with_descent(installation().games), installation().settings
    if game is not None:
        chosen = [find_game(games, game)]
    elif each_game:
        chosen = [each for each in games.values() if settings.options(each).enabled]
        if not chosen:
            raise Refused("every game is switched off in sysop.toml; set one's `enabled` to true")
    else:
        return [Entry("Trapdoor" + ending)]
    return [Entry(each.title + ending, each.name) for each in chosen]


def _program() -> list[str]:
    """The command that starts Trapdoor, by its full path, as a board has a PATH of its own."""
    script = Path(sysconfig.get_path("scripts"), "trapdoor.exe" if system.WINDOWS else "trapdoor")
    # Without -P, Python would take a folder called door in the board's own for this package.
    return [str(script)] if script.exists() else [sys.executable, "-P", "-m", "door"]
