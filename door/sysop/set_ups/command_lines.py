"""Commands for a board that takes them as one typed line, which it may cut short or expand."""

import re
import shlex

from msgspec import Struct

from door.base.errors import Refused
from door.sysop.set_ups.plan import Plan

# Boards expand % and | codes, and differ in what else they let through to a shell.
_SAFE_ON_UNIX = re.compile(r"[A-Za-z0-9_ /.+,:=-]+")
_SAFE_ON_WINDOWS = re.compile(r"[A-Za-z0-9_ /\\.+:-]+")
_BARE_ON_WINDOWS = re.compile(r"[A-Za-z0-9_/\\.:-]+")


class CommandLines(Struct, frozen=True):
    commands: list[str]  # one for each entry
    first_step: list[str]  # how to write the script that they call, if they need one


def command_lines(plan: Plan, arguments: str, limit: int, folder: str) -> CommandLines:
    """`arguments` follow the command's name, in the board's own codes.

    `folder` is where the board starts the command.
    """
    limit, program = plan.max_length or limit, [*plan.program, plan.command]
    whole = [_line(plan, program, arguments, plan.flags + e.flags) for e in plan.entries]
    safe = _SAFE_ON_WINDOWS if plan.windows else _SAFE_ON_UNIX
    # Windows' shell drops a command's first and last quotes, so it must not begin with one.
    usable = safe.fullmatch("".join(plan.program + plan.flags)) and not (
        plan.windows and whole[0].startswith('"')
    )
    if usable and max(map(len, whole)) <= limit:
        return CommandLines(whole, [])
    words = ("trapdoor", plan.variant, "" if plan.command == "run" else plan.command)
    script = "-".join(filter(None, words)) + (".bat" if plan.windows else ".sh")
    start = [script] if plan.windows else ["/bin/sh", script]
    short = [_line(plan, start, arguments, entry.flags) for entry in plan.entries]
    if len(longest := max(short, key=len)) > limit:
        raise Refused(f"even `{longest}` is over the board's limit of {limit} characters")
    steps = _batch_file if plan.windows else _shell_script
    return CommandLines(short, [*steps(plan, script, folder), ""])


def _shell_script(plan: Plan, script: str, folder: str) -> list[str]:
    body = shlex.quote("exec " + _line(plan, [*plan.program, plan.command], '"$@"', plan.flags))
    return [
        f"The board cannot take the whole command, so first run this in {folder}:",
        f"  printf '%s\\n' {body} > {script}",
    ]


def _batch_file(plan: Plan, script: str, folder: str) -> list[str]:
    program = [word.replace("%", "%%") for word in plan.program]
    flags = [word.replace("%", "%%") for word in plan.flags]
    body = "@" + _line(plan, [*program, plan.command], "%*", flags)
    # Notepad saves UTF-8, which Windows' shell reads only when told to.
    lines = [body] if body.isascii() else ["@chcp 65001 >nul", body]
    return [
        "The board cannot take the whole command, so first paste this into Notepad,",
        f"from the @ on, and save it as {script} in {folder}:",
        *(f"  {line}" for line in lines),
    ]


def _line(plan: Plan, start: list[str], arguments: str, flags: list[str]) -> str:
    quoted = _quoted_for_windows if plan.windows else _quoted_for_unix
    return " ".join(filter(None, [*map(quoted, start), arguments, *map(quoted, flags)]))


def _quoted_for_unix(word: str) -> str:
    """It uses double quotes, since Synchronet starts a shell only when it sees those."""
    return word if shlex.quote(word) == word else '"' + re.sub(r'(["\\$`])', r"\\\1", word) + '"'


def _quoted_for_windows(word: str) -> str:
    return word if _BARE_ON_WINDOWS.fullmatch(word) else f'"{word}"'  # no path there holds a "
