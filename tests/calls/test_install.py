import configparser
import json
import re
import shlex
import subprocess
import sys

import pytest

from door.catalog import installed_games
from door.settings import read_settings
from door.sysop.cli import main
from tests.calls.callers import TRAPDOOR, Caller
from tests.calls.doors import drop, players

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
    board = f'[board]\nname = "Attic"\ndatabase = "{database}"'
    (folder / "sysop.toml").write_text(f"[descent]\ndays_ahead = 0\n{board}")
    return folder / "sysop.toml"


def as_the_board_starts_it(board, set_up, rig):
    dropfile = drop(rig, "door.sys" if board == "enigma" else "door32.sys")
    if board == "enigma":
        program, arguments = (
            json.loads(each) for each in re.findall("(?m)^ +(?:cmd|args): (.*)", set_up)
        )
        return [program, *(each.format(dropFilePath=dropfile) for each in arguments)]
    for script in re.findall("printf .*", set_up):
        subprocess.run(script, shell=True, cwd=rig.folder, check=True)
    command = re.search(r"(?:Command Line|Data|Filename)  +(.*)", set_up)[1]
    command = command[: LIMITS[board]]  # without a word
    codes = {"%f": str(dropfile), "%>": "", "%E": str(dropfile), "%P": f"{dropfile.parent}/"}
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
    assert (status, ini["prog:TRAPDOOR"]["cmd"]) == (
        0,
        '"/opt/my doors/td" run %f --charset=%> --encoding cp437',
    )
    assert "trapdoor init" in warning


def test_with_no_script_the_command_is_this_python(rig, install, monkeypatch):
    monkeypatch.setattr("sysconfig.get_path", lambda _: str(rig.folder))
    set_up = install("enigma", "--config", rig.config)[1]
    assert f'cmd: {json.dumps(sys.executable)}\n        args: ["-P", "-m", "door", "run"' in set_up


@pytest.mark.parametrize("board", [*LIMITS, "enigma"])
def test_the_command_names_the_dropfiles_encoding(install, installed_at, board):
    installed_at("/opt/td")
    assert re.search(r"--encoding\W+cp437", install(board)[1])
    assert re.search(r"--encoding\W+utf-8", install(board, "--encoding", "UTF-8")[1])


def test_an_unknown_board_is_told_the_choices(install):
    status, _, error = install("wildcat")
    assert status and "synchronet" in error and error.count("\n") == 1


def commands_in(set_up):
    return re.findall(r"(?:Command Line|  Data|Filename)  +(.*)", set_up)


@pytest.fixture
def installed_at(monkeypatch, tmp_path):
    def pretend(program, windows=False):
        monkeypatch.setattr("door.sysop.commands.install._program", lambda: [program])
        monkeypatch.setattr("door.sysop.installation.find_settings", lambda _: None)
        monkeypatch.setattr("door.base.system.system.WINDOWS", windows)

    return pretend


async def test_flags_reach_the_door_through_the_script(rig, install, monkeypatch, tmp_path_factory):
    config = installed_in(tmp_path_factory.mktemp("i") / ("long" * 20), rig, monkeypatch)
    set_up = install("wwiv", "--config", config, "--game", "Hurkle", "--board", "cellar")[1]
    assert "//CE" in set_up
    command = as_the_board_starts_it("wwiv", set_up, rig)
    rig.callers.append(caller := Caller.launch(command, cwd=rig.folder, env={}))
    await caller.sees(r"Hurkle[\s\S]*Games left")
    assert players(rig) == [("Night Owl", "CELLAR")]


@pytest.mark.parametrize("windows", [False, True])
@pytest.mark.parametrize("board", LIMITS)
def test_no_command_is_over_the_limit_whatever_the_path(install, installed_at, board, windows):
    for length in range(1, 130, 7):
        installed_at("/" + "x" * length, windows)
        for limit in (None, 63):
            flags = ["--max-length", limit] if limit else []
            set_up = install(board, "--each-game", "--remote", "a.example:5513", *flags)[1]
            commands = commands_in(set_up)
            named = [each.split("--game ")[1] for each in commands]
            assert named == [*installed_games(), "descent"]
            assert max(map(len, commands)) <= (limit or LIMITS[board])
            assert "--remote a.example:5513" in set_up
            cut_before_3_20 = board == "synchronet" and max(map(len, commands)) > 63
            assert ("--max-length 63" in set_up) == cut_before_3_20


def test_each_game_has_an_entry_of_its_own(install, installed_at):
    installed_at("/opt/td")
    ini = configparser.ConfigParser(interpolation=None)
    ini.read_string("[root]\n" + install("synchronet", "--each-game")[1])
    assert (
        dict(ini["prog:TDHURKLE"])["cmd"]
        == "/opt/td run %f --charset=%> --encoding cp437 --game hurkle"
    )
    assert (
        dict(ini["prog:TDDESCEN"])["cmd"]
        == "/opt/td run %f --charset=%> --encoding cp437 --game descent"
    )
    doors = [name for name in ini.sections() if " run " in ini[name].get("cmd", "")]
    assert len(doors) == 1 + len(installed_games())
    assert all(len(name.partition(":")[2]) <= 8 for name in ini.sections())
    menus = re.findall(r"(?m)^(door\w+): ", install("enigma", "--each-game")[1])
    assert len(set(menus)) == 1 + len(installed_games())


def test_on_windows_a_short_path_needs_no_batch_file(install, installed_at):
    installed_at(r"C:\td\trapdoor.exe", windows=True)
    set_up = install("synchronet")[1]
    assert commands_in(set_up) == [r"C:\td\trapdoor.exe run %f --charset=%> --encoding cp437"]
    assert "Socket" in set_up and "XTRN_IO_INTS" not in set_up and r"c:\sbbs\xtrn" in set_up
    set_up = install("enigma")[1]
    assert r'cmd: "C:\\td\\trapdoor.exe"' in set_up
    assert '"--connect", "{srvPort}", "--encoding", "cp437"]\n        io: socket' in set_up


@pytest.mark.parametrize(
    ("program", "batch_file"),
    [
        (r"C:\Program Files\td.exe", [r'@"C:\Program Files\td.exe" run %* --encoding cp437']),
        (r"C:\100%&\td.exe", [r'@"C:\100%%&\td.exe" run %* --encoding cp437']),
        (r"C:\Zoë\td.exe", ["@chcp 65001 >nul", r'@"C:\Zoë\td.exe" run %* --encoding cp437']),
    ],
)
def test_on_windows_an_awkward_path_goes_in_a_batch_file(
    install, installed_at, program, batch_file
):
    installed_at(program, windows=True)
    set_up = install("mystic", "--game", "hurkle")[1]
    assert re.findall("  (@.*)", set_up.partition("In the menu editor")[0]) == batch_file
    assert commands_in(set_up) == ["trapdoor.bat %Pdoor32.sys --game hurkle"]


@pytest.mark.parametrize(
    ("board", "kinds"), [("mystic", ("ans", "asc")), ("wwiv", ("wwiv",)), ("enigma", ("ans",))]
)
def test_the_printed_settings_are_ones_that_the_door_takes(
    install, installed_at, board, kinds, tmp_path
):
    installed_at("/opt/td")
    set_up = install(board)[1]
    keys = ["[board]", *re.findall("bulletin.* = .*", set_up)]
    keys += ["[posts]", *re.findall("(?:area|recipient) = .*", set_up)]
    (tmp_path / "typed.toml").write_text("\n".join(keys))
    settings = read_settings(tmp_path / "typed.toml")
    assert settings.board.bulletins and settings.board.bulletin_kinds == kinds
    assert settings.posts.area and "notices" in set_up


@pytest.mark.parametrize("folder", ["a b", "long" * 20])
def test_synchronets_events_run_as_they_are_printed(
    rig, install, monkeypatch, tmp_path_factory, folder
):
    config = installed_in(tmp_path_factory.mktemp("i") / folder, rig, monkeypatch)
    set_up = install("synchronet", "--config", config, "--board", "attic")[1]
    ini = configparser.ConfigParser(interpolation=None)
    ini.read_string(f"[root]\n{set_up}")
    as_the_board_starts_it("synchronet", set_up, rig)  # for its scripts

    def run(section):
        command = ini[section]["cmd"][: LIMITS["synchronet"]]
        command = command.replace("%f", str(drop(rig))).replace("%!", str(rig.folder))
        return subprocess.run(command, shell=True, cwd=rig.folder, capture_output=True, check=True)

    assert ini["prog:TDATNOTE"]["event"] == "EVENT_LOGON"
    told = run("prog:TDATNOTE")
    assert (told.stdout, told.stderr, players(rig)) == (b"", b"", [])
    assert b"Posting is off" in run("event:TDATPOST").stdout
    run("event:TDATBULL")
    assert ini["prog:TDATNEWS"]["cmd"] == "?bulletin trapnews"
    assert (rig.folder / "trapnews.seq").exists()


@pytest.mark.parametrize("board", [*LIMITS, "enigma"])
def test_a_leagues_board_is_given_only_the_door(install, installed_at, board):
    installed_at("/opt/td")
    assert not re.search("(?i)notices|bulletin|post", install(board, "--remote", "a:1")[1])


@pytest.mark.parametrize(
    ("flags", "fault"),
    [
        (["--game", "hurkel"], "hurkle"),
        (["--game", "hurkle", "--each-game"], "only one"),
        (["--remote", "example.org"], "a host and a port"),
        (["--remote", "a b:1"], "a host and a port"),
        (["--board", "A B"], "1 to 8 letters"),
        (["--board", "A", "--remote", "a:1"], "Leave out --board"),
        (["--max-length", "9"], "limit of 9"),
    ],
)
def test_a_wrong_flag_is_told_now_and_not_at_the_first_call(install, installed_at, flags, fault):
    installed_at("/opt/td")
    status, set_up, error = install("wwiv", *flags)
    assert status and not set_up and fault in error
