"""A thin door's short cuts must agree with the whole door's reading of the same things."""

import os

import pytest

from door.launch.thin.finding import OPTIONS, find_board, run_options
from door.launch.whole_door import Launch, plain_launch
from door.lines.handover import SOCKET_NAME, identity
from door.settings import find_settings, read_settings
from door.sysop.commands.run import run


def test_every_option_of_run_is_known_but_the_relays():
    flags = {flag for each in run.params for flag in each.opts if flag.startswith("-")}
    assert flags | {"--config"} == {*OPTIONS, "--remote"}


@pytest.mark.parametrize("line", ["--config c run D --game g", "run --game=g --config=c D"])
def test_options_may_come_in_any_order(line):
    assert run_options(line.split()) == {"--config": "c", "--game": "g", "dropfile": "D"}


@pytest.mark.parametrize(
    "line",
    [
        "", "serve", "play run", "run", "run A B", "run D --help", "run D --remote h:1",
        "run D --game", "run D --board=", "--game g run D", "run D --game a --game b",
        "run D --socket 3 --connect 4", "run -- D",
    ],
)  # fmt: skip
def test_any_other_command_line_is_left_to_the_whole_door(line, monkeypatch):
    monkeypatch.delenv("BBSDEV_DRP", raising=False)
    assert run_options(line.split()) is None


@pytest.mark.parametrize(
    "text",
    [
        None,
        "",
        '[board]\n# database = "sqlite:///old/t.db"\ndatabase="sqlite:///t.db"  # "here"',
        "[board]\r\n  database = 'SQLite:///~/a = b/t.db'\r\n",
        'board.database = "sqlite:///FOLDER/é/t.db"',
        '[board]\ndatabase = "postgresql://u@h/d"',
    ],
)
@pytest.mark.parametrize("xdg", ["", "FOLDER/xdg"])
def test_the_socket_is_sought_where_the_server_makes_it(text, xdg, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("XDG_DATA_HOME", xdg.replace("FOLDER", str(tmp_path)))
    if text is not None:
        (tmp_path / "sysop.toml").write_bytes(text.replace("FOLDER", str(tmp_path)).encode())
    settings = read_settings(find_settings(None))
    assert find_board(None) is None
    settings.data_folder.mkdir(parents=True, exist_ok=True)
    (settings.data_folder / SOCKET_NAME).touch()
    for config in [None] if text is None else [None, ".", str(tmp_path / "sysop.toml")]:
        board = find_board(config)
        assert os.path.samefile(board.data_folder or ".", settings.data_folder)  # noqa: PTH121
        name = settings.path.name if settings.path else ""
        assert identity(board.folder, board.settings_name) == identity(str(settings.folder), name)


@pytest.mark.parametrize(
    "flags",
    ["", "--game hurkle --board ACME-1", "--socket 07 --encoding cp437", "--connect /run/a=b"],
)
def test_a_plain_launch_is_read_as_the_parser_reads_it(flags):
    words = ["DOOR.SYS", *flags.split()]
    parsed = run.make_context("run", words.copy()).params
    assert plain_launch(run_options(["run", *words])) == Launch(**parsed)


@pytest.mark.parametrize(
    "flags", ["--board too-long-a-tag", "--socket x", "--socket -1", "--encoding CP437"]
)
def test_a_doubtful_value_is_left_to_the_parser(flags):
    assert plain_launch(run_options(["run", "DOOR.SYS", *flags.split()])) is None
