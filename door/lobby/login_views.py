"""How the login's questions look, under the title."""

from msgspec import Struct

from door import kit, ui
from door.calls.call import Call
from door.kit import Row, ink
from door.lobby.title import game_names
from door.terminal.dialects import ANSI

WIDE_FOOT = 5  # rows under the title
_FIELD_CELLS = 21
_FOR_LISTENERS = "  Screen reader? Tab, then P."
# An old machine shows the title as garbage. The codes of these unseen letters clear it away on an
# Atari and on a Commodore, and choose a Commodore's yellow. Capitals can be read on both.
OLD_MACHINE_CODES = ink("}ô₧", kit.BLACK)
_FOR_OLD_MACHINES = OLD_MACHINE_CODES + ink(" COMMODORE? PRESS DEL. ATARI? PRESS RETURN.", kit.CYAN)


class Hint(Struct, frozen=True):
    text: str
    name: str = ""  # a part of the text that stands out
    trouble: bool = False
    first: bool = False  # the caller has typed nothing yet

    def rows(self, cells: int) -> list[Row]:
        """The hint takes the same rows whatever it says, so that the question stays where it is."""
        if self.trouble:
            row = ink(f"► {self.text}", kit.LIGHT_RED)
        elif self.name:
            before, name, after = self.text.partition(self.name)
            row = ink(before) + ink(name, kit.WHITE) + ink(after)
        else:
            row = ink(self.text)
        if self.first and cells == kit.WIDTH:
            row += ink(_FOR_LISTENERS, kit.CYAN)
        rows = [kit.centre(each, cells) for each in ui.wrapped(row, cells)]
        height = 2 if cells == kit.WIDTH else 4
        return ui.padded([b"", *rows] if len(rows) < height else rows, height)


class LoginField(ui.Field, frozen=True):
    def draw(self, area: ui.Area) -> ui.Drawing:
        lead = ink(f"{self.label}: ".rjust(33 if area.wide else 13), kit.YELLOW)
        cursor = (kit.width(lead) + self.field.column(_FIELD_CELLS), 0)
        return ui.Drawing([lead + self.field.draw(_FIELD_CELLS)], cursor=cursor)


def foot(call: Call, question: ui.Block, hint: Hint) -> list[ui.Block]:
    traits, said = call.console.traits, [hint.text]
    if hint.first:
        commands = "Type /display for a display with pictures, or /quit to hang up."
        if traits.dialect.displays == ("plain",):
            commands = "Type /quit to hang up."
        said.insert(0, f"{call.host.settings.board.name}, in plain text. {commands}")
    games = ui.Art(lambda _: [game_names(call.host.open_games())])
    asks_machine = hint.first and traits.may_be_old_machine and traits.dialect is ANSI

    def rows(cells: int) -> list[Row]:
        if asks_machine and cells == kit.WIDTH:
            return [hint.rows(cells)[-1], kit.centre(_FOR_OLD_MACHINES)]
        return hint.rows(cells)

    return [ui.ByWidth(wide=[games]), ui.Gap(), question, ui.Art(rows, said)]
