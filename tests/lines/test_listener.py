import socket
import struct
from ipaddress import ip_address, ip_network

import pytest

from door.lines import telnet
from tests.lines.rig import back_up, until

LOOPBACK = [ip_network("127.0.0.0/8")]


def v1(source):
    return f"PROXY TCP{ip_address(source).version} {source} {source} 5000 23\r\n".encode()


def v2(source, command=0x21):
    address = ip_address(source)
    body = address.packed * 2 + b"\x13\x88\0\x17" + b"\x04\0\x01\0"
    family = 0x11 if address.version == 4 else 0x21
    return b"\r\n\r\n\0\r\nQUIT\n" + struct.pack("!BBH", command, family, len(body)) + body


async def test_an_address_has_only_so_many_connections(telnet_exchange):
    telnet_exchange.gate.max_per_address = 1
    first, ear = await telnet_exchange.call()
    refused = await telnet_exchange.dial(b"typed ahead")
    assert b"Too many connections from your address: the limit is 1." in await refused.read()
    assert len(telnet_exchange.ears) == 1
    first.socket.close()
    await until(lambda: ear.line.transport is None)
    await telnet_exchange.call()
    telnet_exchange.gate.exempt = LOOPBACK
    await telnet_exchange.call()


async def test_listeners_share_the_count(telnet_exchange):
    telnet_exchange.gate.max_per_address = 1
    await telnet_exchange.call()
    await telnet_exchange.open(telnet.listen)
    assert b"Too many" in await (await telnet_exchange.dial()).read()


async def test_a_flood_ends_the_call_with_a_reason(telnet_exchange):
    telnet_exchange.gate.input_rate = 4096
    caller, ear = await telnet_exchange.call(b"x" * 40_000)
    assert b"Too much input: the limit is 4096 bytes a second." in await caller.read()
    assert ear.hang_ups == 1


async def test_the_input_allowance_returns_with_time(telnet_exchange, monkeypatch):
    caller, ear = await telnet_exchange.call()
    for second in range(1, 4):
        monkeypatch.setattr("door.lines.listener.monotonic", lambda now=second: now)
        await caller.send(b"x" * 16_000)
        await ear.hears(b"x" * 16_000 * second)
    assert not ear.hang_ups


async def test_a_slow_line_backs_up_early_and_drains(telnet_exchange):
    caller, ear = await telnet_exchange.call()
    assert back_up(ear.line) < 50_000
    ear.line.write(b"end")
    await caller.read(b"end")
    assert (ear.line.backed_up, ear.drains) == (False, 1)


async def test_a_caller_who_never_reads_is_dropped(telnet_exchange):
    telnet_exchange.gate.stall_seconds = 0.05
    _, ear = await telnet_exchange.call()
    ear.line.write(b"x" * 200_000)
    await until(lambda: ear.hang_ups)
    assert not telnet_exchange.gate._calls


async def test_keepalive_is_on(telnet_exchange):
    _, ear = await telnet_exchange.call()
    sock = ear.line.transport.get_extra_info("socket")
    assert sock.getsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE)


@pytest.mark.parametrize(
    ("header", "address"),
    [
        (v1("192.0.2.7"), "192.0.2.7"),
        (v1("2001:db8::7"), "2001:db8::7"),
        (v2("192.0.2.7"), "192.0.2.7"),
        (v2("2001:db8::7"), "2001:db8::7"),
        (v2("::ffff:192.0.2.7"), "192.0.2.7"),
        (b"PROXY UNKNOWN\r\n", "127.0.0.1"),
        (v2("192.0.2.7", command=0x20), "127.0.0.1"),
    ],
)
async def test_a_listed_proxy_says_who_is_calling(telnet_exchange, header, address):
    telnet_exchange.gate.proxies = LOOPBACK
    _, whole = await telnet_exchange.call(header + b"keys")
    await (await telnet_exchange.dial()).trickle(header + b"keys")
    for ear in (whole, await telnet_exchange.answered(2)):
        await ear.hears(b"keys")
        assert ear.line.address == address


async def test_nobody_else_may(telnet_exchange):
    _, ear = await telnet_exchange.call(v1("192.0.2.7"))
    await ear.hears(v1("192.0.2.7"))
    assert ear.line.address == "127.0.0.1"


@pytest.mark.parametrize(
    "header",
    [b"", b"hello", b"PROXY " + b"x" * 200, b"PROXY TCP4 a b 1 2\r\n", v2("::1", command=0x31)],
)
async def test_a_proxy_must_send_a_good_header(telnet_exchange, header):
    telnet_exchange.gate.proxies = LOOPBACK
    telnet_exchange.gate.greeting_seconds = 60 if header else 0.01
    assert b"no valid PROXY header" in await (await telnet_exchange.dial(header)).read()
    assert not telnet_exchange.ears


async def test_proxied_callers_count_by_their_own_address_or_ipv6_prefix(telnet_exchange):
    telnet_exchange.gate.proxies = LOOPBACK
    telnet_exchange.gate.max_per_address = 1
    for source in ("192.0.2.1", "192.0.2.2", "2001:db8::1", "2001:db8:1::1"):
        await telnet_exchange.call(v1(source))
    for source in ("192.0.2.1", "2001:db8::2"):
        assert b"Too many" in await (await telnet_exchange.dial(v1(source))).read()
