import configparser
import json
import re
import shlex
import subprocess
import sys

import pytest

from door.sysop.cli import main
from tests.calls.callers import TRAPDOOR, Caller
from tests.calls.doors import drop

pytestmark = pytest.mark.usefixtures("real_time")

LIMITS = {"synchronet": 100, "mystic": 160, "wwiv": 79}


@pytest.fixture
def install(capsys):
    def run(*words):
        with pytest.raises(SystemExit) as stopped:
            main(["install", *map(str, words)])
        return stopped.value.code or 0, *capsys.readouterr()

    return run


def installed_in(folder, rig, monkeypatch):
    """Put the command and the settings in this folder."""
    folder.mkdir(exist_ok=True)
    (folder / "trapdoor").write_text(f'#!/bin/sh\nexec {shlex.join(TRAPDOOR)} "$@"\n')
    (folder / "trapdoor").chmod(0o755)
    monkeypatch.setattr("sysconfig.get_path", lambda _: str(folder))
    database = f"sqlite:///{rig.folder}/data/trapdoor.db"
    (folder / "sysop.toml").write_text(f'[board]\nname = "Attic"\ndatabase = "{database}"')
    return folder / "sysop.toml"


def as_the_board_starts_it(board, set_up, rig):
    dropfile = drop(rig, "door32.sys" if board in ("synchronet", "mystic") else "door.sys")
    if board == "enigma":
        program, arguments = (json.loads(each) for each in re.findall("(?:cmd|args): (.*)", set_up))
        return [program, *(each.format(dropFilePath=dropfile) for each in arguments)]
    if script := re.search("printf .*", set_up):
        subprocess.run(script[0], shell=True, cwd=rig.folder, check=True)
    command = re.search(r"(?:Command Line|Data|Filename)  +(.*)", set_up)[1]
    assert len(command) <= LIMITS[board]
    codes = {"%f": str(dropfile), "%R": str(dropfile), "%P": f"{dropfile.parent}/"}
    command = re.sub("%.", lambda code: codes[code[0]], command)
    uses_a_shell = board != "synchronet" or '"' in command
    return ["/bin/sh", "-c", command] if uses_a_shell else command.split(" ")


@pytest.mark.parametrize(
    ("board", "folder"),
    [
        ("synchronet", "a b"),
        ("synchronet", "100% 'odd' $HOME \"" + "x" * 60),
        ("enigma", 'a "b" é'),
        ("mystic", "a b"),
        ("wwiv", "a b" * 20),
    ],
)
async def test_the_printed_command_starts_the_door(
    rig, install, monkeypatch, tmp_path_factory, board, folder
):
    config = installed_in(tmp_path_factory.mktemp("i") / folder, rig, monkeypatch)
    status, set_up, warnings = install(board, "--config", config)
    assert (status, warnings) == (0, "")
    command = as_the_board_starts_it(board, set_up, rig)
    rig.callers.append(caller := Caller.launch(command, cwd=rig.folder, env={}))
    await caller.sees(r"Attic[\s\S]*Welcome, Night Owl!")


def test_synchronets_set_up_is_its_ini_file(install, monkeypatch):
    monkeypatch.setattr("door.sysop.commands.install._program", lambda: ["/opt/my doors/td"])
    monkeypatch.setattr("door.sysop.installation.find_settings", lambda _: None)
    status, set_up, warning = install("Synchronet")
    ini = configparser.ConfigParser(interpolation=None)
    ini.read_string(f"[root]\n{set_up}")
    assert (status, ini["prog:TRAPDOOR"]["cmd"]) == (0, '"/opt/my doors/td" run %f')
    assert "trapdoor init" in warning


def test_with_no_script_the_command_is_this_python(rig, install, monkeypatch):
    monkeypatch.setattr("sysconfig.get_path", lambda _: str(rig.folder))
    set_up = install("enigma", "--config", rig.config)[1]
    assert f'cmd: {json.dumps(sys.executable)}\n        args: ["-P", "-m", "door", "run"' in set_up


def test_an_unknown_board_is_told_the_choices(install):
    status, _, error = install("wildcat")
    assert status and "synchronet" in error and error.count("\n") == 1
