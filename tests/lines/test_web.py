import asyncio
import json
from contextlib import asynccontextmanager, suppress
from ipaddress import ip_address, ip_network
from socket import create_connection

import pytest
from aiohttp import web as aioweb
from hypothesis import given
from hypothesis import strategies as st
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed, InvalidStatus

from door.lines import web, web_calls, websocket
from door.lines.browser import PROTOCOL
from door.lines.gate import PAGES_PER_ADDRESS, Gate
from tests.lines.rig import until
from tests.web.visitor import fetch

LOOPBACK = [ip_network("127.0.0.1")]


class Port:
    """A web port, its site, and the receiver of its lines."""

    def __init__(self):
        self.gate, self.lines, self.visits = Gate(), [], []
        self.heard, self.hang_ups, self.drains = b"", 0, 0
        calls = web_calls.WebCalls(self.answer, lambda: ["HTTPS://bbs.example.org:443/"])
        self.app = aioweb.Application()
        self.app.add_routes([*calls.routes(), aioweb.get("/{page}", self.respond)])

    async def respond(self, request):
        if request.path == "/broken":
            raise KeyError("secret")
        return aioweb.Response(text=request.path * (4_000_000 if request.path == "/big" else 1))

    def answer(self, line, visit):
        self.lines.append(line)
        self.visits.append(visit)
        line.attach(self)

    def received(self, data):
        self.heard += data

    def drained(self):
        self.drains += 1

    def named(self):
        pass

    def resized(self):
        pass

    def hung_up(self):
        self.hang_ups += 1

    def dial(self, path=web_calls.LINE_PATH, subprotocols=(PROTOCOL,), **options):
        address = f"ws://127.0.0.1:{self.number}{path}"
        return connect(address, subprotocols=subprotocols, proxy=None, **options)

    @asynccontextmanager
    async def call(self, forwarded_for=None, **options):
        """As our own page does. The call has been answered when this gives its socket."""
        headers = {"X-Forwarded-For": forwarded_for} if forwarded_for else {}
        async with self.dial(additional_headers=headers, close_timeout=0, **options) as page:
            before = len(self.lines)
            await page.send('{"size": [80, 24]}')
            await until(lambda: len(self.lines) > before)
            yield page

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
async def port():
    port = Port()
    server = await web.listen("127.0.0.1", 0, port.gate, port.app)
    port.number = server.sockets[0].getsockname()[1]
    yield port
    server.close()
    for line in port.lines:
        await line.close()
    await until(lambda: not port.gate._calls and not port.gate._pages)


async def test_a_line_carries_bytes_both_ways_uncompressed(port):
    async with port.call(compression="deflate") as browser:
        assert "Sec-WebSocket-Extensions" not in browser.response.headers
        await browser.send("é".encode())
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
    async with port.call():
        pass
    await until(lambda: port.hang_ups == 1)


@pytest.mark.parametrize("origin", ["http://127.0.0.1:{}", "https://bbs.example.org", None])
async def test_own_pages_listed_ones_and_programs_may_open_a_line(port, origin):
    async with port.call(origin=origin and origin.format(port.number)):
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
    async with port.call() as browser:
        await browser.send(b"a" * websocket.MAX_MESSAGE)
        await browser.send(b"b" * (websocket.MAX_MESSAGE + 1))
        await until(lambda: port.hang_ups)
        await port.lines[0].close()
        with pytest.raises(ConnectionClosed, match="1009"):
            await browser.recv()
    assert port.heard == b"a" * websocket.MAX_MESSAGE


async def test_a_header_has_a_limit(port):
    assert (await fetch(port.number, "/a", Cookie="x" * (web.MAX_HEADER - 100))).status == 200
    port.gate.input_rate = 0
    assert (await fetch(port.number, "/a", Cookie="x" * (web.MAX_HEADER + 1))).status == 400


async def test_a_line_that_names_no_subprotocol_is_refused(port):
    with pytest.raises(InvalidStatus, match="400"):
        await port.dial(subprotocols=None)


async def test_a_page_that_breaks_is_logged_and_not_described(port, caplog):
    reply = await fetch(port.number, "/broken")
    assert reply.status == 500 and "secret" not in reply.text and "secret" in caplog.text


async def test_an_unfinished_request_is_dropped(port):
    port.gate.greeting_seconds = 0.05
    assert await port.ask(b"GET / HTTP/1.1\r\n") == b""


async def test_an_unread_page_is_dropped(port, monkeypatch):
    monkeypatch.setattr(web, "RESPONSE_SECONDS", 0.2)
    reader, writer = await asyncio.open_connection("127.0.0.1", port.number)
    writer.write(b"GET /big HTTP/1.1\r\nHost: a\r\n\r\n")
    assert await reader.readline() == b"HTTP/1.1 200 OK\r\n"
    await until(lambda: not port.gate._pages)
    writer.close()


@pytest.mark.parametrize(
    ("asked", "status"),
    [
        (b"GET /a HTTP/1.0\r\n\r\n", b"200"),
        (b"DELETE /a HTTP/1.1\r\nHost: a\r\n\r\n", b"405"),
        (b"GET /telnet HTTP/1.1\r\nHost: a\r\n\r\n", b"400"),
        (b"\xff\xfd\x03hello\r\n\r\n", b"400"),
        (b"GET /a HTTP/1.1\r\nHost: a\r\nContent-Length: many\r\n\r\n", b"400"),
    ],
)
async def test_odd_requests_get_an_answer_and_leave_the_log_alone(port, asked, status, caplog):
    assert (await port.ask(asked)).split()[1] == status
    assert not caplog.text


async def test_head_has_no_body(port):
    reply = await port.ask(b"HEAD /abc HTTP/1.1\r\nHost: a\r\n\r\n")
    assert b"Content-Length: 4\r\n" in reply and reply.endswith(b"\r\n\r\n")


async def test_lines_count_against_an_address_and_pages_still_load(port):
    port.gate.max_per_address = 2
    async with port.call(), port.call():
        for _ in range(2 * PAGES_PER_ADDRESS):
            assert (await fetch(port.number, "/a")).status == 200
        with pytest.raises(InvalidStatus, match="429"):
            await port.dial()
        told = await fetch(port.number, f"/line/check?origin=http://127.0.0.1:{port.number}")
    assert "the limit is 2" in told.text


async def test_requests_for_pages_have_a_limit_of_their_own(port):
    idle = [create_connection(("127.0.0.1", port.number)) for _ in range(PAGES_PER_ADDRESS)]
    reply = await fetch(port.number, "/a")
    for each in idle:
        each.close()
    assert reply.status == 429 and f"the limit is {PAGES_PER_ADDRESS}" in reply.text


async def test_each_visitor_of_a_listed_proxy_has_their_own_address_and_limits(port):
    port.gate.web_proxies, port.gate.max_per_address = LOOPBACK, 1
    async with port.call("198.51.100.1, 203.0.113.7"), port.call("::ffff:203.0.113.8"):
        assert [line.address for line in port.lines] == ["203.0.113.7", "203.0.113.8"]
        with pytest.raises(InvalidStatus, match="429"):
            await port.dial(additional_headers={"X-Forwarded-For": "203.0.113.7"})


async def test_a_visitor_behind_a_proxy_can_be_denied(port):
    port.gate.web_proxies = LOOPBACK
    async with port.call("203.0.113.7") as denied, port.call("203.0.113.8"):
        port.gate.deny([ip_network("203.0.113.7")])
        assert b"takes no calls" in await denied.recv()
        assert json.loads(await denied.recv()) == {"redial": False}
        reply = await fetch(port.number, "/a", **{"X-Forwarded-For": "203.0.113.7"})
        assert "takes no calls" in reply.text and port.hang_ups == 1


async def test_nobody_elses_forwarded_for_is_believed(port, caplog):
    async with port.call("203.0.113.7"), port.call("203.0.113.8"):
        assert [line.address for line in port.lines] == ["127.0.0.1"] * 2
    assert caplog.text.count("list it in [web] proxies") == 1


async def test_a_proxy_that_sends_no_address_is_told_so(port):
    port.gate.web_proxies = LOOPBACK
    reply = await fetch(port.number, "/a", **{"X-Forwarded-For": "unknown"})
    assert reply.status == 400 and "X-Forwarded-For" in reply.text


@given(st.text(), st.ip_addresses(network="203.0.113.0/24"), st.integers(0, 3))
def test_nothing_that_a_visitor_claims_changes_their_address(claimed, visitor, inner_proxies):
    header = ", ".join([claimed, str(visitor), *["127.0.0.1"] * inner_proxies])
    assert web.forwarded_for(ip_address("127.0.0.1"), [header], LOOPBACK) == visitor


async def test_a_flood_is_told_why_it_is_cut_off(port):
    port.gate.input_rate = 2000
    async with port.call() as browser:
        await browser.send(b"a" * websocket.MAX_MESSAGE)
        assert b"Too much input" in await browser.recv()
    assert port.hang_ups == 1


async def test_a_proxy_gives_the_true_address(port):
    port.gate.proxies = [ip_network("127.0.0.1")]
    socket = create_connection(("127.0.0.1", port.number))
    socket.sendall(b"PROXY TCP4 203.0.113.7 127.0.0.1 4000 80\r\n")
    async with port.call(sock=socket):
        assert port.lines[0].address == "203.0.113.7"


async def test_a_slow_browser_backs_up_drains_and_at_last_is_dropped(port):
    async with port.call(max_queue=None) as browser:
        (line,) = port.lines

        async def back_up():
            browser.transport.pause_reading()
            while not line.backed_up:
                line.write(bytes(60_000))
                await asyncio.sleep(0)

        await back_up()
        browser.transport.resume_reading()
        await until(lambda: port.drains and not line.backed_up)
        port.gate.stall_seconds = 0.05
        await back_up()
        line.write(bytes(20_000_000))
        await until(lambda: port.hang_ups)


async def test_a_quiet_line_is_pinged(port, monkeypatch):
    monkeypatch.setattr(websocket, "PING_SECONDS", 0.01)
    monkeypatch.setattr(websocket, "MISSED_PINGS", 10_000)
    async with port.call() as browser:
        frames = []
        monkeypatch.setattr(browser, "process_event", frames.append)
        await until(lambda: len(frames) >= 4)
    assert [frame.opcode.name for frame in frames[:4]].count("PING") == 2
    assert port.heard == b""


async def test_a_dead_line_is_dropped_within_20_seconds_and_a_live_one_is_not(port):
    assert websocket.PING_SECONDS * (websocket.MISSED_PINGS + 1) < 20
    async with port.call() as browser:
        socket = port.lines[0].transport
        for _ in range(5):
            socket._ping()
            await until(lambda: not socket._unanswered)
        browser.transport.pause_reading()
        for _ in range(websocket.MISSED_PINGS):
            socket._ping()
        assert not socket.is_closing()
        socket._ping()
        await until(lambda: port.hang_ups)
