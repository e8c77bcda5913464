"""A few lines to the sysop."""

import textwrap

from door import kit
from door.calls.call import Call
from door.calls.screens import fitted
from door.kit import Game, Page, Palette, TextField, ink
from door.lobby.art import banner
from door.lobby.layout import filled
from door.lobby.prompts import asking, palette_of, tell, type_in, wrapped
from door.store.players import feedback as letters

_INVITATION = "A fault, an idea or a hello: only the sysop reads this."
_ROWS = 11


async def feedback(call: Call, game: Game | None = None) -> None:
    field = TextField(letters.TEXT_LIMIT)
    subject = f"About {game.title}" if game else "To the sysop"
    screen = fitted(
        lambda cells: _page(field, subject, palette_of(game), cells),
        lambda: asking(subject, _INVITATION, "Type one line, or nothing to cancel."),
    )
    if text := await type_in(call, field, screen, game):
        sent = await call.write(letters.leave, call.player.id, game.name if game else "", text)
        thanks = "Sent, thank you. Any answer will greet you on a later call."
        await tell(call, thanks if sent else "Not sent: that is enough feedback for one day.", game)


def _page(field: TextField, subject: str, palette: Palette, cells: int) -> Page:
    margin, columns = (2, 70) if cells == kit.WIDTH else (0, cells - 4)
    text = kit.plain(field.draw(field.limit + 1))[: len(field.text) + 1]
    lines = textwrap.wrap(text, columns, drop_whitespace=False, break_on_hyphens=False)
    row, column = 0, field.caret
    while column >= len(lines[row]):
        row, column = row + 1, column - len(lines[row])
    first = max(0, row + 1 - _ROWS)
    shown = filled([ink(line, kit.WHITE) for line in lines[first:]], _ROWS)
    invitation = [kit.blank(margin + 1) + line for line in wrapped(_INVITATION, columns, kit.GREY)]
    top = [*banner("FEEDBACK", cells), b"", *invitation, b""]
    rows = [
        *top,
        *(
            kit.blank(margin) + line
            for line in kit.box(shown, columns + 4, palette.accent, subject)
        ),
        kit.spread(b"", ink(f"{len(field.text)}/{field.limit}", kit.CYAN), margin + columns + 4),
    ]
    cursor = (margin + 2 + column, len(top) + 1 + row - first)
    return Page(rows, "[Enter] Send  [Esc] Cancel", "Feedback", cursor, private=True)
