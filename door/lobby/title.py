"""The title and goodbye pages. A door paints the title before the store has loaded."""

import logging
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from door import kit
from door.art import cellar
from door.base.errors import Refused
from door.kit import Game, Page, Row, centre, ink
from door.settings import Settings
from door.terminal import ansi_art
from door.terminal.controls import LobbyPage
from door.terminal.ice import Art

log = logging.getLogger(__name__)

_TAGLINE = ("Classic door games,", "down where they belong")
_NO_ART = Art([])
_CALL_AGAIN = ("There will be fresh games tomorrow.", "Call again soon!")


def title_rows(settings: Settings, cells: int) -> list[Row]:
    """The title's picture. Only the wide display shows a sysop's own."""
    if cells != kit.WIDTH:
        return [
            *cellar(True, cells),
            *(centre(ink(line, kit.LIGHT_CYAN), cells) for line in _TAGLINE),
        ]
    tagline = ink("─∙ ", kit.BLUE) + ink(" ".join(_TAGLINE), kit.LIGHT_CYAN) + ink(" ∙─", kit.BLUE)
    return own_title(settings).rows or [*cellar(True), b"", centre(tagline)]


def title_page(
    settings: Settings, foot: Sequence[Row], keys: str = "", cells: int = kit.WIDTH
) -> Page:
    """The picture, with these rows at the foot of the page."""
    ice, top = cells == kit.WIDTH and own_title(settings).ice, kit.HEIGHT - len(foot)
    rows = [*title_rows(settings, cells), *[b""] * top][:top]
    return LobbyPage([*rows, *foot], keys, private=ice, ice=ice)


def own_title(settings: Settings) -> Art:
    return _own_art(settings, settings.board.title_art)


def goodbye_page(settings: Settings, name: str, cells: int = kit.WIDTH) -> Page:
    wide = cells == kit.WIDTH
    closes = [ink("The trapdoor closes behind you,"), ink(name, kit.WHITE) + ink(".")]
    again = [ink(line, kit.LIGHT_CYAN) for line in _CALL_AGAIN]
    words = [ink(" ").join(closes), b"", ink(" ").join(again)] if wide else [*closes, b"", *again]
    art = _own_art(settings, settings.board.goodbye_art) if wide else _NO_ART
    rows = art.rows or [
        *cellar(False, cells),
        b"",
        b"",
        *(centre(row, cells) for row in words),
    ]
    return LobbyPage(rows, "Thanks for calling.", "Goodbye", private=art.ice, ice=art.ice)


def goodbye_words(name: str) -> str:
    return " ".join([f"Goodbye, {name}.", *_CALL_AGAIN])


def game_names(games: Sequence[Game], numbered: bool = False) -> Row:
    """The names of as many games as fit on a line, with or without the keys that open them."""
    row = b""
    for number, game in enumerate(games[:9], 1):
        separator = ink("♦ ", kit.BROWN) if row else b""
        lead = ink(f"[{number}] ", kit.YELLOW) if numbered else separator
        entry = lead + ink(f"{game.title} ", game.palette.accent)
        if kit.width(row + entry) <= kit.WIDTH + 1:
            row += entry
    return centre(row[:-2])


def _own_art(settings: Settings, name: str) -> Art:
    if not name:
        return _NO_ART
    path = settings.resolve(name)
    try:
        facts = path.stat()
    except OSError:
        return _art_in(path, ())
    return _art_in(path, (facts.st_ino, facts.st_size, facts.st_mtime_ns, facts.st_ctime_ns))


@lru_cache(maxsize=4)
def _art_in(path: Path, _stamp: tuple[int, ...]) -> Art:
    """Each version of the file is read once, as a bad one can hold up every caller for a second."""
    try:
        with path.open("rb") as file:
            return ansi_art.read_art(file.read(ansi_art.SIZE_LIMIT + 1))
    except (OSError, Refused) as error:
        log.error("%s cannot be shown: %s", path, error)
        return _NO_ART
