"""The frame around every page, and its content policy.

A page carries its own styles and scripts, so that a visit takes few of an address's connections.
"""

import secrets
from collections.abc import Sequence
from functools import cache
from http import HTTPStatus
from importlib.resources import files
from urllib.parse import quote

import msgspec
from msgspec import Struct
from websockets.http11 import Response

from door import kit
from door.lines.web import response
from door.settings import Settings
from door.terminal.colours import VGA
from door.web import xterm
from door.web.markup import Html, joined, tag

_POLICY = (
    "default-src 'none'; script-src 'nonce-{0}'; style-src 'nonce-{0}'; connect-src 'self';"
    " img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_PLACES = {"Play": "/", "Halls": "/halls"}
_PALE_BARS = (kit.GREEN, kit.CYAN, kit.GREY)  # on which only black has contrast enough
_TOO_DARK = (kit.DARK_GREY, kit.LIGHT_BLUE)  # to read on black
_ON_BAR = {True: "--on-bar:#000;--title:#000", False: "--on-bar:#fff;--title:var(--vga14)"}
_COLOURS = "".join(
    f":root{{--vga{n}:{colour}}}.accent{n}{{--accent:{colour}}}"
    f".bar{n}{{--bar:{colour};{_ON_BAR[n in _PALE_BARS]}}}"
    for n, colour in enumerate(VGA)
)


class WebPage(Struct, frozen=True):
    title: str
    body: Html
    scripts: Sequence[str] = ("pictures.js",)  # in assets, after glyphs.js
    styles: Sequence[str] = ("halls.css",)  # in assets, after site.css
    terminal: bool = False  # it needs xterm.js
    status: HTTPStatus = HTTPStatus.OK
    preview: str = ""  # what a chat program shows under a link to it


def palette_class(palette: kit.Palette) -> str:
    """Sets `--bar`, `--on-bar` and `--title` for text on it, and `--accent` for text on black."""
    bright = palette.accent | 8
    accent = kit.LIGHT_CYAN if bright in _TOO_DARK else bright
    return f"bar{palette.bar or kit.DARK_GREY} accent{accent}"


def as_data(document: object) -> str:
    """For a data attribute, which a script reads as JSON."""
    return msgspec.json.encode(document).decode()


def picture(rows: Sequence[kit.Row], label: str) -> Html:
    cells = [(kit.plain(row), list(row[1::2])) for row in map(kit.pad, rows)]
    size = {"width": 8 * kit.WIDTH, "height": 16 * len(rows)}
    return tag("canvas", role="img", aria_label=label, data_cells=as_data(cells), **size)


def served(page: WebPage, settings: Settings) -> Response:
    nonce, board = secrets.token_urlsafe(16), settings.board.name
    scripts = ["glyphs.js", *["screen.js"] * page.terminal, *page.scripts]
    styles = ["site.css", *page.styles]
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("title", f"{page.title} - {board}"),
        *_preview(page, board),
        tag("link", rel="icon", href="data:image/svg+xml," + quote(_asset("icon.svg"))),
        xterm.tags(settings, nonce) if page.terminal else "",
        tag("style", Html(_COLOURS), *map(_asset, styles), nonce=nonce),
    )
    links = [
        tag("a", name, href=path, aria_current="page" if name == page.title else None)
        for name, path in _PLACES.items()
    ]
    body = tag(
        "body",
        tag(
            "header",
            tag("a", board, href="/", class_="board"),
            tag("nav", *links, aria_label="Site"),
        ),
        page.body,
        tag("script", *map(_asset, scripts), type="module", nonce=nonce),
    )
    document = joined(Html("<!doctype html>"), tag("html", head, body, lang="en"))
    return response(
        document.encode(),
        "text/html; charset=utf-8",
        page.status,
        Content_Security_Policy=_POLICY.format(nonce),
    )


def _preview(page: WebPage, board: str) -> list[Html]:
    facts = {"site_name": board, "title": page.title, "description": page.preview}
    tags = [tag("meta", property=f"og:{name}", content=text) for name, text in facts.items()]
    return tags if page.preview else []


@cache
def _asset(name: str) -> Html:
    return Html((files("door.web") / "assets" / name).read_text("utf-8"))
