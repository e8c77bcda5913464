"""The web port. A connection asks for one page and ends, or becomes a WebSocket line."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable
from http import HTTPStatus
from typing import IO, Protocol

from websockets.datastructures import Headers
from websockets.http11 import Request, Response
from websockets.server import ServerProtocol

from door.base.visit import Visit
from door.lines.browser import PROTOCOL, BrowserLine, RawLine
from door.lines.line import Line
from door.lines.listener import Gate
from door.lines.stream import CLOSE_SECONDS, StreamLine
from door.lines.telnet import TelnetLine
from door.lines.websocket import WebSocket

log = logging.getLogger(__name__)
logging.getLogger("websockets").setLevel(logging.WARNING)  # it logs lines for each call

LINE_PATH = "/line"
TELNET_PATH = "/telnet"
MAX_REQUEST = 8 * 1024
MAX_MESSAGE = 4 * 1024
RESPONSE_SECONDS = 120.0
_PART = 64 * 1024  # of a file, in memory at once
_HEADERS = {
    "Connection": "close",  # or idle connections would count against the visitor's address
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'none'; frame-ancestors 'none'",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}


Answer = Callable[[Line, Visit | None], None]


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


class FileResponse(Response):
    """With the status and headers of `head`. The connection sends the file, and closes it."""

    def __init__(self, head: Response, file: IO[bytes]) -> None:
        super().__init__(head.status_code, head.reason_phrase, head.headers, b"")
        del self.headers["Content-Length"]
        self.headers["Content-Length"] = str(file.tell())
        file.seek(0)
        self.file = file


def refusal(status: HTTPStatus, reason: str, **headers: str) -> Response:
    return response(f"{reason}\n".encode(), "text/plain; charset=utf-8", status, **headers)


async def listen(host: str, port: int, gate: Gate, answer: Answer, site: Site) -> asyncio.Server:
    """Call `answer` as each WebSocket opens."""
    return await gate.listen(
        host,
        port,
        lambda: _Connection(gate, answer, site),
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


def _protocols(headers: Headers) -> list[str]:
    offers = ",".join(headers.get_all("Sec-WebSocket-Protocol"))
    return [offer.strip() for offer in offers.split(",") if offer.strip()]


class _FtelnetLine(TelnetLine):
    """fTelnet speaks telnet, in CP437, inside its WebSocket."""

    way = "ftelnet"
    utf8 = False


class _Connection(StreamLine):
    """Once it is a WebSocket, it passes all that happens to the line inside."""

    def __init__(self, gate: Gate, answer: Answer, site: Site) -> None:
        super().__init__()
        self._answer, self._site = answer, site
        self._socket = ServerProtocol(max_size=MAX_MESSAGE)  # with no extension, so no compression
        self._open: tuple[WebSocket, StreamLine] | None = None
        self._asked = False
        self._drained = asyncio.Event()
        self._drained.set()
        self._request_bytes = 0
        self._responding: asyncio.Task[None] | None = None
        self._timer = asyncio.get_running_loop().call_later(gate.greeting_seconds, self.abort)

    def data_received(self, data: bytes) -> None:
        if self._open:
            self._open[0].receive(data)
        elif not self._asked:
            self._read_request(data)

    def write(self, data: bytes) -> None:
        """The gate's last words."""
        if self._open:
            line = self._open[1]
            (line.write_last if isinstance(line, BrowserLine) else line.write)(data)

    def pause_writing(self) -> None:
        self._drained.clear()
        if self._open:
            self._open[1].pause_writing()

    def resume_writing(self) -> None:
        self._drained.set()
        if self._open:
            self._open[1].resume_writing()

    def eof_received(self) -> None:
        if self._open:
            self._open[1].eof_received()

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        self._drained.set()
        super().connection_lost(exc)
        if self._open:
            self._open[0].lost(exc)
            self._open = None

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
        path, offered = request.path.partition("?")[0], _protocols(request.headers)
        if request.method not in ("GET", "HEAD"):
            reason = "Pages here can only be read."
            self._turn_away(refusal(HTTPStatus.METHOD_NOT_ALLOWED, reason, Allow="GET, HEAD"))
        elif path == LINE_PATH:
            self._open_line(
                request, (BrowserLine if offered else RawLine)(self._answered), PROTOCOL
            )
        # fTelnet asks for no path unless it is told one, and some boards' pages cannot tell it.
        elif path == TELNET_PATH or (path == "/" and offered):
            self._open_line(request, _FtelnetLine(self._answered), "binary")
        else:
            self._after(RESPONSE_SECONDS, self.abort)
            self._responding = asyncio.create_task(self._respond(path, request.method == "HEAD"))

    def _open_line(self, request: Request, line: StreamLine, protocol: str) -> None:
        offered = _protocols(request.headers)
        if not _may_open(request.headers, self._site.origins):
            page = request.headers.get_all("Origin")[0][:100]
            log.info("Refused %s, whose page %r is not in [web] origins.", self.address, page)
            reason = "That page may not open a line. The sysop can list it in [web] origins."
            self._turn_away(refusal(HTTPStatus.FORBIDDEN, reason))
        elif offered and protocol not in offered:
            reason = f"For telnet, ask for {TELNET_PATH} with the subprotocol binary."
            self._turn_away(refusal(HTTPStatus.BAD_REQUEST, reason))
        elif (handshake := self._socket.accept(request)).status_code != 101:
            self._turn_away(refusal(HTTPStatus.BAD_REQUEST, "This address takes a WebSocket."))
        else:
            assert self.transport
            if offered:
                handshake.headers["Sec-WebSocket-Protocol"] = protocol
            self._socket.send_response(handshake)
            self._open = WebSocket(self.transport, self._socket, line), line
            line.connection_made(self._open[0])

    def _answered(self, line: Line, visit: Visit | None = None) -> None:
        self._timer.cancel()
        self._answer(line, visit)

    async def _respond(self, path: str, head_only: bool) -> None:
        try:
            page = await self._site.respond(path)
        except Exception:
            log.exception("Could not make the page %r", path)
            page = refusal(HTTPStatus.INTERNAL_SERVER_ERROR, "The log tells the sysop what broke.")
        if head_only:
            page.body = b""
        super().write(page.serialize())
        if isinstance(page, FileResponse):
            with page.file:
                while not head_only and self.transport and (part := page.file.read(_PART)):
                    super().write(part)
                    await self._drained.wait()
                    await asyncio.sleep(0)
        if self.transport is not None:
            self.transport.close()

    def _turn_away(self, page: Response) -> None:
        """Closing at once, on unread input, would send a reset that could overtake the page."""
        self._asked = True
        super().write(page.serialize())
        self._after(CLOSE_SECONDS, self.abort)

    def _after(self, seconds: float, action: Callable[[], None]) -> None:
        self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(seconds, action)
