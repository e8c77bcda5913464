"""A few lines to the sysop."""

import textwrap

from door import kit
from door.calls.call import Call
from door.calls.screens import fitted
from door.kit import Game, Page, TextField, ink
from door.lobby.art import banner
from door.lobby.prompts import asking, palette_of, tell, type_in
from door.store.players import feedback as letters

_COLUMNS = 70
_ROWS = 11
_TOP = 8


async def feedback(call: Call, game: Game | None = None) -> None:
    field = TextField(letters.TEXT_LIMIT)
    screen = fitted(lambda _: _page(field, game), lambda: asking("Feedback"))
    if text := await type_in(call, field, screen, game):
        sent = await call.write(letters.leave, call.player.id, game.name if game else "", text)
        thanks = "Sent, thank you. Any answer will greet you on a later call."
        await tell(call, thanks if sent else "Not sent: that is enough feedback for one day.", game)


def _page(field: TextField, game: Game | None) -> Page:
    text = kit.plain(field.draw(field.limit + 1))[: len(field.text) + 1]
    lines = textwrap.wrap(text, _COLUMNS, drop_whitespace=False, break_on_hyphens=False)
    row, column = 0, field.caret
    while column >= len(lines[row]):
        row, column = row + 1, column - len(lines[row])
    first = max(0, row + 1 - _ROWS)
    shown = [ink(line, kit.WHITE) for line in [*lines[first:], *[""] * _ROWS][:_ROWS]]
    subject = f"About {game.title}" if game else "To the sysop"
    rows = [
        *banner("FEEDBACK"),
        b"",
        ink("   A fault, an idea or a hello: only the sysop reads this."),
        b"",
        *(
            ink("  ") + line
            for line in kit.box(shown, _COLUMNS + 4, palette_of(game).accent, subject)
        ),
        kit.spread(b"", ink(f"{len(field.text)}/{field.limit}", kit.CYAN), _COLUMNS + 6),
    ]
    cursor = (4 + column, _TOP + row - first)
    return Page(rows, "[Enter] Send  [Esc] Cancel", "Feedback", cursor, private=True)
