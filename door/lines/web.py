"""The web port: aiohttp behind the gate.

A connection carries one request, so a proxy's connection is always one visitor's.
"""

import asyncio
import logging
from collections.abc import Callable, Iterable
from http import HTTPStatus
from ipaddress import ip_address
from typing import cast

from aiohttp import StreamReader, hdrs, web
from aiohttp.typedefs import Handler

from door.lines.gate import Gate, Network, is_among, unmapped
from door.lines.listener import READMIT, Readmit, WebProtocol, open_port
from door.lines.proxy import Address
from door.lines.websocket import WebSocket

log = logging.getLogger(__name__)
_malformed_requests = logging.getLogger(f"{__name__}.requests")
_malformed_requests.setLevel(logging.CRITICAL)  # any visitor can provoke aiohttp's tracebacks

MAX_HEADER = 8 * 1024
MAX_POSTED = 5 * 2**20  # room for an InterBBS packet, which comes far faster than a caller types
RESPONSE_SECONDS = 120.0
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'none'; frame-ancestors 'none'",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "Server": "Trapdoor",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}


class Connection(WebProtocol):
    """Stands between the gate and aiohttp, to limit its time and to tell a line of its state."""

    transport: asyncio.Transport

    def __init__(self, port: "_Port", http: asyncio.Protocol) -> None:
        self._port, self._http = port, http
        self._timer: asyncio.TimerHandle | None = None
        self._unmetered: int | None = None  # bytes; None until the request has begun
        self.socket: WebSocket | None = None

    def readmit(self, address: Address | None = None, as_call: bool = False) -> str | None:
        """Count it against another address, or as a call. Gives the reason for a refusal."""
        readmit: Readmit = self.transport.get_extra_info(READMIT)
        return readmit(address, as_call)

    def drop_after(self, seconds: float | None) -> None:
        if self._timer:
            self._timer.cancel()
        if seconds is not None:
            self._timer = asyncio.get_running_loop().call_later(seconds, self.transport.abort)

    def put_out(self, words: bytes) -> None:
        if self.socket:
            self.socket.put_out(words)
        else:
            self.transport.abort()

    def metered(self, data: bytes) -> int:
        if self._unmetered is None:
            self._unmetered = MAX_POSTED if data.startswith(b"POST ") else 0
        free = min(self._unmetered, len(data))
        self._unmetered -= free
        return len(data) - free

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        self._port.connections[transport] = self
        self.drop_after(self._port.gate.greeting_seconds)
        self._http.connection_made(transport)

    def data_received(self, data: bytes) -> None:
        self._http.data_received(data)

    def eof_received(self) -> None:
        if self.socket:
            self.socket.line.eof_received()

    def pause_writing(self) -> None:
        self._http.pause_writing()
        if self.socket:
            self.socket.line.pause_writing()

    def resume_writing(self) -> None:
        self._http.resume_writing()
        if self.socket:
            self.socket.line.resume_writing()

    def connection_lost(self, exc: Exception | None) -> None:
        self.drop_after(None)
        del self._port.connections[self.transport]
        self._http.connection_lost(exc)
        if self.socket:
            self.socket.let_go()
            self.socket = None


CONNECTION = web.RequestKey("connection", Connection)


async def listen(host: str, port: int, gate: Gate, app: web.Application) -> asyncio.Server:
    web_port = _Port(gate)
    app.middlewares.insert(0, web_port.admit)
    runner = web.AppRunner(
        app,
        logger=_malformed_requests,
        access_log=None,
        max_line_size=MAX_HEADER,
        max_field_size=MAX_HEADER,
        auto_decompress=False,
    )
    await runner.setup()
    new_protocol = cast(Callable[[], asyncio.Protocol], runner.server)
    return await open_port(
        gate,
        host,
        port,
        lambda: Connection(web_port, new_protocol()),
        _gate_refusal,
        for_pages=True,
    )


def refusal(status: HTTPStatus, reason: str) -> web.Response:
    return web.Response(status=status, text=f"{reason}\n")


async def read_at_most(body: StreamReader, size: int) -> bytes:
    try:
        return await body.readexactly(size)
    except asyncio.IncompleteReadError as shorter:
        return shorter.partial


def takes_gzip(request: web.Request) -> bool:
    return "gzip" in request.headers.get(hdrs.ACCEPT_ENCODING, "")


def finish_headers(request: web.Request, response: web.StreamResponse) -> None:
    """Done for every response. Only a handler that streams must call it, before it begins."""
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    response.headers[hdrs.VARY] = hdrs.ACCEPT_ENCODING
    response.force_close()
    is_packed = hdrs.CONTENT_ENCODING in response.headers or response.content_type == "image/png"
    if takes_gzip(request) and not is_packed:
        response.enable_compression(web.ContentCoding.gzip)


def forwarded_for(peer: Address, headers: Iterable[str], proxies: list[Network]) -> Address:
    """Each proxy adds the address that called it, so the last that is no proxy is the visitor.

    Whatever comes before that was written by the visitor. Raises ValueError for a bad address.
    """
    hops = [hop.strip() for header in headers for hop in header.split(",") if hop.strip()]
    while hops and is_among(peer, proxies):
        peer = unmapped(ip_address(hops.pop().partition("%")[0]))
    return peer


class _Port:
    def __init__(self, gate: Gate) -> None:
        self.gate = gate
        self.connections: dict[asyncio.BaseTransport | None, Connection] = {}
        self._told_of_proxy = False

    @web.middleware
    async def admit(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        if (connection := self.connections.get(request.transport)) is None:
            raise ConnectionResetError
        request[CONNECTION] = connection
        connection.drop_after(RESPONSE_SECONDS)
        response: web.StreamResponse | None = self._refusal_of_visitor(request)
        try:
            if response is None:
                response = await handler(request)
        except ConnectionError:
            raise
        except web.HTTPException as error:
            finish_headers(request, error)
            raise
        except Exception:
            log.exception("Could not make the page %r", request.path)
            reason = "The log tells the sysop what broke."
            response = refusal(HTTPStatus.INTERNAL_SERVER_ERROR, reason)
        if not response.prepared:
            finish_headers(request, response)
        return response

    def _refusal_of_visitor(self, request: web.Request) -> web.Response | None:
        """From a listed proxy, the visitor takes the proxy's place at the gate."""
        if not (headers := request.headers.getall(hdrs.X_FORWARDED_FOR, None)):
            return None
        peer = ip_address(request.remote or "")
        if not is_among(peer, self.gate.web_proxies):
            self._suggest_listing(peer)
            return None
        try:
            visitor = forwarded_for(peer, headers, self.gate.web_proxies)
        except ValueError:
            reason = "The proxy's X-Forwarded-For must hold addresses alone, with no port."
            return refusal(HTTPStatus.BAD_REQUEST, reason)
        if why := request[CONNECTION].readmit(visitor):
            return refusal(HTTPStatus.TOO_MANY_REQUESTS, why)
        return None

    def _suggest_listing(self, peer: Address) -> None:
        if peer.is_private and not self._told_of_proxy:
            self._told_of_proxy = True
            log.warning(
                "%s sends X-Forwarded-For. If it is your proxy, list it in [web] proxies,"
                " or all its visitors will share one address's limits.",
                peer,
            )


def _gate_refusal(reason: str) -> bytes:
    """For a connection that is turned away before aiohttp sees it."""
    body = f"{reason}\n".encode()
    return (
        b"HTTP/1.1 429 Too Many Requests\r\nContent-Type: text/plain; charset=utf-8\r\n"
        b"Content-Length: %d\r\nConnection: close\r\n\r\n%s" % (len(body), body)
    )
