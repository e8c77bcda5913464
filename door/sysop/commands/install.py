"""`trapdoor install`."""

import json
import re
import shlex
import sys
import sysconfig
from pathlib import Path

import click

from door.base.errors import Refused
from door.sysop.installation import installation, warn

_SCRIPT = "trapdoor.sh"
# Boards expand % and | codes, and differ in what else they let through to a shell.
_SAFE_ON_A_BOARD = re.compile(r"[A-Za-z0-9_ /.+,:=-]+")

_SYNCHRONET = """\
; Save this as /sbbs/xtrn/trapdoor/install-xtrn.ini, and run:
;   jsexec install-xtrn ../xtrn/trapdoor
;
; Or make that folder, and in SCFG, External Programs, Online Programs, add:
;   Name                       Trapdoor
;   Internal Code              TRAPDOOR
;   Start-up Directory         ../xtrn/trapdoor
;   Command Line               {command}
;   Multiple Concurrent Users  Yes
;   Native Executable          Yes
;   I/O Method                 Standard, without echo
;   Use Shell to Execute       No
;   Modify User Data           No
;   BBS Drop File Type         Mystic DOOR32.SYS
;   Place Drop File In         Node Directory

Name: Trapdoor
Desc: Five classic ANSI games
Cats: Games

[prog:TRAPDOOR]
name = Trapdoor
cmd = {command}
type = XTRN_DOOR32
settings = XTRN_NATIVE | XTRN_MULTIUSER | XTRN_IO_INTS | XTRN_NOECHO"""

_ENIGMA = """\
// Add this under `menus` in your menu file, and give a menu `action: @menu:doorTrapdoor`.
doorTrapdoor: {{
    desc: Trapdoor
    module: abracadabra
    config: {{
        name: Trapdoor
        dropFileType: DOOR
        cmd: {program}
        args: {arguments}
        io: stdio
        encoding: cp437
    }}
}}"""

_MYSTIC = """\
In the menu editor (mystic -cfg, Editors), add an item with this action:
  Command  D3
  Data     {command}"""

_WWIV = """\
In //CHEDIT, insert a chain:
  Description  Trapdoor
  Filename     {command}
  ACS          user.sl >= 10
  ANSI         Yes
  Exec Mode    STDIO
  Local only   No
  Multi user   Yes"""

# The set-up, the board's code for its dropfile, its longest command, and where that starts.
_TYPED_BOARDS = {
    "synchronet": (_SYNCHRONET, "%f", 100, "/sbbs/xtrn/trapdoor"),
    "mystic": (_MYSTIC, "%Pdoor32.sys", 160, "Mystic's own folder"),
    "wwiv": (_WWIV, "%R", 79, "WWIV's own folder"),
}


@click.command()
@click.argument("board", type=click.Choice([*_TYPED_BOARDS, "enigma"], case_sensitive=False))
def install(board: str) -> None:
    """Print the set-up for a board. It changes nothing."""
    path = installation().settings.path
    if path is None:
        warn("with no sysop.toml, each Unix user has their own scores; `trapdoor init` writes one")
    start, config = [*_program(), "run"], ["--config", str(path)] if path else []
    click.echo(_enigma(start, config) if board == "enigma" else _typed(board, start, config))


def _program() -> list[str]:
    """In full, as a board has a PATH of its own."""
    script = Path(sysconfig.get_path("scripts"), "trapdoor")
    # -P: a board's folder may well hold one called door.
    return [str(script)] if script.exists() else [sys.executable, "-P", "-m", "door"]


def _enigma(start: list[str], config: list[str]) -> str:
    if braced := next((word for word in [*start, *config] if "{" in word), None):
        raise Refused(f"ENiGMA½ would take the {{ in {braced} for a code; rename that folder")
    arguments = [*start[1:], "{dropFilePath}", *config]
    return _ENIGMA.format(program=json.dumps(start[0]), arguments=json.dumps(arguments))


def _typed(board: str, start: list[str], config: list[str]) -> str:
    set_up, dropfile, limit, folder = _TYPED_BOARDS[board]

    def command(argument: str) -> str:
        return " ".join([*map(_quoted, start), argument, *map(_quoted, config)])

    if len(command(dropfile)) <= limit and _SAFE_ON_A_BOARD.fullmatch("".join(start + config)):
        return set_up.format(command=command(dropfile))
    script = shlex.quote("exec " + command('"$@"'))
    first = (
        f"The board cannot take the whole command, so first run this in {folder}:",
        f"  printf '%s\\n' {script} > {_SCRIPT}",
        "",
    )
    mark = "; " if board == "synchronet" else ""
    rest = set_up.format(command=f"/bin/sh {_SCRIPT} {dropfile}")
    return "\n".join([*(f"{mark}{line}".rstrip() for line in first), rest])


def _quoted(word: str) -> str:
    """In double quotes, as Synchronet uses a shell only when it sees those."""
    return word if shlex.quote(word) == word else '"' + re.sub(r'(["\\$`])', r"\\\1", word) + '"'
