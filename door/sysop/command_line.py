"""The `trapdoor` command. A door starts for every call, so only the command named is imported."""

import io
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import NoReturn

import click

from door.base.errors import Refused
from door.catalog import installed_games
from door.launch.taken_back import TakenBack
from door.sysop.failures import fail, fail_as_interrupted, failures_reported
from door.sysop.installation import installation

# Each is the function of that name, in the module of that name, in door.sysop.commands.
COMMANDS = (
    "serve", "run", "play", "init", "check", "install", "scores", "instructions", "replay",
    "players", "nodes", "feedback", "talk", "stats", "bulletins", "backup", "restore",
    "new-board",
)  # fmt: skip


def _note_config(context: click.Context, _: click.Parameter, path: Path | None) -> None:
    installation().config = path or installation().config


_CONFIG = click.Option(
    ["--config"],
    type=click.Path(path_type=Path, readable=False),
    callback=_note_config,
    expose_value=False,
    help="The settings file. Else TRAPDOOR_CONFIG, else ./sysop.toml, else the defaults.",
)


def _taking_config(command: click.Command) -> click.Command:
    if _CONFIG not in command.params:
        command.params.append(_CONFIG)
    for inner in getattr(command, "commands", {}).values():
        _taking_config(inner)
    return command


def _game_command(name: str) -> click.Command | None:
    for game in installed_games().values():
        if name in game.commands:
            from door.store.plays.game_content import StoredShelf
            from door.sysop.game_checks import game_command

            try:
                command = game_command(game, name)
            except Refused as refusal:
                return _out_of_order(name, str(refusal))
            command.context_settings["obj"] = StoredShelf(lambda: installation().store, game.name)
            return command
    return None


def _out_of_order(name: str, reason: str) -> click.Command:
    """In its place, so that `--help` still lists the rest."""
    anything = {"ignore_unknown_options": True, "allow_extra_args": True}
    return click.Command(name, anything, lambda: fail(reason), help="It did not load.")


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*COMMANDS, *(name for game in installed_games().values() for name in game.commands)]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in COMMANDS:
            name = cmd_name.replace("-", "_")
            command = getattr(import_module(f"door.sysop.commands.{name}"), name)
        else:
            command = _game_command(cmd_name)
        return command and _taking_config(command)


@_taking_config
@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="trapdoor-bbs")
def trapdoor() -> None:
    """Five classic ANSI games, as a BBS door and as a server."""


def obey(arguments: Sequence[str] | None, taken_back: TakenBack | None) -> NoReturn:
    if isinstance(sys.stdout, io.TextIOWrapper):  # the locale may lack a letter of a caller's name
        sys.stdout.reconfigure(errors="replace")
    try:
        with failures_reported():
            sys.exit(trapdoor.main(arguments, "trapdoor", standalone_mode=False, obj=taken_back))
    except click.exceptions.NoArgsIsHelpError as error:
        click.echo(error.format_message())
        sys.exit(0)
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "trapdoor"
        fail(f"{error.format_message()} See `{command} --help`.", error.exit_code)
    except click.ClickException as error:
        fail(error.format_message(), error.exit_code)
    except click.Abort:
        fail_as_interrupted()
