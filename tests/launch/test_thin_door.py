"""A door and a server, each in a process of its own."""

import asyncio
import resource
import signal
import sys
import termios

import pytest

from door.store.db import schema
from tests.calls.callers import PATIENCE
from tests.calls.doors import (
    FIXED_DOOR,
    GAME_PAGE,
    LOBBY,
    THREE_FLAGS,
    drop,
    flag_three_traps,
    players,
    scores,
)
from tests.calls.hosts import MODES, Host
from tests.faults.site import Site
from tests.launch.test_door import ONE_GAME, is_raw, locked, piped

RESUMING = "resume_minutes = 15"

WEB_LIBRARIES = {"aiohttp", "jinja2", "door.web.site"}


@pytest.fixture
async def site(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with Site(tmp_path) as site:
        site.command = FIXED_DOOR
        site.write(lambda tx: tx.set_fact("last call day", str(tx.today)))
        yield site


async def serve(site, **sections):
    if sections:
        site.configure(**sections)
    server = await site.start_server()
    await site.until(lambda: "doors hand their callers over" in server.log.read_text())
    return server


def carriers(site):
    """The processes that hold a node."""
    held = site.rows(schema.nodes)
    pids = {row.id: row.pid for row in site.rows(schema.processes)}
    return [pids.get(row.process_id) for row in held]  # it may have left between the reads


async def door_that_lists_its_imports(site):
    site.command = (sys.executable, "-X", "importtime", "-m", "door")
    with (site.folder / "imports").open("w") as imports:
        door = site.door(*ONE_GAME, stderr=imports)
    await door.sees(GAME_PAGE)
    return door


def imported(site):
    lines = (site.folder / "imports").read_text().splitlines()
    return {line.rpartition("|")[2].strip() for line in lines}


async def test_with_no_server_a_door_loads_none_of_the_heavy_parts(site):
    door = await door_that_lists_its_imports(site)
    door.type("q")
    assert await door.exit_status() == 0
    loaded = imported(site)
    assert "door.lobby.game_page" in loaded
    assert not loaded & {"alembic", "aiohttp", "asyncssh", "door.web", "games.towers.match"}
    assert not [name for name in loaded if name.startswith("games.") and name.endswith(".play")]
    assert not loaded & WEB_LIBRARIES


async def test_the_server_carries_the_call_and_the_door_loads_nothing_slow(site):
    server = await serve(site)
    door = await door_that_lists_its_imports(site)
    assert carriers(site) == [server.pid] and is_raw(door)
    door.type("q")
    assert (await door.exit_status(), is_raw(door), carriers(site)) == (0, False, [])
    loaded = imported(site)
    assert "door.launch.thin.carrying" in loaded
    assert not loaded & {"asyncio", "click", "logging", "msgspec", "sqlalchemy", "tomllib"}
    assert not loaded & WEB_LIBRARIES


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGKILL])
@pytest.mark.parametrize("mode", ["Synchronet standard", "WWIV DOOR32", "ENiGMA socket"])
async def test_the_door_resumes_the_play_when_the_server_goes(site, mode, number):
    server, host = await serve(site, board=RESUMING), Host(site, MODES[mode])
    try:
        await host.open_door(*ONE_GAME)
        await flag_three_traps(host.caller)
        assert carriers(site) == [server.pid]
        server.send_signal(number)
        await host.caller.sees(r"is resumed[\s\S]*Flags left.*\n.* 22 ")
        assert carriers(site) == [host.door.pid]
        await host.caller.sees("Another game", after="qy")
        await host.caller.sees("Games left: 2", after="n")
        host.caller.type("q")
        assert await host.door_exits() in (0, -(host.mode.on_early_close or 0))
        assert scores(site) == [300] and len(site.rows(schema.plays)) == 1
        assert host.has_its_line_back() and b"going down" not in host.sent
    finally:
        host.close()


async def test_keys_typed_in_the_change_over_count_and_the_dropfile_is_not_read_again(site):
    server = await serve(site, board=RESUMING)
    door = site.door(*ONE_GAME)
    await flag_three_traps(door)
    (site.folder / "node0" / "DOOR.SYS").unlink()
    server.kill()
    await asyncio.to_thread(server.wait)
    await door.sees("Another game", after="qy")
    door.process.terminate()
    assert (await door.exit_status(), is_raw(door), scores(site)) == (0, False, [300])


async def test_time_spent_with_the_server_counts_against_the_caller(site):
    server = await serve(site)
    door = site.door(lines={18: 62})
    await door.sees("2 min left")
    await door.sees("1 min left")
    since = len(door.received)
    server.terminate()
    await site.until(lambda: carriers(site) == [door.process.pid])
    await door.sees(r"1 min left[\s\S]*\[Q\] Quit")
    assert not door.was_shown("2 min left", since)


async def test_the_time_limit_is_enforced_with_the_reason_on_the_screen(site):
    server = await serve(site)
    door = site.door(*ONE_GAME, lines={18: 120})
    await door.sees(GAME_PAGE)
    await door.sees("under five minutes", after="p")
    await door.sees(r"Flags left.*\n.* 22 ", after="y" + THREE_FLAGS)
    server.send_signal(signal.SIGUSR1)
    await door.sees("You have 1 min left")
    server.send_signal(signal.SIGUSR1)
    await door.sees(r"Your time is up[\s\S]*Press a key")
    assert (await door.exit_status(), scores(site)) == (0, [300])


async def test_keys_before_the_end_of_a_pipe_still_count(site):
    server = await serve(site)
    ran = piped(site, drop(site), *ONE_GAME, keys="p" + THREE_FLAGS)
    assert (ran.returncode, ran.stderr, scores(site)) == (0, b"", [300])
    assert "Night Owl (BBS), door" in server.log.read_text()


async def test_neither_a_locked_database_nor_a_frozen_server_holds_a_door(site):
    server = await serve(site)
    first, second = site.door(*ONE_GAME), site.door_for("Amy", 2)
    await flag_three_traps(first)
    await second.sees("Welcome, Amy")
    with locked(site.folder / "data" / "trapdoor.db"):
        first.hang_up()
        assert await first.exit_status() == 0
    await site.until(lambda: scores(site) == [300] and len(carriers(site)) == 1)
    server.send_signal(signal.SIGSTOP)
    second.process.terminate()
    assert (await second.exit_status(), is_raw(second)) == (0, False)
    await site.door_for("Bob", 3).sees("Opening the door|Welcome, Bob")


async def test_a_flood_is_thrown_away_and_the_keys_after_it_count(site):
    await serve(site)
    door = site.door(*ONE_GAME)
    await door.sees(GAME_PAGE)
    await asyncio.to_thread(door.send, b"\0" * 50_000)
    await door.sees("Flags left", after="p")


async def test_a_resize_reaches_the_server(site):
    await serve(site)
    door = site.door(silent=True)
    await door.sees("Welcome")
    await door.sees(LOBBY, after="<enter>")
    termios.tcsetwinsize(door.fd, (24, 40))
    door.process.send_signal(signal.SIGWINCH)
    await door.until(lambda: "Quit" in door.text and max(map(len, door.text.split("\n"))) <= 40)


async def test_every_way_to_name_the_caller_and_the_board_is_handed_over(site, monkeypatch):
    server = await serve(site)
    monkeypatch.setenv("BBSDEV_DRP", str(drop(site, "BBSDEV.DRP", {4: "Night Owl", 5: 17, 11: ""})))
    calls = [
        [],
        [drop(site, "door32.sys").parent],
        [drop(site).with_name("door.sys"), "--encoding=CP437"],
        ["--board", "attic", drop(site)],
    ]
    for arguments in calls:
        door = site.launch("run", *arguments, "--game=BoobyTrap")
        await door.sees(GAME_PAGE)
        assert carriers(site) == [server.pid]
        door.finish()
        await site.until(lambda: not carriers(site))
    assert players(site) == [("Night Owl", "ATTIC"), ("Night Owl", "BBS")]


async def test_a_mistake_is_told_as_it_is_with_no_server(site):
    mistakes = [
        [drop(site, count=12)],
        [site.folder / "missing"],
        [drop(site), "--game", "chess"],
        [drop(site), "--board", "A B"],
        [drop(site), "--encoding", "ebcdic"],
        [drop(site), "--socket", 99],
        [drop(site), "--connect", "no.sock"],
    ]

    def told():
        return [(ran.returncode, ran.stderr) for ran in (piped(site, *each) for each in mistakes)]

    alone = told()
    await serve(site)
    assert told() == alone and all(status and line for status, line in alone)


async def test_a_door_of_another_release_runs_by_itself(site):
    server = await serve(site)
    site.command = (sys.executable, "-c", "import door; door.RELEASE = '9'; import door.__main__")
    door = site.door(*ONE_GAME)
    await door.sees(GAME_PAGE)
    assert carriers(site) == [door.process.pid]
    assert "it is release 9 in" in server.log.read_text()


async def test_a_door_with_other_settings_on_the_same_database_runs_by_itself(site):
    await serve(site)
    text = site.config.read_text().replace("[board]", '[board]\nname = "The Attic"')
    site.config = site.folder / "attic.toml"
    site.config.write_text(text)
    await site.door(*ONE_GAME).sees(r"The Attic[\s\S]*" + GAME_PAGE)


async def test_a_dead_servers_socket_stops_neither_a_door_nor_the_next_server(site):
    killed = await serve(site)
    killed.kill()
    killed.wait()
    await site.door_for("Amy", 1).sees("Welcome, Amy")
    server = await serve(site)
    await site.door_for("Bob", 2).sees("Welcome, Bob")
    assert server.pid in carriers(site)
    server.terminate()
    assert await asyncio.to_thread(server.wait, PATIENCE) == 0
    assert not (site.folder / "data" / "door.sock").exists()


async def test_a_database_that_has_gone_is_told_with_the_usual_status(site):
    await serve(site)
    (site.folder / "data" / "trapdoor.db").unlink()
    door = site.door()
    await door.sees("The door cannot reach its records")
    assert await door.exit_status() == 1


def under_shell(*steps):
    return ("bash", "-c", "; ".join([*steps, 'exec "$@"']), "bash", *FIXED_DOOR)


async def test_a_door_that_inherits_a_thousand_descriptors_is_still_carried(site):
    server = await serve(site)
    inherit = 'for fd in {3..1030}; do eval "exec $fd</dev/null"; done'
    site.command = under_shell("ulimit -Sn 2048", inherit)
    door = site.door(*ONE_GAME)
    await door.sees(GAME_PAGE)
    assert carriers(site) == [server.pid]
    door.type("q")
    assert await door.exit_status() == 0


async def test_a_server_raises_its_limit_on_open_files(site):
    site.command = under_shell("ulimit -Sn 1024", "ulimit -Hn 4000")
    server = await serve(site)
    assert resource.prlimit(server.pid, resource.RLIMIT_NOFILE) == (4000, 4000)
