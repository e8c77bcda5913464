import json
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest

from tests.terminal.emulators import Xterm
from tests.web.visitor import page, recorded

PAGES = [
    page("Overture"),
    page("XYZZY", title="XYZZY", private=True),
    page("PLUGH", title="PLUGH", spoiler="PLUGH"),
    page("Finale ░▒▓", title="The end"),
]


@pytest.fixture
def record(board):
    return partial(board.write, recorded, PAGES, name="Zoë", game="darts")


def test_a_cast_is_asciicast_2_with_nothing_secret(sysop, record):
    sysop.does("replay", record(), "--cast", "zoe.cast")
    text = Path("zoe.cast").read_text("utf-8")
    header, *events = map(json.loads, text.splitlines())
    assert (header["version"], header["width"], header["height"]) == (2, 80, 24)
    assert header["title"] == "Darts, played by Zoë (ACME)"
    assert [event[:2] for event in events] == [[at, "o"] for at in (0, 1, 2, 3, 6, 8)]
    assert "XYZZY" not in text and "PLUGH" not in text


def test_asciinema_plays_it(sysop, record):
    program = shutil.which("asciinema", path=Path(sys.executable).parent)
    if not (program := program or shutil.which("asciinema")):
        pytest.skip("asciinema is not installed: pip install asciinema")
    sysop.does("replay", record(), "--cast", "zoe.cast")
    command = [program, "play", "--speed", "100", "zoe.cast"]
    home = {"ASCIINEMA_CONFIG_HOME": str(Path.cwd()), "LC_ALL": "C.UTF-8"}
    screen = Xterm()
    screen.receive(subprocess.check_output(command, env=home, start_new_session=True))
    assert " ".join(screen.display[0].split()) == "Replay ► Darts ► Result Zoë (ACME)"
    assert "Ended: score 3,500, time 61,250." in map(str.strip, screen.display)


def test_a_daily_is_refused_until_its_day_ends(sysop, board, record):
    daily = record(daily=True)
    assert "until its day is over" in sysop.is_refused("replay", daily, "--cast", "daily.cast")
    assert not Path("daily.cast").exists()
    board.pass_days()
    sysop.does("replay", daily, "--cast", "daily.cast")


def test_mistakes_are_one_line_and_lose_nothing(sysop, board, record):
    play, settings = record(), board.path.read_text()
    assert "play 99: There is no replay" in sysop.is_refused("replay", 99, "--cast", "a.cast")
    assert "--cast" in sysop.is_refused("replay", play)
    assert "no/a.cast" in sysop.is_refused("replay", play, "--cast", "no/a.cast")
    assert "is not a cast" in sysop.is_refused("replay", play, "--cast", board.path)
    assert board.path.read_text() == settings
    for _ in range(2):
        sysop.does("replay", play, "--cast", "a.cast")
