"""The box of a game's keys, which `?` opens during play."""

import textwrap

from door import kit
from door.kit import Game, Page, ink
from door.kit.checks import check_key_help
from door.terminal.frame import dimmed

KEY = "?"
_OFFER = f"[{KEY}] Keys"


def is_on_offer(page: Page, game: Game) -> bool:
    """Whether `?` opens the box. While the caller is typing, it is text."""
    return bool(page.key_help or game.key_help) and page.cursor is None


def pauses(page: Page, game: Game) -> bool:
    """Whether the game stops while the box is open."""
    return game.pauses and not page.plays_on


def offered_in(bar: str, cells: int) -> str:
    """The key bar, with `?` at its end if there is room."""
    longer = f"{bar}  {_OFFER}"
    return longer if len(longer) <= cells - 2 and f"[{KEY}]" not in bar else bar


def over(page: Page, game: Game, cells: int) -> Page:
    check_key_help(listed := page.key_help or game.key_help)
    keys_cells = min(max(len(keys) for keys, _ in listed), cells // 2 - 4) + 2
    longest = keys_cells + max(len(use) for _, use in listed)
    inner = min(max(longest, 28), cells - 4)
    rows = [b""]
    for keys, use in listed:
        lead = ink(keys, game.palette.highlight)
        for line in textwrap.wrap(use, inner - keys_cells):
            rows.append(kit.pad(lead, keys_cells - 1) + ink(f" {line}", kit.WHITE))
            lead = b""
    note, behind = "Any key goes back.", dimmed(page.rows)
    if pauses(page, game):
        note, behind = "The game is paused.", []  # a pause is no time to study the field
    elif page.plays_on:
        note = "The game goes on meanwhile."
    rows = [*rows[: kit.HEIGHT - 4], b"", kit.centre(ink(note, kit.CYAN), inner)]
    box = kit.box(rows, inner + 4, game.palette.accent, "Keys")
    left, top = (cells - inner - 4) // 2, (kit.HEIGHT - len(box)) // 2
    return Page(kit.overlay(behind, left, top, box), "[Enter] Back to the game", page.title)
