import termios

import pytest

from tests.calls.doors import GAME_PAGE, players
from tests.terminal.emulators import Xterm

pytestmark = pytest.mark.usefixtures("real_time")


async def test_a_game_in_this_terminal_needs_no_password_and_restores_it(rig):
    zed = rig.launch("play", "BoobyTrap", "--as", "Zed", terminal=Xterm)
    await zed.sees(GAME_PAGE)
    zed.type("q")
    assert await zed.exit_status() == 0
    await zed.is_cut_off()
    assert players(rig) == [("Zed", "")]
    assert termios.tcgetattr(zed.fd)[3] & termios.ECHO
    assert not zed.screen.cursor.hidden
    assert "\ufffd" not in zed.received.decode(errors="replace")


async def test_the_handle_is_the_login_name_unless_given(rig, monkeypatch):
    monkeypatch.setenv("LOGNAME", "amy")
    await rig.launch("play", terminal=Xterm).sees("Welcome, amy!")


@pytest.mark.parametrize(
    ("arguments", "told"), [(["chess"], "no game called 'chess'"), (["--as", "!"], "will not do")]
)
async def test_a_mistake_gets_one_line(rig, arguments, told):
    sysop = rig.launch("play", *arguments)
    assert await sysop.exit_status() == 1
    await sysop.is_cut_off()
    (line,) = sysop.received.decode().splitlines()
    assert told in line
