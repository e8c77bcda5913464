"""Synchronet: an install-xtrn.ini, with the same fields for SCFG in its comments."""

import json
import re

from door.sysop.set_ups.command_lines import CommandLines, command_lines
from door.sysop.set_ups.outside_steps import BULLETINS, bulletin_folder, posting_settings
from door.sysop.set_ups.plan import Plan

_LIMIT, _LIMIT_BEFORE_3_20 = 100, 63
_CODE_LENGTH, _NAME_LENGTH = 8, 40

_FIELDS = """\
  Name                       {title}
  Internal Code              {code}
  Start-up Directory         ../xtrn/trapdoor
  Command Line               {command}
  Multiple Concurrent Users  Yes
  Native Executable          Yes
  I/O Method                 {method}
  Translate Character Set    No, if your version asks
  Use Shell to Execute       No
  Modify User Data           No
  BBS Drop File Type         Mystic DOOR32.SYS
  Place Drop File In         Node Directory"""

_SECTION = """
[prog:{code}]
name = {title}
cmd = {command}
type = XTRN_DOOR32
settings = XTRN_NATIVE | XTRN_MULTIUSER{method_flags} | {untranslated}"""

# Together these let a Commodore have colours. A Synchronet from before July 2026 leaves `%>` empty
# and ignores the flag, but would stop at its name, XTRN_BIN.
_DROPFILE_AND_CHARSET, _UNTRANSLATED = "%f --charset=%>", "1<<11"

_KINDS = 'For plain and Commodore bulletins too, keep "asc" in `bulletin_kinds` in sysop.toml.'

_NOTICES = """
; Tells each caller at logon what waits for them. Leave its character set translation on.
[prog:{code}]
name = Trapdoor Notices
cmd = {command}
type = XTRN_DOOR32
event = EVENT_LOGON
settings = XTRN_NATIVE | XTRN_MULTIUSER{method_flags} | XTRN_EVENTONLY"""

_BULLETIN = """
[prog:{code}]
name = Trapdoor {title}
cmd = ?bulletin {file}
settings = XTRN_MULTIUSER | XTRN_PAUSE"""

# Synchronet comes with no command that picks the file to suit the caller's terminal. Nor does it
# pause in a PETSCII file, so the script counts those lines itself.
_BULLETIN_SCRIPT = r"""
load("sbbsdefs.js");
var name = {folder} + argv[0], seq = new File(name + ".seq");
console.clear();
if (console.charset == "CBM-ASCII" && seq.open("rb")) {{
    var lines = seq.read().split("\r").slice(0, -1);
    seq.close();
    for (var i = 0; i < lines.length && !console.aborted; i++) {{
        if (i > 0 && i % (console.screen_rows - 2) == 0) console.pause();
        console.putmsg(lines[i] + "\r", P_PETSCII);
    }}
}} else if (bbs.menu_exists(name)) bbs.menu(name);
else print("There is nothing to show yet.");
"""
_WRITING_THE_SCRIPT = """
; Writes bulletin.js, which shows each caller the file that suits their terminal.
[pre-eval:bulletin]
prompt = false
required = true
cmd = var f = new File(startup_dir + "bulletin.js"); var ok = f.open("w") && f.writeln({}); \
f.close(); ok"""

_EVENT = """
; {purpose}
[event:{code}]
prompt = false
cmd = {command}
settings = XTRN_NATIVE
days = 127
{when}"""


def set_up(plan: Plan) -> list[str]:
    folder = r"c:\sbbs\xtrn\trapdoor" if plan.windows else "/sbbs/xtrn/trapdoor"
    lines = command_lines(plan, _DROPFILE_AND_CHARSET, _LIMIT, folder)
    codes = _codes(plan, [entry.game for entry in plan.entries])
    entries = [
        {
            "title": entry.title[:_NAME_LENGTH],
            "code": code,
            "command": command,
            "method": "Socket" if plan.windows else "Standard, without echo",
            "untranslated": _UNTRANSLATED,
            "method_flags": _method_flags(plan),
        }
        for entry, code, command in zip(plan.entries, codes, lines.commands, strict=True)
    ]
    others, sections = ([], []) if plan.is_relay else _outside(plan, folder)
    comments = [
        *_warning(plan, [command for each in (lines, *others) for command in each.commands]),
        *(step for each in (lines, *others) for step in each.first_step),
        f"Save this as install-xtrn.ini in {folder}, and run:",
        "  jsexec install-xtrn ../xtrn/trapdoor",
        "",
        "Or, for the door alone, make that folder and add this in SCFG, External Programs,",
        "Online Programs:",
        *"\n\n".join(map(_FIELDS.format_map, entries)).splitlines(),
    ]
    if not plan.is_relay:
        comments += ["", _KINDS, *posting_settings("a sub-board's internal code", "local-notices")]
    return [
        *(f"; {line}".rstrip() for line in comments),
        "\nName: Trapdoor\nDesc: Five classic ANSI games\nCats: Games",
        *map(_SECTION.format_map, entries),
        *sections,
    ]


def _outside(plan: Plan, folder: str) -> tuple[list[CommandLines], list[str]]:
    """The commands and the sections for notices, bulletins and posts."""
    notices = command_lines(plan.notices, "%f", _LIMIT, folder)
    # With no folder in the settings, they go in the event's own, beside bulletin.js.
    writing = command_lines(plan.writing_bulletins, "" if plan.bulletins else ".", _LIMIT, folder)
    posting = command_lines(plan.posting, "synchronet %!", _LIMIT, folder)
    # The doors' codes are made again, so that none of the others can be the same as one of them.
    doors = [entry.game for entry in plan.entries]
    codes = _codes(plan, [*doors, *BULLETINS.values(), "note", "bull", "post"])
    *shown, told, written, sent = codes[len(doors) :]
    where = f"{bulletin_folder(plan, folder).as_posix()}/"
    script = _BULLETIN_SCRIPT.format(folder=json.dumps(where) if plan.bulletins else "js.exec_dir")
    return [notices, writing, posting], [
        _NOTICES.format(code=told, command=notices.commands[0], method_flags=_method_flags(plan)),
        _WRITING_THE_SCRIPT.format(json.dumps(script.strip())),
        *(
            _BULLETIN.format(code=code, title=title, file=file)
            for code, (file, title) in zip(shown, BULLETINS.items(), strict=True)
        ),
        _EVENT.format(
            purpose="Brings the bulletins up to date every 15 minutes.",
            code=written,
            command=writing.commands[0],
            when="freq = 15",
        ),
        _EVENT.format(
            purpose="Posts at 6 each morning, once you have named an area.",
            code=sent,
            command=posting.commands[0],
            when="time = 360",
        ),
    ]


def _method_flags(plan: Plan) -> str:
    return "" if plan.windows else " | XTRN_IO_INTS | XTRN_NOECHO"


def _warning(plan: Plan, commands: list[str]) -> list[str]:
    if plan.max_length or max(map(len, commands)) <= _LIMIT_BEFORE_3_20:
        return []
    return [
        "This needs Synchronet 3.20 or later, as earlier versions would cut the command short.",
        f"For those, run `trapdoor install` again with --max-length {_LIMIT_BEFORE_3_20}.",
        "",
    ]


def _codes(plan: Plan, parts: list[str | None]) -> list[str]:
    """A distinct internal code for each part, short enough for any version. None is the door."""
    codes: list[str] = []
    for number, part in enumerate(parts):
        name = f"TD{plan.variant[:2]}{part}" if part else f"TD{plan.variant}"
        code = "TRAPDOOR" if name == "TD" else re.sub(r"\W", "", name).upper()[:_CODE_LENGTH]
        codes.append(f"{code[:-2]}{number:02}" if code in codes else code)
    return codes
