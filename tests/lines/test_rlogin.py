import asyncio
import os
import socket

import pytest

from door.lines import rlogin
from door.lines.greeting import Greeting
from door.lines.line import LineError
from door.lines.relay import relay
from door.lines.socket import adopt
from tests.lines.rig import FarEnd, until

HELLO = b"\0pw\0[ATTIC]owl\0xtrn=hurkle\0"
OWL = Greeting(secret="pw", tag="ATTIC", user="owl", game="hurkle")


@pytest.fixture
async def league(exchange):
    await exchange.open(rlogin.listen)
    return exchange


@pytest.fixture
async def door():
    """A caller on a board, and the door's line to them."""
    near, far = socket.socketpair()
    with near, far:
        line = await adopt(near.fileno())
        yield FarEnd(far), line
        far.close()
        await line.close()


async def test_a_call(league):
    caller = await league.dial()
    await caller.trickle(HELLO[:-1])
    await caller.send(b"\0a\xff\xffss\0\x19\0P\0\0\0\0\xffb")
    ear = await league.answered()
    await ear.hears(b"a\xffb")
    assert (ear.greeting, ear.line.way, ear.line.size) == (OWL, "rlogin", (80, 25))
    ear.line.write(b"last\xffscreen")
    await ear.line.close()
    assert await caller.read() == b"\0last screen"


@pytest.mark.parametrize(
    ("sent", "reason"),
    [(b"\0pw\0", b"in time"), (b"hello", b"speaks RLogin"), (b"\0" + b"x" * 1100, b"over 1024")],
    ids=["late", "wrong", "long"],
)
async def test_a_bad_greeting_is_refused_with_a_reason(league, sent, reason):
    league.gate.greeting_seconds = 0.2 if reason == b"in time" else 60
    assert reason in await (await league.dial(sent)).read()
    assert not league.ears


async def test_the_rlogin_program(league, client):
    if os.geteuid():
        pytest.skip("rlogin needs a privileged port to call from")
    program = client("rlogin", "-l", "[ATTIC]owl", "-p", league.port, "127.0.0.1")
    ear = await league.answered()
    assert (ear.greeting.tag, ear.greeting.user) == ("ATTIC", "owl")
    ear.line.write(b"ready")
    await program.sees(b"ready")
    os.write(program.master, b"q")
    await ear.hears(b"q")


@pytest.mark.parametrize("leaver", ["caller", "remote"])
async def test_the_relay_carries_a_call_until_either_end_leaves(league, door, leaver):
    caller, line = door
    await caller.send(b"early ")
    relaying = asyncio.create_task(relay(line, "127.0.0.1", league.port, OWL))
    ear = await league.answered()
    await caller.send(b"late")
    await ear.hears(b"early late")
    assert ear.greeting == OWL
    ear.line.write(b"screen")
    assert await caller.read(b"screen") == b"screen"
    if leaver == "caller":
        caller.socket.close()
        await until(lambda: ear.hang_ups)
    else:
        await ear.line.close()
    await asyncio.wait_for(relaying, 20)


async def test_a_slow_caller_backs_up_the_remote_line(league, door):
    caller, line = door
    relaying = asyncio.create_task(relay(line, "127.0.0.1", league.port, OWL))
    ear = await league.answered()
    ear.line.write(b"x" * 2_000_000 + b"end")
    await until(lambda: line.backed_up)
    await asyncio.sleep(0.1)
    assert ear.line.backed_up
    assert len(await caller.read(b"end")) == 2_000_003
    await ear.line.close()
    await relaying


async def test_a_relay_to_nobody_is_an_error(door):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(LineError, match="No Trapdoor answered"):
            await relay(door[1], *deaf.getsockname(), OWL)


async def test_a_relay_to_a_telnet_port_is_an_error(telnet_exchange, door):
    with pytest.raises(LineError, match="RLogin port"):
        await relay(door[1], "127.0.0.1", telnet_exchange.port, OWL)
