"""Callers who have not logged in, and addresses that the sysop refuses."""

import pytest

from door.store.db import schema
from tests.serve.test_league import ACME, WELCOME, call, league
from tests.serve.test_limits import dial_from

CROWDED = "Too many callers are waiting to log in"
DENIED = "takes no calls from your address"


async def lurk(rig, *last_numbers):
    lurkers = []
    for number in last_numbers:
        lurkers.append(dial_from(rig, f"127.0.0.{number}"))
        await lurkers[-1].sees("Handle:")
    return lurkers


async def test_they_take_no_node_from_a_player_or_a_boards_caller(rig):
    await league(rig, ACME, board="max_nodes = 2")
    await lurk(rig, 2, 3, 4)
    assert rig.rows(schema.nodes) == []
    await (await rig.dial().sign_up("Zed")).sees("Zed ∙ Node 1")
    await call(rig, "anvil", "Amy").sees(WELCOME)


async def test_a_boards_caller_who_finds_every_node_busy_is_not_made_a_player(rig):
    await league(rig, ACME, board="max_nodes = 1")
    await rig.dial().sign_up("Zed")
    await call(rig, "anvil", "Amy").sees("every node is busy")
    assert [row.name for row in rig.rows(schema.players)] == ["Zed"]
    assert len(rig.rows(schema.nodes)) == 1


async def test_the_oldest_gives_way_and_a_player_never_does(rig):
    (await rig.serve()).gate.strangers.room = 2
    zed = await dial_from(rig, "127.0.0.2").sign_up("Zed")
    oldest, second, _ = await lurk(rig, 3, 4, 5)
    await oldest.sees(CROWDED)
    await oldest.is_cut_off()
    await second.sign_up("Amy")
    await zed.sees("Who's online: 2", after="w")


async def test_an_address_that_crowds_the_pool_pushes_out_only_its_own(rig):
    (await rig.serve()).gate.strangers.room = 3
    newcomer, first, *_ = await lurk(rig, 2, 3, 3, 3, 3)
    await first.sees(CROWDED)
    await newcomer.sign_up("Zed")


async def test_no_crowd_pushes_out_an_address_that_has_logged_in_before(rig):
    (await rig.serve()).gate.strangers.room = 1
    (await dial_from(rig, "127.0.0.2").sign_up("Zed")).hang_up()
    zed, first, *_ = await lurk(rig, 2, 3, 4, 5)
    await first.sees(CROWDED)
    await (await zed.log_in("Zed")).sees("► Lobby")


@pytest.mark.parametrize("denied", ["127.0.0.9", "127.0.0.8/30"])
async def test_deny_applies_to_calls_in_progress_and_can_be_lifted(rig, denied):
    server = await rig.serve()
    zed, amy = await rig.dial().sign_up("Zed"), await dial_from(rig, "127.0.0.9").sign_up("Amy")
    rig.configure(limits=f'deny = ["2001:db8::/48", "{denied}"]')
    await amy.sees(DENIED)
    await amy.is_cut_off()
    await dial_from(rig, "127.0.0.9").sees(DENIED)
    await rig.until(lambda: len(rig.rows(schema.nodes)) == 1)
    await zed.sees("Who's online: 1", after="w")
    rig.configure()
    await rig.until(lambda: not server.gate._denied)
    await lurk(rig, 9)


def test_a_mistake_in_deny_is_named(rig, sysop):
    rig.configure(limits='deny = ["example.org"]')
    ran = sysop.run("check")
    assert ran.status and "[limits] `deny`" in ran.out + ran.err
