"""Serves xterm.js, so that visitors ask no other host for it.

It comes from the sysop's folder, or is fetched once and kept.
"""

import asyncio
import hashlib
import logging
import os
from base64 import b64encode
from contextlib import suppress
from http import HTTPStatus
from pathlib import Path

import aiohttp
from aiohttp import web

from door.base.clock import MINUTE
from door.base.errors import Refused
from door.base.files import make_folder, replace_file
from door.calls.host import Host
from door.lines.web import read_at_most, refusal
from door.settings import Settings
from door.web.bundles import Asset

log = logging.getLogger(__name__)

VERSION = "6.0.0"
ROUTE = "/xterm/"
SCRIPT, STYLE = "lib/xterm.js", "css/xterm.css"
SHA384 = {
    SCRIPT: "f/1U6Z9wM4D71a5eRXEZnyOTMOvjqxr2XLwh+Go1OvIl3L3tOcvUrzudnhbECwl4",
    STYLE: "n2n7twoohnW+d3myBKaUgl7DSiwidw6MkQy9oesGzkPpMjejKRR3XlnD+5yCdtBD",
}
MIRROR = "TRAPDOOR_XTERM_MIRROR"  # in the environment: another address to fetch from, or "off"
RETRY_AFTER = MINUTE
_CDN = f"https://cdn.jsdelivr.net/npm/@xterm/xterm@{VERSION}/"
_FETCH_SECONDS = 15
_MOST_BYTES = 1024 * 1024
_CURE = (
    f"Unpack the npm package @xterm/xterm {VERSION} into a folder, and name it as [web] xterm."
    " Until then, browsers can play only in plain text."
)


def path_of(file: str) -> str:
    return f"{ROUTE}{file}?v={VERSION}"


class Xterm:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._loaded: dict[str, dict[str, Asset]] = {}  # by [web] xterm, and then by file
        self._loading = asyncio.Lock()
        self._failed_until: dict[str, int] = {}
        if host.settings.web.xterm:  # the sysop should hear of a wrong folder before callers do
            _from_sysops_folder(host.settings)

    def routes(self) -> list[web.RouteDef]:
        return [web.get(ROUTE + "{file:.+}", self._serve)]

    async def _serve(self, request: web.Request) -> web.Response:
        if (file := request.match_info["file"]) not in SHA384:
            raise web.HTTPNotFound
        if files := await self._files(self._host.settings):
            return files[file].response(request, "public, max-age=604800")
        return refusal(HTTPStatus.SERVICE_UNAVAILABLE, "The log tells the sysop what is missing.")

    async def _files(self, settings: Settings) -> dict[str, Asset] | None:
        folder, clock = settings.web.xterm, self._host.clock
        async with self._loading:
            is_due = (
                folder not in self._failed_until or clock.steady() >= self._failed_until[folder]
            )
            if folder not in self._loaded and is_due:
                try:
                    self._loaded[folder] = await _load(settings)
                except Refused as refused:
                    log.error("%s", refused)
                    self._failed_until[folder] = clock.steady() + RETRY_AFTER
        return self._loaded.get(folder)


async def _load(settings: Settings) -> dict[str, Asset]:
    if settings.web.xterm:
        bodies = _from_sysops_folder(settings)
    else:
        folder = settings.data_folder / f"xterm-{VERSION}"
        bodies = {file: await _kept_or_fetched(folder, file) for file in SHA384}
    return {file: await asyncio.to_thread(Asset.of, file, body) for file, body in bodies.items()}


def _from_sysops_folder(settings: Settings) -> dict[str, bytes]:
    try:
        return {file: (settings.resolve(settings.web.xterm) / file).read_bytes() for file in SHA384}
    except OSError as error:
        raise Refused(
            f"[web] xterm: {error.filename}: {error.strerror}; name the folder of the npm package"
            f' @xterm/xterm {VERSION}, or "" for the server to fetch it'
        ) from None


async def _kept_or_fetched(folder: Path, file: str) -> bytes:
    path = folder / file
    with suppress(OSError):
        if _is_genuine(file, body := path.read_bytes()):
            return body
    body = await _fetch(file)
    try:
        make_folder(path.parent)
        replace_file(path, body)
    except OSError as error:
        log.warning("Could not keep %s: %s. It will be fetched again.", path, error.strerror)
    return body


async def _fetch(file: str) -> bytes:
    source = os.environ.get(MIRROR) or _CDN
    if source == "off":
        raise Refused(f"xterm.js was not fetched, as {MIRROR} is off. {_CURE}")
    address = f"{source.rstrip('/')}/{file}"
    timeout = aiohttp.ClientTimeout(total=_FETCH_SECONDS)
    try:
        async with (
            aiohttp.ClientSession(timeout=timeout, trust_env=True) as session,
            session.get(address, raise_for_status=True) as reply,
        ):
            body = await read_at_most(reply.content, _MOST_BYTES)
    except (aiohttp.ClientError, TimeoutError) as error:
        cause = str(error) or "no answer came in time"
        raise Refused(f"Could not fetch {address}: {cause}. {_CURE}") from None
    if not _is_genuine(file, body):
        raise Refused(f"{address} is not the file that was expected, and was not kept. {_CURE}")
    log.info("Fetched %s", address)
    return body


def _is_genuine(file: str, body: bytes) -> bool:
    return b64encode(hashlib.sha384(body).digest()).decode() == SHA384[file]
