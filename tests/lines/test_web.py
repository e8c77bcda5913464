import asyncio
from contextlib import suppress
from ipaddress import ip_network
from socket import create_connection

import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed, InvalidStatus

from door.lines import web, websocket
from door.lines.listener import Gate
from tests.lines.rig import until
from tests.web.visitor import fetch


class Port:
    """A web port, its site, and the receiver of its lines."""

    origins = ("HTTPS://bbs.example.org:443/",)

    def __init__(self):
        self.gate, self.lines, self.visits = Gate(), [], []
        self.heard, self.hang_ups, self.drains = b"", 0, 0

    async def respond(self, path):
        return web.response(path.encode() * (4_000_000 if path == "/big" else 1), "text/plain")

    def answer(self, line, visit):
        self.lines.append(line)
        self.visits.append(visit)
        line.attach(self)

    def received(self, data):
        self.heard += data

    def drained(self):
        self.drains += 1

    def resized(self):
        pass

    def hung_up(self):
        self.hang_ups += 1

    def dial(self, path=web.LINE_PATH, **options):
        return connect(f"ws://127.0.0.1:{self.number}{path}", proxy=None, **options)

    async def ask(self, data):
        """All that comes back before the port hangs up."""
        reader, writer = await asyncio.open_connection("127.0.0.1", self.number)
        writer.write(data)
        reply = b""
        with suppress(ConnectionResetError):
            while part := await asyncio.wait_for(reader.read(65536), 30):
                reply += part
        writer.close()
        return reply


@pytest.fixture
async def port(monkeypatch):
    monkeypatch.setattr(web, "CLOSE_SECONDS", 0.05)
    port = Port()
    server = await web.listen("127.0.0.1", 0, port.gate, port.answer, port)
    port.number = server.sockets[0].getsockname()[1]
    yield port
    server.close()
    for line in port.lines:
        await line.close()
    await until(lambda: not port.gate._calls)


async def test_a_line_carries_bytes_both_ways_uncompressed(port):
    async with port.dial(compression="deflate") as browser:
        assert "Sec-WebSocket-Extensions" not in browser.response.headers
        await browser.send("é")
        await browser.send([b"a", b"b"])
        await until(lambda: port.heard == "éab".encode())
        (line,) = port.lines
        assert (line.way, line.utf8, line.size, line.address) == (
            "web",
            True,
            (80, 24),
            "127.0.0.1",
        )
        line.write(b"\xff\x1b[H")
        await line.close()
        assert [message async for message in browser] == [b"\xff\x1b[H"]
        assert (browser.close_code, port.hang_ups) == (1000, 0)


async def test_closing_the_page_hangs_up(port):
    async with port.dial(close_timeout=0):
        pass
    await until(lambda: port.hang_ups == 1)


@pytest.mark.parametrize("origin", ["http://127.0.0.1:{}", "https://bbs.example.org", None])
async def test_own_pages_listed_ones_and_programs_may_open_a_line(port, origin):
    async with port.dial(origin=origin and origin.format(port.number), close_timeout=0):
        assert len(port.lines) == 1


@pytest.mark.parametrize(
    "origin",
    ["null", "http://127.0.0.1:1", "http://bbs.example.org", "https://bbs.example.org.test"],
)
async def test_other_pages_may_not(port, origin):
    with pytest.raises(InvalidStatus, match="403"):
        await port.dial(origin=origin)
    assert not port.lines


async def test_a_message_has_a_limit(port):
    async with port.dial(close_timeout=0) as browser:
        await browser.send(b"a" * web.MAX_MESSAGE)
        await browser.send(b"b" * (web.MAX_MESSAGE + 1))
        await until(lambda: port.hang_ups)
        await port.lines[0].close()
        with pytest.raises(ConnectionClosed, match="1009"):
            await browser.recv()
    assert port.heard == b"a" * web.MAX_MESSAGE


async def test_a_request_has_a_limit(port):
    start, end = b"GET /a HTTP/1.1\r\nCookie: ", b"\r\n\r\n"
    full = start.ljust(web.MAX_REQUEST - len(end), b"x")
    port.gate.input_rate = 0
    assert (await port.ask(full + end)).startswith(b"HTTP/1.1 200")
    assert (await port.ask(full + b"x" + end)).startswith(b"HTTP/1.1 431")


async def test_an_unfinished_request_is_dropped(port):
    port.gate.greeting_seconds = 0.05
    assert await port.ask(b"GET / HTTP/1.1\r\n") == b""


async def test_an_unread_page_is_dropped(port, monkeypatch):
    monkeypatch.setattr(web, "RESPONSE_SECONDS", 0.2)
    reader, writer = await asyncio.open_connection("127.0.0.1", port.number)
    writer.write(b"GET /big HTTP/1.1\r\n\r\n")
    assert await reader.readline() == b"HTTP/1.1 200 OK\r\n"
    await until(lambda: not port.gate._calls)
    writer.close()


@pytest.mark.parametrize(
    ("asked", "status"),
    [
        (b"GET / HTTP/1.0\r\n\r\n", b"200"),
        (b"DELETE / HTTP/1.1\r\n\r\n", b"405"),
        (b"GET /line HTTP/1.1\r\n\r\n", b"400"),
        (b"\xff\xfd\x03hello\r\n", b"400"),
        (b"GET / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n", b"400"),
    ],
)
async def test_odd_requests_get_an_answer(port, asked, status):
    assert (await port.ask(asked)).split()[1] == status


async def test_head_has_no_body(port):
    reply = await port.ask(b"HEAD /abc HTTP/1.1\r\n\r\n")
    assert reply.endswith(b"Content-Length: 4\r\n\r\n")


async def test_lines_count_against_an_address_and_finished_pages_do_not(port):
    port.gate.max_per_address = 2
    async with port.dial(close_timeout=0):
        for _ in range(20):
            assert (await port.ask(b"GET / HTTP/1.1\r\n\r\n")).startswith(b"HTTP/1.1 200")
        async with port.dial(close_timeout=0):
            reply = await fetch(port.number, "/")
    assert reply.status == 429 and "the limit is 2" in reply.text


async def test_a_flood_is_told_why_it_is_cut_off(port):
    port.gate.input_rate = 2000
    async with port.dial(close_timeout=0) as browser:
        await browser.send(b"a" * web.MAX_MESSAGE)
        assert b"Too much input" in await browser.recv()
    assert port.hang_ups == 1


async def test_a_proxy_gives_the_true_address(port):
    port.gate.proxies = [ip_network("127.0.0.1")]
    socket = create_connection(("127.0.0.1", port.number))
    socket.sendall(b"PROXY TCP4 203.0.113.7 127.0.0.1 4000 80\r\n")
    async with port.dial(sock=socket, close_timeout=0):
        assert port.lines[0].address == "203.0.113.7"


async def test_a_slow_browser_backs_up_drains_and_at_last_is_dropped(port):
    async with port.dial(close_timeout=0, max_queue=None) as browser:
        (line,) = port.lines

        def back_up():
            browser.transport.pause_reading()
            while not line.backed_up:
                line.write(bytes(60_000))

        back_up()
        browser.transport.resume_reading()
        await until(lambda: port.drains and not line.backed_up)
        port.gate.stall_seconds = 0.05
        back_up()
        line.write(bytes(20_000_000))
        await until(lambda: port.hang_ups)


async def test_a_quiet_line_is_pinged(port, monkeypatch):
    monkeypatch.setattr(websocket, "PING_SECONDS", 0.01)
    monkeypatch.setattr(websocket, "_MISSED_PINGS", 10_000)
    async with port.dial(close_timeout=0) as browser:
        frames = []
        monkeypatch.setattr(browser, "process_event", frames.append)
        await until(lambda: len(frames) >= 2)
    assert {frame.opcode.name for frame in frames[:2]} == {"PING"}
    assert port.heard == b""


async def test_a_dead_line_is_dropped_within_20_seconds_and_a_live_one_is_not(port):
    assert websocket.PING_SECONDS * (websocket._MISSED_PINGS + 1) < 20
    async with port.dial(close_timeout=0) as browser:
        socket = port.lines[0].transport
        for _ in range(5):
            socket._ping()
            await until(lambda: not socket._unanswered)
        browser.transport.pause_reading()
        for _ in range(websocket._MISSED_PINGS):
            socket._ping()
        assert not socket.is_closing()
        socket._ping()
        await until(lambda: port.hang_ups)
