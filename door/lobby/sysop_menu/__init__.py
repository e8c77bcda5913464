"""The sysop's menu. It calls the same code as the commands.

Run each of its screens with `sysop_rights.run_as_sysop`, and make each change through
`sysop_rights.carry_out`, which checks who asks and logs it.
"""

from door import ui
from door.calls.call import Call


def sysop_action(call: Call) -> ui.Action:
    """The key that opens the menu. Offer it only to a caller who `sysop_rights.is_sysop`."""

    async def open_menu() -> None:
        from door.lobby.sysop_menu.home import sysop_menu  # lazy seam: few calls ever come here

        await sysop_menu(call)

    return ui.Action("!", "Sysop", open_menu)
