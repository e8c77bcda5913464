"""Small exchanges that every screen uses: a message, a question, a line of text, a choice."""

import textwrap
from collections.abc import Callable, Sequence

from door import kit
from door.base.clock import DAY, HOUR, MINUTE
from door.calls.call import Call
from door.kit import Game, Page, Palette, Row, TextField, ink
from door.terminal.frame import PALETTE

BACK = ("q", "esc")
STEPS = {"up": -1, "down": 1}
DATABASE_AWAY = "The board's records cannot be reached just now, and no game was charged."
_DIALOG_WIDTH = 60
_ON_A_BAR = {
    kit.YELLOW: kit.YELLOW,
    kit.LIGHT_GREEN: kit.LIGHT_GREEN,
    kit.CYAN: kit.LIGHT_CYAN,
    kit.DARK_GREY: kit.GREY,
}


def palette_of(game: Game | None) -> Palette:
    return game.palette if game else PALETTE


def dialog(behind: Sequence[Row], lines: Sequence[Row], game: Game | None) -> tuple[list[Row], int]:
    """A box over the dimmed page, and the row of the box's first line."""
    box = kit.box(
        [b"", *(ink(" ") + line for line in lines), b""], _DIALOG_WIDTH, palette_of(game).accent
    )
    top = (kit.HEIGHT - len(box)) // 2
    dimmed = [
        ink(kit.plain(row).replace("█", "░").translate(_FLAT), kit.DARK_GREY) for row in behind
    ]
    return kit.overlay(dimmed, (kit.WIDTH - _DIALOG_WIDTH) // 2, top, box), top + 2


_FLAT = str.maketrans("▀▄▌▐▒▓", "░░░░░░")


def _wrapped(text: str) -> list[Row]:
    return [ink(line, kit.WHITE) for line in textwrap.wrap(text, _DIALOG_WIDTH - 6)]


async def choose(call: Call, page: Page, keys: Sequence[str], game: Game | None = None) -> str:
    """Show a page until one of these keys is pressed."""
    while True:
        call.show(page, game)
        if (key := await call.key()) in keys:
            return key


async def tell(call: Call, text: str, game: Game | None = None) -> None:
    await choose(call, _over(call, text, "[Enter] Continue", game), ("enter", " ", *BACK), game)


async def confirm(call: Call, question: str, game: Game | None = None) -> bool:
    page = _over(call, question, "[Y] Yes  [N] No", game)
    return await choose(call, page, ("y", "n", *BACK), game) == "y"


def _over(call: Call, text: str, keys: str, game: Game | None) -> Page:
    behind = call.console.shown
    lines = [*_wrapped(text), b"", kit.marked(keys, highlight=palette_of(game).highlight)]
    return Page(dialog(behind.rows, lines, game)[0], keys, behind.title)


async def type_in(
    call: Call, field: TextField, draw: Callable[[], Page], game: Game | None = None
) -> str | None:
    """Edit until Enter. None means Esc."""
    while True:
        call.show(draw(), game)
        key = await call.console.key()
        if key == "esc":
            return None
        if key == "enter":
            if field.text.strip():
                return field.text
        elif not field.press(key) and not call.console.events:
            call.console.sound()


async def ask(call: Call, behind: Page, hint: str, label: str, field: TextField) -> str | None:
    """One line of text, in a box."""

    def draw() -> Page:
        lines = [*_wrapped(hint), b"", ink(f"{label}: ", kit.LIGHT_CYAN) + field.draw(24)]
        rows, top = dialog(behind.rows, lines, None)
        column = (kit.WIDTH - _DIALOG_WIDTH) // 2 + 5 + len(label) + field.column(24)
        keys = "[Enter] Done  [Esc] Cancel"
        return Page(rows, keys, behind.title, (column, top + len(lines) - 1), private=True)

    text = await type_in(call, field, draw)
    call.show(behind)
    return text


def window(chosen: int, count: int, size: int) -> range:
    """Which of a list's items to show, so that the chosen one is among them."""
    first = chosen // size * size
    return range(first, min(first + size, count))


def stepped(chosen: int, key: str, count: int, size: int) -> int:
    """Where a key moves the choice in a list."""
    step = (STEPS | {"pgup": -size, "pgdn": size, "home": -count, "end": count}).get(key, 0)
    return max(0, min(chosen + step, count - 1))


def listed(row: Row, is_chosen: bool, palette: Palette, lead: Row = b"") -> Row:
    """A row of a list. The chosen one has an arrow, and a bar that begins after `lead`."""
    if not is_chosen:
        return kit.pad(ink("   ") + lead + row, kit.WIDTH - 1)
    bar = bytearray(kit.pad(row, kit.WIDTH - 4 - kit.width(lead)))
    bar[1::2] = (_ON_A_BAR.get(colour, kit.WHITE) | kit.on(palette.bar) for colour in bar[1::2])
    return ink(" ► ", palette.highlight) + lead + bytes(bar)


def cell(text: str, cells: int, colour: int = kit.GREY) -> Row:
    """A column of a list, with at least a space after it."""
    return kit.pad(ink(text, colour), cells - 1) + ink(" ")


def ago(now: int, then: int) -> str:
    for length, unit in ((DAY, "d"), (HOUR, "h"), (MINUTE, "m")):
        if now - then >= length:
            return f"{(now - then) // length}{unit}"
    return "now"


def news_rows(name: str, text: str, cells: int) -> list[Row]:
    name, text = kit.showable(name), kit.showable(text)  # a stand-in may be two letters
    first, *rest = textwrap.wrap(f"{name} {text}".strip(), cells)
    return [ink(first[: len(name)], kit.WHITE) + ink(first[len(name) :]), *map(ink, rest)]
