"""The site's scripts and styles, which browsers keep until they change.

Each page has one script and one style sheet, joined from the files in `assets/`, so that a first
visit takes few connections.
"""

import gzip
from functools import cache
from hashlib import blake2b
from importlib.resources import files
from pathlib import PurePath

from aiohttp import hdrs, web
from msgspec import Struct

from door import kit
from door.lines.web import takes_gzip
from door.terminal.colours import VGA

ROUTE = "/assets/"
BUNDLES = {
    "page.css": ("site.css", "halls.css", "result_card.css", "paper.css"),
    "play.css": ("site.css", "terminal.css", "play.css"),
    "replay.css": ("site.css", "terminal.css"),
    "page.js": ("glyphs.js", "pictures.js", "copy.js", "result_card.js"),
    "play.js": (
        "glyphs.js", "screen.js", "line.js", "touch.js", "slips.js", "entry.js", "transcript.js",
        "copy.js", "play.js",
    ),
    "replay.js": ("glyphs.js", "screen.js", "replay.js"),
}  # fmt: skip
_KINDS = {".css": "text/css", ".js": "text/javascript"}
_FOR_GOOD = "public, max-age=31536000, immutable"
_PALE_BARS = (kit.GREEN, kit.CYAN, kit.GREY)  # on which only black has contrast enough
_TOO_DARK = (kit.DARK_GREY, kit.LIGHT_BLUE)  # to read on black


class Asset(Struct, frozen=True):
    kind: str
    body: bytes
    gzipped: bytes
    version: str

    @classmethod
    def of(cls, name: str, body: bytes) -> "Asset":
        version = blake2b(body, digest_size=6).hexdigest()
        return cls(_KINDS[PurePath(name).suffix], body, gzip.compress(body), version)

    def response(self, request: web.Request, keep: str) -> web.Response:
        """Send it, packed if the browser allows. `keep` is the Cache-Control header."""
        response = web.Response(body=self.body, content_type=self.kind, charset="utf-8")
        response.headers[hdrs.CACHE_CONTROL] = keep
        if takes_gzip(request):
            response.body = self.gzipped
            response.headers[hdrs.CONTENT_ENCODING] = "gzip"
        return response


def source(name: str) -> str:
    return (files("door.web") / "assets" / name).read_text("utf-8")


@cache
def bundle(name: str) -> Asset:
    parts = [source(part) for part in BUNDLES[name]]
    if name.endswith(".css"):
        parts.insert(0, _colours())
    return Asset.of(name, "\n".join(parts).encode())


def path_of(name: str) -> str:
    return f"{ROUTE}{name}?v={bundle(name).version}"


async def serve(request: web.Request) -> web.Response:
    if (name := request.match_info["name"]) not in BUNDLES:
        raise web.HTTPNotFound
    asset = bundle(name)
    is_current = request.query.get("v") == asset.version
    return asset.response(request, _FOR_GOOD if is_current else "no-store")


def palette_class(palette: kit.Palette) -> str:
    """Give the CSS classes for a game's colours.

    They set `--bar`, with `--on-bar` and `--title` for text on it, and `--accent` for text on
    black.
    """
    bright = palette.accent | 8
    accent = kit.LIGHT_CYAN if bright in _TOO_DARK else bright
    return f"bar{palette.bar or kit.DARK_GREY} accent{accent}"


def _colours() -> str:
    rules = []
    for number, colour in enumerate(VGA):
        text, title = ("#000", "#000") if number in _PALE_BARS else ("#fff", "var(--vga14)")
        rules += [
            f":root {{ --vga{number}: {colour}; }}",
            f".accent{number} {{ --accent: {colour}; }}",
            f".bar{number} {{ --bar: {colour}; --on-bar: {text}; --title: {title}; }}",
        ]
    return "\n".join(rules)
