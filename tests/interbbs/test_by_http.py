"""A meeting point on a real server, the commands, and what the site and the bulletins show."""

import asyncio
import json
import os
import sys

import aiohttp
import pytest
from aiohttp import web

from door.base.clock import MINUTE
from door.interbbs import joining, syncing
from door.interbbs.core import items
from door.interbbs.core.league import read_invitation
from door.interbbs.core.packets import PACKET_BYTES
from door.interbbs.referee import Referee
from door.store import all_boards
from door.store.db import interbbs_schema, schema
from tests.calls.callers import Caller
from tests.calls.conftest import real_time as real_time
from tests.calls.conftest import rig as rig
from tests.calls.conftest import sysop as sysop
from tests.calls.doors import LOBBY, drop
from tests.web.visitor import WEB, fetch

NAME = "<b>Amy</b> @CLS@"


@pytest.fixture
def caller(neighbour):
    neighbour.write(lambda tx: tx.update(schema.players, {"name": "Amy"}, name=NAME))
    return neighbour


def sync(rig):
    store = rig.open_store()
    syncing.sync(store, Referee(rig.games))
    store.close()


async def test_a_meeting_point_takes_and_gives_more_than_a_packet_holds(rig, caller):
    await rig.serve(web=WEB)
    port = rig.server.port("web")
    caller.set("interbbs", peers=[f"http://127.0.0.1:{port}/"])
    filler = {"kind": "filler"}
    caller.say(*(filler | {"bytes": os.urandom(900_000)} for _ in range(3)))
    sync(rig)
    await asyncio.to_thread(caller.sync)
    assert caller.new_faults() == [] and caller.status_of("HUB").release
    assert len(rig.rows(interbbs_schema.entries)) == len(caller.rows(interbbs_schema.entries))

    sync(rig)
    page = (await fetch(port, "/all-boards")).text
    assert "&lt;b&gt;Amy&lt;/b&gt; _CLS_" in page and "<b>Amy" not in page
    assert 'href="/all-boards"' in (await fetch(port, "/halls")).text
    document = json.loads((await fetch(port, "/all-boards.json")).text)
    assert [board["tag"] for board in document["boards"]] == ["ATTIC"]


async def post(port, data):
    async with (
        aiohttp.ClientSession() as session,
        session.post(f"http://127.0.0.1:{port}/interbbs", data=data) as response,
    ):
        return response.status, await response.text()


async def test_a_meeting_point_says_what_is_wrong(rig, caller):
    await rig.serve(web=WEB)
    port, packet = rig.server.port("web"), caller.packet()
    for data, reason in (
        (b"hello", "is not a Trapdoor packet"),
        (packet[:5] + bytes(8) + packet[13:], "is from another league"),
        (packet[:-1], "is cut short or changed"),
    ):
        assert await post(port, data) == (400, f"The packet {reason}.\n")
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    writer.write(b"POST /interbbs HTTP/1.1\r\nHost: a\r\nContent-Length: %d\r\n\r\n" % 10**10)
    assert b"400" in await reader.readline()
    writer.close()
    assert len(rig.rows(interbbs_schema.boards)) == 1


async def test_a_board_in_no_league_has_no_such_pages(rig):
    await rig.serve(web=WEB)
    port = rig.server.port("web")
    assert await post(port, b"TDIB") == (404, "That board is in no InterBBS league.\n")
    assert (await fetch(port, "/all-boards")).status == 404
    assert "all-boards" not in (await fetch(port, "/halls")).text


@pytest.mark.parametrize(
    ("reply", "told"),
    [
        ({"body": bytes(PACKET_BYTES + 9)}, "a packet that is larger than 4 MB"),
        ({"text": "<html>", "content_type": "text/html"}, "is not a Trapdoor packet"),
        ({"status": 302, "headers": {"Location": "/elsewhere"}}, "is no meeting point"),
        ({"status": 503, "text": "\x1b[2JBusy"}, "answered: [2JBusy"),
    ],
)
async def test_a_peer_that_answers_badly_is_one_fault(acme, reply, told):
    async def answer(request):
        return web.Response(**reply)

    app = web.Application()
    app.router.add_post("/interbbs", answer)
    await (runner := web.AppRunner(app)).setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    acme.set("interbbs", peers=[f"http://127.0.0.1:{runner.addresses[0][1]}"])
    for faults in ([True], []):
        await asyncio.to_thread(acme.sync)
        assert [told in fault for fault in acme.new_faults()] == faults
    await runner.cleanup()
    await asyncio.to_thread(acme.sync)
    assert "cannot be reached" in acme.new_faults()[0]


async def test_a_server_syncs_by_itself_every_few_minutes(rig, monkeypatch):
    started = []
    monkeypatch.setattr(
        "door.upkeep.after_commit._start", lambda _, job, *rest: started.append(job)
    )
    switchboard = (await rig.serve()).switchboard

    async def syncs_after(minutes):
        rig.clock.advance(minutes * MINUTE)
        await switchboard.exchange()
        await switchboard.after_commit()
        return started.count("door.upkeep.interbbs_sync")

    assert await syncs_after(10) == 0
    rig.write(joining.create, "Night Owls", "HUB")
    assert [await syncs_after(minutes) for minutes in (1, 1, 5)] == [1, 1, 2]


def test_the_commands_from_founding_to_leaving(rig, sysop, league):
    assert "in no league" in sysop.is_refused("interbbs", "status")
    assert "in no league" in sysop.is_refused("scores", "--all-boards")
    assert "1 to 8" in sysop.is_refused("interbbs", "create", "Owls", "--tag", "no good")
    assert "address" in sysop.is_refused("interbbs", "create", "Owls", "--tag=A", "--address=a:1")
    ran = sysop.run("interbbs", "create", "Owls", "--tag", "hub", "--address", "http://127.0.0.1:1")
    assert ran.status == 0 and ran.out.count("\n") == 1
    assert sysop.does("interbbs", "invite") == ran.out
    assert read_invitation(ran.out).address == "http://127.0.0.1:1"
    assert "already in Owls" in sysop.is_refused("interbbs", "join", ran.out, "--tag", "TWO")
    assert "no board has the tag" in sysop.is_refused("interbbs", "block", "ACME")
    assert "is now LOFT" in sysop.does("interbbs", "tag", "loft")
    assert "You have left Owls" in sysop.does("interbbs", "leave", "--yes")
    assert rig.read(all_boards.current) is None
    assert "choose another" in sysop.is_refused("interbbs", "join", ran.out, "--tag", "hub")


def test_sync_status_scores_and_bulletins_show_what_came(rig, sysop, caller):
    inbox = rig.folder / "in"
    inbox.mkdir()
    rig.configure(interbbs='inbox = "in"', board='bulletins = "out"')
    caller.send_to(inbox)
    caller.sync()
    caller.say(items.Withdrawn(b""))
    caller.sync()
    ran = sysop.run("interbbs", "sync")
    assert ran.status == 1 and "A result from ATTIC is set aside" in ran.err
    assert "1 other board" in sysop.does("interbbs", "sync")
    attic = sysop.reads("interbbs", "status")["boards"][0]
    assert (attic["tag"], attic["taken"], attic["waiting"], attic["refused"]) == ("ATTIC", 1, 0, 1)
    assert "1 refused; each is not laid out" in sysop.does("interbbs", "status")
    assert "Hurkle: The room, Today\n  1  <b>Amy</b> _CLS_ (ATTIC)" in sysop.does(
        "scores", "--all-boards"
    )
    assert [game["name"] for game in sysop.reads("scores", "hurkle", "--all-boards")["games"]] == [
        "hurkle"
    ]
    assert "Amy" not in sysop.does("scores")
    bulletin = rig.folder / "out" / "trapall.asc"
    assert b"<b>Amy</b> _CLS_ (ATTIC)" in bulletin.read_bytes()
    sysop.does("interbbs", "block", "attic")
    assert b"Amy" not in bulletin.read_bytes()
    sysop.does("interbbs", "leave", "--yes")
    assert not bulletin.exists()


def test_a_missing_extra_is_named(rig, sysop, monkeypatch):
    monkeypatch.setitem(sys.modules, "door.interbbs.core.sealing", None)
    assert "with '.[interbbs]'" in sysop.is_refused("interbbs", "create", "Owls", "--tag=A")
    assert rig.read(all_boards.current) is None


async def test_a_door_with_no_league_loads_none_of_it(rig, real_time):
    command = [sys.executable, "-X", "importtime", "-m", "door", "run", str(drop(rig))]
    with (rig.folder / "imports").open("w") as imports:
        door = Caller.launch([*command, "--config", str(rig.config)], stderr=imports)
    rig.callers.append(door)
    await door.sees("Welcome")
    await door.sees(LOBBY, after="<enter>")
    await door.sees("Scores", after="s")
    assert "All boards" not in door.text
    door.hang_up()
    await door.exit_status()
    loaded = (rig.folder / "imports").read_text()
    assert "door.lobby.scores" in loaded and "interbbs" not in loaded and "nacl" not in loaded
