"""The installed program, from a folder of its own and with no settings.

TRAPDOOR_TEST_PROGRAM names another installation's `trapdoor` to try in place of this one's.
"""

import os
import sysconfig
from pathlib import Path

import pytest

from tests.calls.callers import Caller
from tests.dropfiles.writers import door_sys

PROGRAM = os.environ.get("TRAPDOOR_TEST_PROGRAM", Path(sysconfig.get_path("scripts"), "trapdoor"))


@pytest.fixture
async def launch(tmp_path):
    launched = []

    def launch(*arguments):
        launched.append(Caller.launch([PROGRAM, *arguments], cwd=tmp_path))
        return launched[-1]

    yield launch
    for caller in launched:
        caller.finish()


async def test_a_door_needs_no_set_up_and_finds_its_levels_and_questions(launch, tmp_path):
    (tmp_path / "DOOR.SYS").write_bytes(door_sys())
    door = launch("run", "DOOR.SYS")
    await door.sees(r"Welcome, Night Owl![\s\S]*Booby Trap.*Hurkle.*Heartbreaker.*Trapped!.*Towers")
    await door.sees(r"█[\s\S]*Games left: 3", after="1")
    door.type("qq")
    assert await door.exit_status() == 0
    assert Path(os.environ["XDG_DATA_HOME"], "trapdoor", "data", "trapdoor.db").exists()

    await launch("levels", "list").sees(r"24 levels")
    await launch("questions", "list").sees(r"Geography")


async def test_the_server_takes_a_call_and_stops_on_a_signal(launch, tmp_path):
    (tmp_path / "sysop.toml").write_text("[telnet]\nport = 0\n[web]\nport = 0\n")
    server = launch("serve")
    await server.sees(r"web is listening")
    port = int((await server.sees(r"telnet is listening on 127.0.0.1:(\d+)"))[1])
    zed = Caller.dial(port)
    try:
        await zed.sign_up("Zed")
        server.process.terminate()
        await zed.sees(r"The board is going down")
        assert await server.exit_status() == 0
    finally:
        zed.finish()
