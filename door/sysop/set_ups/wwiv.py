"""WWIV: chains, as it calls doors."""

from door.sysop.set_ups.bulletin_steps import bulletin_steps
from door.sysop.set_ups.command_lines import command_lines
from door.sysop.set_ups.plan import Plan

_LIMIT = 79

_CHAIN = """\
At the main menu type //CE, and insert a chain:
  A) Description  {title}
  B) Filename     {command}
  C) ACS          user.sl >= 10
  D) ANSI         Required
  E) Exec Mode    DOOR32 (Socket), as it is to begin with
  F) Launch From  BBS Root Directory
  G) Local only   No
  H) Multi user   Yes"""

_BULLETINS = "Then add two menu items with the command PrintFile, and these as their data:"


def set_up(plan: Plan) -> list[str]:
    lines = command_lines(plan, "%E", _LIMIT, "WWIV's own folder")
    chains = [
        _CHAIN.format(title=entry.title, command=command)
        for entry, command in zip(plan.entries, lines.commands, strict=True)
    ]
    folder = r"c:\wwiv\gfiles\trapdoor" if plan.windows else "/opt/wwiv/gfiles/trapdoor"
    return [*lines.first_step, "\n\n".join(chains), *bulletin_steps(plan, folder, _BULLETINS)]
