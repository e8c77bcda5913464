"""Mystic: items for its menu editor."""

from door.sysop.set_ups.bulletin_steps import bulletin_steps
from door.sysop.set_ups.command_lines import command_lines
from door.sysop.set_ups.plan import Plan

_LIMIT = 160

_ITEM = """\
In the menu editor (mystic -cfg, Editors), add an item for {title} with this action:
  Command  D3
  Data     {command}"""

_BULLETINS = "Then add two items with the command GD, and these as their data:"


def set_up(plan: Plan) -> list[str]:
    lines = command_lines(plan, "%Pdoor32.sys", _LIMIT, "Mystic's own folder")
    items = [
        _ITEM.format(title=entry.title, command=command)
        for entry, command in zip(plan.entries, lines.commands, strict=True)
    ]
    folder = r"c:\mystic\trapdoor" if plan.windows else "/mystic/trapdoor"
    return [*lines.first_step, "\n\n".join(items), *bulletin_steps(plan, folder, _BULLETINS)]
