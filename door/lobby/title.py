"""The title and goodbye pages. A door paints the title before the store has loaded."""

import logging
from collections.abc import Sequence

from door import kit
from door.errors import Refused
from door.kit import Page, Row, centre, ink
from door.lobby.art import cellar
from door.settings import Settings

log = logging.getLogger(__name__)

_TAGLINE = "Classic door games, down where they belong"


def title_page(settings: Settings, foot: Sequence[Row], keys: str = "") -> Page:
    """The picture, with these rows at the foot of the page."""
    rows = _own_art(settings, settings.board.title_art) or [
        *cellar(is_open=True),
        b"",
        centre(ink("─∙ ", kit.BLUE) + ink(_TAGLINE, kit.LIGHT_CYAN) + ink(" ∙─", kit.BLUE)),
    ]
    top = kit.HEIGHT - len(foot)
    return Page([*[*rows, *[b""] * top][:top], *foot], keys)


def goodbye_page(settings: Settings, name: str) -> Page:
    rows = _own_art(settings, settings.board.goodbye_art) or [
        *cellar(is_open=False),
        b"",
        b"",
        centre(ink("The trapdoor closes behind you, ") + ink(name, kit.WHITE) + ink(".")),
        b"",
        centre(ink("There will be fresh games tomorrow. Call again soon!", kit.LIGHT_CYAN)),
    ]
    return Page(rows, "Thanks for calling.", "Goodbye")


def _own_art(settings: Settings, name: str) -> list[Row]:
    if not name:
        return []
    from door.terminal.ansi_art import SIZE_LIMIT, read_art

    try:
        with settings.resolve(name).open("rb") as file:
            return read_art(file.read(SIZE_LIMIT + 1))
    except (OSError, Refused) as error:
        log.error("%s cannot be shown: %s", settings.resolve(name), error)
        return []
