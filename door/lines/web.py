"""The web port. A connection asks for one page and ends, or becomes a WebSocket line."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable
from http import HTTPStatus
from typing import Protocol

from websockets.datastructures import Headers
from websockets.frames import DATA_OPCODES, CloseCode, Frame
from websockets.http11 import Request, Response
from websockets.protocol import State
from websockets.server import ServerProtocol

from door.lines.line import Line
from door.lines.listener import Gate
from door.lines.stream import CLOSE_SECONDS, StreamLine

log = logging.getLogger(__name__)
logging.getLogger("websockets").setLevel(logging.WARNING)  # it logs lines for each call

LINE_PATH = "/line"
MAX_REQUEST = 8 * 1024
MAX_MESSAGE = 4 * 1024
RESPONSE_SECONDS = 120.0
PING_SECONDS = 30.0  # web proxies drop a line that is silent for a minute
_HEADERS = {
    "Connection": "close",  # or idle connections would count against the visitor's address
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'none'; frame-ancestors 'none'",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}


class Site(Protocol):
    @property
    def origins(self) -> Iterable[str]:
        """Pages elsewhere that may open a line."""

    def respond(self, path: str) -> Awaitable[Response]: ...


def response(
    body: bytes, kind: str, status: HTTPStatus = HTTPStatus.OK, **headers: str
) -> Response:
    """A header is named as in `Cache_Control`."""
    fields = _HEADERS | {name.replace("_", "-"): value for name, value in headers.items()}
    fields |= {"Content-Type": kind, "Content-Length": str(len(body))}
    return Response(status.value, status.phrase, Headers(fields), body)


def refusal(status: HTTPStatus, reason: str, **headers: str) -> Response:
    return response(f"{reason}\n".encode(), "text/plain; charset=utf-8", status, **headers)


async def listen(
    host: str, port: int, gate: Gate, answer: Callable[[Line], None], site: Site
) -> asyncio.Server:
    """Call `answer` as each WebSocket opens."""
    return await gate.listen(
        host,
        port,
        lambda: _WebLine(gate, answer, site),
        lambda reason: refusal(HTTPStatus.TOO_MANY_REQUESTS, reason).serialize(),
    )


def _may_open(headers: Headers, listed: Iterable[str]) -> bool:
    """Every browser names the page that opens a WebSocket, and no page can forge that."""
    own = [f"{scheme}://{host}" for host in headers.get_all("Host") for scheme in ("http", "https")]
    allowed = set(map(_origin, [*own, *listed]))
    return all(_origin(origin) in allowed for origin in headers.get_all("Origin"))


def _origin(address: str) -> str:
    scheme, _, rest = address.strip().lower().partition("://")
    host = rest.partition("/")[0].removesuffix(":443" if scheme == "https" else ":80")
    return f"{scheme}://{host}"


class _WebLine(StreamLine):
    way = "web"
    terminal_name = "xterm.js"
    size = (80, 24)
    utf8 = True

    def __init__(self, gate: Gate, answer: Callable[[Line], None], site: Site) -> None:
        super().__init__()
        self._answer, self._site = answer, site
        self._socket = ServerProtocol(max_size=MAX_MESSAGE)  # with no extension, so no compression
        self._asked = False
        self._request_bytes = 0
        self._responding: asyncio.Task[None] | None = None
        self._timer = asyncio.get_running_loop().call_later(gate.greeting_seconds, self.abort)

    def data_received(self, data: bytes) -> None:
        if not self._asked:
            self._read_request(data)
        elif self._socket.state is State.OPEN:
            self._socket.receive_data(data)
            self._take_frames(self._socket.events_received())

    def write(self, data: bytes) -> None:
        if self._socket.state is State.OPEN:
            self._socket.send_binary(data)
            self._flush()

    async def close(self) -> None:
        if self._socket.state is State.OPEN:
            self._socket.send_close(CloseCode.NORMAL_CLOSURE)
            self._flush()
        await super().close()

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        super().connection_lost(exc)

    def _read_request(self, data: bytes) -> None:
        room = MAX_REQUEST - self._request_bytes
        self._request_bytes += len(data)
        self._socket.receive_data(data[:room])
        if events := self._socket.events_received():
            assert isinstance(events[0], Request)
            self._route(events[0])
        elif self._socket.handshake_exc:
            self._turn_away(refusal(HTTPStatus.BAD_REQUEST, "This port takes HTTP GET requests."))
        elif self._request_bytes >= MAX_REQUEST:
            reason = f"A request may be {MAX_REQUEST} bytes long. Clear this site's cookies."
            self._turn_away(refusal(HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE, reason))

    def _route(self, request: Request) -> None:
        self._asked = True
        path = request.path.partition("?")[0]
        if request.method not in ("GET", "HEAD"):
            reason = "Pages here can only be read."
            self._turn_away(refusal(HTTPStatus.METHOD_NOT_ALLOWED, reason, Allow="GET, HEAD"))
        elif path != LINE_PATH:
            self._after(RESPONSE_SECONDS, self.abort)
            self._responding = asyncio.create_task(self._respond(path, request.method == "HEAD"))
        elif not _may_open(request.headers, self._site.origins):
            log.info("Refused %s, whose page is not in [web] origins.", self.address)
            reason = "That page may not open a line. The sysop can list it in [web] origins."
            self._turn_away(refusal(HTTPStatus.FORBIDDEN, reason))
        elif (handshake := self._socket.accept(request)).status_code != 101:
            self._turn_away(refusal(HTTPStatus.BAD_REQUEST, "This address takes a WebSocket."))
        else:
            self._socket.send_response(handshake)
            self._flush()
            self._after(PING_SECONDS, self._ping)
            self._answer(self)

    async def _respond(self, path: str, head_only: bool) -> None:
        try:
            page = await self._site.respond(path)
        except Exception:
            log.exception("Could not make the page %r", path)
            page = refusal(HTTPStatus.INTERNAL_SERVER_ERROR, "The log tells the sysop what broke.")
        if head_only:
            page.body = b""
        super().write(page.serialize())
        if self.transport is not None:
            self.transport.close()

    def _turn_away(self, page: Response) -> None:
        """Closing at once, on unread input, would send a reset that could overtake the page."""
        self._asked = True
        super().write(page.serialize())
        self._after(CLOSE_SECONDS, self.abort)

    def _take_frames(self, events: Iterable[Request | Response | Frame]) -> None:
        for event in events:
            if isinstance(event, Frame) and event.opcode in DATA_OPCODES and event.data:
                self.deliver(bytes(event.data))
        self._flush()
        if self._socket.state is not State.OPEN:
            self._hang_up()

    def _ping(self) -> None:
        if self._socket.state is State.OPEN:
            self._socket.send_ping(b"")
            self._flush()
            self._after(PING_SECONDS, self._ping)

    def _flush(self) -> None:
        if data := b"".join(self._socket.data_to_send()):
            super().write(data)

    def _after(self, seconds: float, action: Callable[[], None]) -> None:
        self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(seconds, action)
