"""Choosing a display, at login or under Options."""

from door import kit
from door.calls.call import Call
from door.calls.screens import fitted, spoken
from door.kit import Display, Narration, Page, ink
from door.lobby.art import banner
from door.lobby.prompts import BACK, choose, wrapped
from door.terminal.controls import Link, LobbyPage, buttons_for

NAMES: dict[Display, str] = {"wide": "Wide", "narrow": "Narrow", "plain": "Plain text"}
_CHOICES: dict[str, tuple[Display | None, str]] = {
    "p": ("plain", "Lines of text, for screen readers, braille and simple terminals."),
    "n": ("narrow", "40 columns, for an upright phone or a small screen."),
    "w": ("wide", "80 columns, with the largest pictures."),
    "a": (None, "Whichever suits your terminal's size and name."),
}
_KEYS = "[P] Plain  [N] Narrow  [W] Wide  [A] Automatic  [Q] Back"


async def choose_display(call: Call) -> None:
    screen = fitted(lambda cells: _page(call, cells), lambda: _narration(call))
    if (key := await choose(call, screen, [*_CHOICES, *BACK])) in _CHOICES:
        call.console.choose_display(_CHOICES[key][0])
        call.keep_terminal_choices()


def display_in_use(call: Call) -> str:
    is_automatic = call.console.traits.chosen_display is None
    return NAMES[call.console.display] + ", automatic" * is_automatic


def _page(call: Call, cells: int) -> Page:
    wide = cells == kit.WIDTH
    margin = kit.blank(3 if wide else 1)
    rows, links = [*banner("DISPLAY", cells), b""], []
    for key, (display, about) in _CHOICES.items():
        name = f"[{key.upper()}] {NAMES[display] if display else 'Automatic'}"
        is_chosen = display == call.console.traits.chosen_display
        chosen = ink("  √ Chosen" * is_chosen, kit.LIGHT_GREEN)
        notes = wrapped(about, cells - 5 - kit.width(margin), kit.GREY)
        entry = [kit.marked(name, kit.WHITE) + chosen, *(kit.blank(4) + note for note in notes)]
        links += [Link(len(rows) + down, key) for down in range(len(entry))]
        rows += [*(margin + row for row in entry), b""]
    rows.append(margin + ink("It is kept for this kind of terminal.", kit.CYAN))
    buttons = buttons_for(_KEYS)
    bar = _KEYS if wide else "[P] [N] [W] [A] Choose  [Q] Back"
    return LobbyPage(rows, bar, "Display", private=True, buttons=buttons, links=links)


def _narration(call: Call) -> Narration:
    return spoken("Display", [f"Your display is: {display_in_use(call)}."], _KEYS)
