"""Times every command that `trapdoor` has, each on a fresh copy of the board."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, chdir, closing
from functools import partial
from pathlib import Path
from unittest.mock import patch

import click
from click.testing import CliRunner

from benchmarks.everything import boards, history
from benchmarks.everything.history import FROM_A_BOARD, GAMES
from benchmarks.everything.timing import Times, in_turns, processor_seconds
from door.sysop.command_line import trapdoor
from tests.dropfiles.writers import door_sys

_LEVEL = """
level: A Short Walk
password: AMBLE
solution: >>
map:
#####
#>.D#
#####
"""
# These own a caller's line, so `starts` times them as whole processes.
CARRY_CALLS = ("serve", "run", "play", "notices")
# For the arguments and options that must be given. A new one fails until it has a value here.
SAMPLES = {
    "player": "Caller9", "into": "Caller8", "name": GAMES[0], "game": GAMES[0], "play": "{play}",
    "cast": "play.cast", "text": "Hello", "number": "{letter}", "line": "{line}", "tag": "B0",
    "board": "synchronet", "dropfile": "DOOR.SYS", "file": "new.zip", "category": "History",
    "node": "1",
}  # fmt: skip
OWN_WORDS = {
    "init": "new",
    "players show": "Caller0",
    "players sysop": "Caller0",
    "feedback correct": "{letter} Plugh",
    "interbbs create": "Another --tag OURS",
    "interbbs join": "{invitation} --tag OURS",
    "levels remove": "pack",
    "restore": "board.zip --force",
    "interbbs tag": "OURS",
    "levels add": "pack.txt",
    "levels check": "pack.txt",
    "questions import": "quiz.csv",
}
# What must be done first, for a command to have anything to do.
FIRST = {
    "restore": "backup board.zip",
    "interbbs unblock": "interbbs block B0",
    "levels remove": "levels add pack.txt",
}
OUTSIDE_A_LEAGUE = ("interbbs create", "interbbs join")
ALSO = ("scores --rebuild", "scores --json")


def command_lines(command: click.Command = trapdoor, name: str = "") -> Iterator[tuple[str, str]]:
    """Each command's name, and the words that are typed after it."""
    if isinstance(command, click.Group):
        context = click.Context(command)
        for inner in command.list_commands(context):
            yield from command_lines(command.get_command(context, inner), f"{name} {inner}".strip())
    elif name in OWN_WORDS:
        yield name, OWN_WORDS[name]
    elif name not in CARRY_CALLS:
        yield name, " ".join(word for each in command.params for word in _words_for(each))


def _words_for(parameter: click.Parameter) -> Iterator[str]:
    if parameter.name == "yes":
        yield "--yes"
    elif parameter.required:
        if isinstance(parameter, click.Option):
            yield parameter.opts[0]
        yield SAMPLES[parameter.name]


def time_commands(both: Sequence[Path]) -> list[Times]:
    """In this process, so without the start."""
    times: list[Times] = [{} for _ in both]
    with ExitStack() as stack:
        stack.enter_context(patch("door.sysop.commands.interbbs.after_commit"))
        stack.enter_context(patch("time.sleep"))  # the pauses between writes take no processor time
        invitation = _run(both[0], "interbbs invite").strip()
        outside = [stack.enter_context(boards.copy_of(board)) for board in both]
        for board in outside:
            _run(board, "interbbs leave --yes")
        for name, words in [*command_lines(), *((each, "") for each in ALSO)]:
            measure = partial(_time, name, words.replace("{invitation}", invitation))
            measured = in_turns(measure, outside if name in OUTSIDE_A_LEAGUE else both)
            for of_board, new in zip(times, measured, strict=True):
                of_board.update(new)
    return times


def write_sample_files(folder: Path) -> None:
    dropfile = door_sys({10: FROM_A_BOARD.name, 26: FROM_A_BOARD.number})
    (folder / "DOOR.SYS").write_bytes(dropfile)
    (folder / "quiz.csv").write_text("Question,Answer\nWhat is two and two?,Four\n")
    (folder / "pack.txt").write_text(_LEVEL)


def _time(name: str, words: str, board: Path) -> Times:
    with boards.copy_of(board) as folder:
        write_sample_files(folder)
        with closing(boards.open_store(folder)) as store:
            line = f"{name} {words}".format_map(store.read(history.sample_numbers))
            if name.startswith("nodes"):
                store.write(history.put_callers_on)
        if name == "new-board":
            store.path.unlink()
        if name in FIRST:
            _run(folder, FIRST[name])
        began = processor_seconds()
        _run(folder, line)
        return {f"`{name}`": processor_seconds() - began}


def _run(folder: Path, line: str) -> str:
    with chdir(folder):
        ran = CliRunner().invoke(trapdoor, line.split(), "swordfish\n" * 2, catch_exceptions=False)
    assert ran.exit_code == 0, f"{line}: {ran.output}"
    return ran.stdout
