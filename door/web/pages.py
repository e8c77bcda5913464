"""Pages made from `templates/`, where all text is escaped, and their content policy."""

import secrets
from collections.abc import Iterator, Sequence
from http import HTTPStatus
from typing import TypeVar

import jinja2
import msgspec
from aiohttp import web

from door import kit
from door.art import cellar
from door.settings import Settings
from door.web import bundles, xterm

_POLICY = (
    "default-src 'none'; script-src 'nonce-{0}'; style-src 'nonce-{0}'; connect-src 'self';"
    " img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)

Response = TypeVar("Response", bound=web.StreamResponse)


def _as_json(document: object) -> str:
    return msgspec.json.encode(document).decode()


def _cells(rows: Sequence[kit.Row]) -> list[tuple[str, list[int]]]:
    """Each row's characters and their colours, as pictures.js reads them."""
    return [(kit.plain(row), list(row[1::2])) for row in map(kit.pad, rows)]


_templates = jinja2.Environment(
    loader=jinja2.PackageLoader("door.web"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_templates.filters.update(json=_as_json, cells=_cells, palette_class=bundles.palette_class)
_templates.globals.update(
    asset=bundles.path_of, xterm=xterm.path_of, icon=bundles.source("icon.svg"), WIDTH=kit.WIDTH
)


class Page:
    """A template and what fills it. Every template is also given `settings`, `root` and `nonce`.

    Each link within the site begins with `root`, which is the path in `[web] public_url`.
    """

    def __init__(self, template: str, settings: Settings, **facts: object) -> None:
        self._template = _templates.get_template(template)
        self._nonce = secrets.token_urlsafe(16)
        self._facts = dict(facts, settings=settings, root=settings.web.root, nonce=self._nonce)

    def response(self, status: HTTPStatus = HTTPStatus.OK) -> web.Response:
        return self.headed(web.Response(status=status, text=self._template.render(self._facts)))

    def parts(self) -> Iterator[bytes]:
        """Render the page piece by piece, if it is too long to hold in memory."""
        return (part.encode() for part in self._template.generate(self._facts))

    def headed(self, response: Response) -> Response:
        """Give a response this page's content type and content policy."""
        response.content_type, response.charset = "text/html", "utf-8"
        response.headers["Content-Security-Policy"] = _POLICY.format(self._nonce)
        return response


def open_json(document: object) -> web.Response:
    """Answer with JSON that any other site's scripts may read."""
    return web.Response(
        body=msgspec.json.encode(document),
        content_type="application/json",
        headers={"Access-Control-Allow-Origin": "*"},
    )


def sorry(settings: Settings, status: HTTPStatus, reason: str) -> web.Response:
    art = cellar(is_open=False)
    return Page("sorry.html", settings, status=status, reason=reason, art=art).response(status)
