"""What a caller sees at each limit in docs/sysops/limits.md, with the limit set in sysop.toml."""

import asyncio

from door.base.clock import MINUTE, SECOND
from door.store.db import schema
from tests.calls.callers import Caller
from tests.faults.crowds import Extra
from tests.faults.site import connect


def dial_from(rig, address):
    return rig._keep(Caller(connect(rig.server.port("telnet"), address).detach()))


async def test_a_flood_ends_that_call_alone(rig):
    await rig.serve(limits="input_rate = 1024")
    zed, amy = await rig.dial().sign_up("Zed"), await rig.dial().sign_up("Amy")
    amy.send(b"x" * 4096)
    await amy.is_cut_off()
    assert b"Too much input: the limit is 1024 bytes a second." in amy.received
    await zed.sees("Who's online: 1", after="w")


async def test_a_caller_who_never_reads_loses_their_node(rig):
    await rig.serve(limits="stall_seconds = 1")
    (await rig.dial().sign_up("Zed")).hang_up()
    deaf = await Extra(rig.server.port("telnet"), 1).log_in("Zed")
    with deaf.line:
        await deaf.stop_reading()
        await rig.until(lambda: not rig.rows(schema.nodes))


async def test_typing_stretches_the_time_to_log_in_up_to_five_times(rig):
    await rig.serve(limits="login_seconds = 30")
    zed, lurker = await rig.dial().sign_up("Zed"), rig.dial()
    await lurker.sees("Handle:")
    for letter in "Lurke":
        await rig.pass_time(29 * SECOND)
        await lurker.sees(rf"Handle: +\w*{letter}", after=letter)
    await rig.pass_time(6 * SECOND)
    await lurker.sees("The time to log in is up")
    await lurker.is_cut_off()
    await zed.sees("Who's online: 1", after="w")


async def test_connections_are_counted_by_address_and_a_listed_board_is_exempt(rig):
    listed = 'boards = [{ tag = "ACME", addresses = ["127.0.0.3"] }]'
    await rig.serve(board="max_per_address = 1", rlogin=listed)
    for address in ("127.0.0.1", "127.0.0.2", "127.0.0.3", "127.0.0.3"):
        await dial_from(rig, address).sees("Handle:")
    await rig.dial().sees("Too many connections from your address: the limit is 1")


async def test_a_full_board_says_so(rig):
    await rig.serve(board="max_nodes = 1")
    await rig.dial().sign_up("Zed")
    await (await rig.dial().log_in("Zed")).sees("every node is busy")


async def test_an_address_that_guesses_must_wait(rig):
    await rig.serve(limits="wrong_passwords_per_address = 1")
    await rig.dial().sign_up("Zed")
    await (await rig.dial().log_in("Zed", "a guess")).sees("Wrong password")
    await (await rig.dial().log_in("Zed")).sees("Too many wrong tries. Please wait 15 minutes")
    await rig.pass_time(15 * MINUTE)
    await (await rig.dial().log_in("Zed")).sees("► Lobby")


async def test_a_stranger_cannot_lock_a_player_out(rig):
    await rig.serve(limits="wrong_passwords_per_handle = 1")
    await rig.dial().sign_up("Zed")
    stranger = await dial_from(rig, "127.0.0.9").log_in("Zed", "a guess")
    await stranger.sees("Wrong password")
    await stranger.sees("Too many wrong tries", after="another<enter>")
    for address in ("127.0.0.1", "127.0.0.5"):
        await (await dial_from(rig, address).log_in("Zed")).sees("► Lobby")


async def test_sign_ups_are_counted_by_address(rig):
    await rig.serve(limits="sign_ups_per_address = 1")
    await rig.dial().sign_up("Zed")
    await rig.dial().sees("Too many sign-ups from your address", after="Amy<enter>")
    await dial_from(rig, "127.0.0.2").sign_up("Amy")


async def test_a_crowd_at_the_door_does_not_queue_ahead_of_a_player(rig):
    await rig.serve()
    host, order = rig.server.host, []
    crowd = [host.newcomers_database.read(lambda _: order.append("newcomer")) for _ in range(50)]
    await asyncio.gather(*crowd, host.database.read(lambda _: order.append("player")))
    assert order.index("player") <= 2


async def test_keys_left_by_a_flood_do_not_keep_a_node_after_the_hang_up(rig):
    await rig.serve()
    zed = await rig.dial().sign_up("Zed")
    (call,) = rig.server.switchboard.calls.values()
    zed.send(b"1q" * 2000)
    await rig.until(lambda: len(call.console.events) > 3000)
    zed.hang_up()
    await rig.until(lambda: call.console.ending)
    assert call.console.events
    await rig.pass_time(6 * SECOND)
    assert not call.console.events
    await rig.until(lambda: not rig.rows(schema.nodes))
