import asyncio
import os
from functools import partial

import pytest

from door.base.clock import HOUR, MINUTE
from door.base.errors import Refused, Unavailable
from door.store.db import schema
from door.store.db.worker import Database
from door.store.nodes import nodes
from door.store.plays import game_requests
from tests.calls.scenes import written
from tests.faults import outages
from tests.faults.audit import audit
from tests.faults.bots import begin_booby_trap
from tests.faults.site import IMPATIENT, Site

TOLD = "records cannot be reached"


async def weather(site, outage):
    """Zed and Cat call the server, and Amy and Bob come by doors. Bob does not wait it out."""
    site.command = IMPATIENT
    site.register("Zed", "Cat")
    amy = site.door_for("Amy", 1, "--game", "boobytrap")
    bob = site.door_for("Bob", 2, "--game", "boobytrap")
    for door in (amy, bob):  # or a slow one would hand its caller to the server
        await door.sees("Games left: 3")
    server = await site.start_server()
    zed, cat = [await site.call(server.port).log_in(handle) for handle in ("Zed", "Cat")]
    for caller in (zed, cat):
        await caller.sees("Games left: 3", after="1")
    for caller in (zed, amy, bob, cat):
        await caller.sees("Games left: 3")
        await caller.sees("♦ is safe", after="p")
    for caller in (zed, amy, bob):
        await begin_booby_trap(caller)

    with outage(site) as popen:
        late = site.call(server.port), site.door_for("Dan", 3, **popen)
        await late[0].sees("Handle:")
        late[0].type("Zed<enter>a password<enter>")
        await cat.sees(TOLD, after=" ")
        await asyncio.gather(*(caller.sees(TOLD, after="qy") for caller in (zed, amy, bob)))
        assert not any(b"Another game" in caller.received for caller in (zed, amy, bob))
        bob.hang_up()
        await bob.exit_status()
        for caller in late:
            await caller.sees(f"{TOLD}|cannot reach its records")
            await caller.is_cut_off()
        await late[1].exit_status()

    await cat.sees("The records are back")
    cat.type("qy")
    for caller in (zed, amy, cat):
        await caller.sees("Another game")
    bob = site.door_for("Bob", 2, "--game", "boobytrap")
    if (await bob.sees("was given back|News!"))[0] == "News!":  # the server got to it first
        await bob.sees("was given back", after="n")
    assert sorted(node.full_name for node in site.read(nodes.online)) == [
        *("Amy (BBS)", "Bob (BBS)", "Cat", "Zed")
    ]
    await site.__aexit__()
    assert await audit(site) == 3


@pytest.mark.parametrize("outage", [outages.locked, outages.full, outages.gone])
async def test_games_wait_out_an_outage_and_service_returns(tmp_path, outage):
    async with Site(tmp_path) as site:
        await weather(site, outage)


@pytest.mark.skipif("TRAPDOOR_TEST_POSTGRES" not in os.environ, reason="set TRAPDOOR_TEST_POSTGRES")
async def test_postgresql_stops_and_starts_again(tmp_path):
    with outages.own_postgresql() as url:
        async with Site(tmp_path, url) as site:
            await weather(site, partial(outages.stopped, url))


@pytest.mark.parametrize("work", [nodes.take, game_requests.commit])
async def test_a_commit_whose_answer_is_lost_leaves_no_node_and_charges_once(
    rig, monkeypatch, work
):
    await rig.serve()
    zed = await rig.dial().sign_up("Zed")
    await zed.sees("♦ is safe", after="1p")
    store, ran = rig.server.host.database.store, []

    def lose_the_answer(write, *arguments, **named):
        answer = write(*arguments, **named)
        if ran:
            ran.clear()
            raise Unavailable("the connection was lost")
        return answer

    def noted(*arguments):
        ran.append(work(*arguments))
        return ran[-1]

    monkeypatch.setattr(f"{work.__module__}.{work.__name__}", noted)
    monkeypatch.setattr(store, "write", partial(lose_the_answer, store.write))
    if work.__name__ == "take":
        await (await rig.dial().log_in("Zed")).sees(TOLD)
    else:
        await zed.sees(TOLD, after=" ")
        await zed.until(lambda: "is safe" not in zed.text)
        await zed.sees("Another game", after="qy")
        assert (len(rig.rows(schema.plays)), len(rig.rows(schema.results))) == (1, 1)
    rig.clock.advance(MINUTE)
    await rig.until(lambda: len(rig.rows(schema.nodes)) == 1)
    assert rig.read(nodes.online)[0].name == "Zed"


async def test_a_long_outage_does_not_make_servers_take_each_other_for_dead(rig):
    def elsewhere(tx):
        process = tx.insert(schema.processes, server=True, machine="far", pid=1, beat_at=tx.now)
        nodes.take(tx, process, "telnet", "")

    ours = rig.write(nodes.enrol, True)
    rig.write(elsewhere)
    rig.clock.advance(HOUR)
    counts = []
    for _ in range(7):
        assert rig.write(nodes.beat, ours)
        counts.append(rig.read(nodes.count))
        rig.clock.advance(MINUTE // 6)
    assert counts == [1, 1, 1, 1, 1, 1, 0]


async def test_pending_writes_do_not_grow_with_keys_and_are_made_afterwards(rig, monkeypatch):
    monkeypatch.setattr("door.calls.running.ledger._SAVE_SECONDS", 0)  # so every save is posted
    await rig.serve()
    zed = await rig.dial().sign_up("Zed")
    await zed.sees("♦ is safe", after="1p")
    # What the call was doing before the outage must not be among the writes that wait.
    await rig.until(lambda: rig.rows(schema.nodes)[0].game == "boobytrap")
    await written(rig)
    database = rig.server.host.database
    with outages.gone(rig):
        for _ in range(5):
            await zed.sees("Number colours", after="<ctrl-t>" * 100 + "n")
            await zed.sees("Square colours", after="t")
        assert database._worker._posts.keys() == {(1, "terminals"), (1, "boobytrap")}
    await rig.until(lambda: rig.rows(schema.progress) and not database._worker._posts)
    assert rig.rows(schema.players)[0].terminals[0]["utf8"] is False


async def test_a_replay_stops_at_its_limit_and_the_result_still_counts(rig, monkeypatch):
    monkeypatch.setattr("door.replays.recorder.CHUNK_BYTES", 1)
    monkeypatch.setattr("door.replays.recorder.MOST_CHUNKS", 3)
    await rig.serve()
    zed = await rig.dial().sign_up("Zed")
    zed.type("1p ")
    for keys in "tntntn":
        await zed.sees("Square colours" if keys == "t" else "Number colours", after=keys)
    await zed.sees("Another game", after="qy")
    await zed.sees("Games left: 2", after="q")
    # The first chunk and the last are marks.
    assert (len(rig.rows(schema.recordings)), len(rig.rows(schema.results))) == (1 + 3 + 1, 1)


@pytest.mark.parametrize("fault", [Refused("gone"), ZeroDivisionError()])
async def test_one_bad_debt_takes_no_others_with_it(rig, fault):
    def fail(_):
        raise fault

    database = Database(rig.open_store())
    await database.read(nodes.count)
    with outages.gone(rig):
        database.post(lambda tx: tx.set_fact("first", "paid"))
        database.post(fail)
        database.post(lambda tx: tx.set_fact("last", "paid"))
        with pytest.raises(Unavailable):
            await database.read(nodes.count)
    assert await database.read(lambda tx: (tx.fact("first"), tx.fact("last"))) == ("paid", "paid")
    await database.close()
