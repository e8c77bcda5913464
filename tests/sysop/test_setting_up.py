import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from types import SimpleNamespace

import pytest

from door.sysop import checkup, mounts
from tests.dropfiles.writers import PASSWORD, door_sys


@pytest.fixture
def database_kind():
    return "sqlite"


def test_init_then_check_makes_no_database(sysop, tmp_path):
    sysop.does("init", "bbs")
    assert "No problems" in sysop.does("check", "--config", "bbs")
    assert not (tmp_path / "bbs" / "data").exists()


def test_init_never_overwrites_unasked(sysop, tmp_path):
    (tmp_path / "sysop.toml").write_text("# mine")
    assert "--force" in sysop.is_refused("init")
    assert (tmp_path / "sysop.toml").read_text() == "# mine"
    sysop.does("init", "--force")
    assert "[board]" in (tmp_path / "sysop.toml").read_text()


@pytest.mark.parametrize(
    ("settings", "complaint"),
    [
        ("[games.boobytrap]\nsafe_sqare = true", "did you mean `safe_square`?"),
        ('[board]\ntitle_art = "gone.ans"', "gone.ans: No such file"),
        ('[board]\ngoodbye_art = "utf8.ans"', "it is in UTF-8"),
        ('[board]\nbulletins = "utf8.ans/text"', "utf8.ans is not a folder"),
        ('[board]\ndatabase = "sqlite:///utf8.ans"', "not a database"),
        ("[ssh]\nenabled = true", "again from its source, with '.[ssh]'"),
    ],
)
def test_check_names_the_problem(sysop, tmp_path, monkeypatch, settings, complaint):
    monkeypatch.setattr(checkup, "find_spec", lambda name: None)
    (tmp_path / "utf8.ans").write_text("█" * 500, "utf-8")
    (tmp_path / "sysop.toml").write_text(settings)
    assert complaint in sysop.is_refused("check")


def test_check_leaves_a_newer_database_untouched(sysop, board):
    board.store.close()
    with closing(sqlite3.connect(board.store.path)) as db, db:
        db.execute("UPDATE alembic_version SET version_num = '9999'")
    before = board.store.path.read_bytes()
    assert "newer release" in sysop.is_refused("check")
    assert "newer release" in sysop.is_refused("backup", "copy.zip")
    assert board.store.path.read_bytes() == before


@pytest.mark.unix
@pytest.mark.parametrize("name", ["", "trapdoor.db", "trapdoor.db-wal", "trapdoor.db-shm"])
def test_check_says_what_the_group_or_this_user_cannot_write(
    sysop, board, tmp_path, monkeypatch, name
):
    tmp_path.chmod(0o2770)
    for path in tmp_path.glob("trapdoor.db*"):
        path.chmod(0o660)
    assert sysop.reads("check")["warnings"] == []
    closed = tmp_path / name
    closed.chmod(closed.stat().st_mode & ~0o020)
    (warning,) = sysop.reads("check")["warnings"]
    assert warning.startswith(f"{closed}: the group cannot write")
    monkeypatch.setattr(os, "access", lambda path, mode: path != closed)  # root may write anything
    assert f"{closed}: this user cannot write" in sysop.is_refused("check")


@pytest.mark.unix
def test_a_board_for_one_user_is_private_and_gets_no_advice_about_groups(sysop, tmp_path):
    sysop.does("init", "bbs")
    sysop.does("scores", "--config", "bbs")
    assert not any(path.stat().st_mode & 0o077 for path in tmp_path.glob("bbs/**/*"))
    assert sysop.reads("check", "--config", "bbs")["warnings"] == []


@pytest.mark.unix
@pytest.mark.parametrize(
    ("listed", "kind"),
    [
        ("nas:/bbs on {} type nfs4 (rw,vers=4.2)", "nfs4"),
        ("//zed@nas/bbs on {} (smbfs, nodev, mounted by zed)", "smbfs"),
        ("zed@nas: on {} type fuse.sshfs (rw)", "sshfs"),
        ("nas:/bbs on {0} type nfs (rw)\n/dev/sdb on {0}/data type ext4 (rw)", None),
        ("nas:/bbs on {}/other type nfs (rw)", None),
    ],
)
def test_check_names_a_network_file_system(sysop, tmp_path, monkeypatch, listed, kind):
    sysop.does("init", folder := tmp_path.resolve() / "my board")
    (folder / "data").mkdir()
    table = "/dev/sda on / type ext4 (rw)\n" + listed.format(folder)
    monkeypatch.setattr(mounts, "_mounts", lambda: table)
    ran = sysop.run("check", "--config", folder)
    assert (f"network file system ({kind})" in ran.err, ran.status) == (bool(kind), bool(kind))


@pytest.mark.unix
def test_check_names_a_read_only_mount(sysop, monkeypatch):
    sysop.does("init")
    monkeypatch.setattr(os, "access", lambda path, mode: not mode & os.W_OK)
    monkeypatch.setattr(os, "statvfs", lambda path: SimpleNamespace(f_flag=os.ST_RDONLY))
    told = sysop.is_refused("check")
    assert "mounted read-only" in told and "chmod" not in told


def test_check_explains_a_dropfile(sysop, tmp_path):
    (tmp_path / "DOOR.SYS").write_bytes(door_sys({36: "Night|07Owl"}))
    found = sysop.reads("check", "DOOR.SYS")
    facts = [found[key] for key in ("format", "name", "node", "seconds_left", "ansi")]
    assert facts == ["DOOR.SYS", "Night_07Owl", 3, 1830, True]
    assert PASSWORD not in json.dumps(found) + sysop.does("check", ".")
    (tmp_path / "DOOR.SYS").write_bytes(door_sys(count=5))
    assert "cut off" in sysop.is_refused("check", "DOOR.SYS", "--json")


def test_instructions(sysop):
    assert "4 guesses" in sysop.does("instructions", "Hurkle")


def test_output_survives_an_ascii_locale(tmp_path):
    (tmp_path / "DOOR.SYS").write_bytes(door_sys(count=31))
    command = [sys.executable, "-m", "door", "check", "DOOR.SYS"]
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    ran = subprocess.run(command, cwd=tmp_path, env=ascii_only, capture_output=True)
    assert (ran.returncode, ran.stderr) == (0, b"")
    assert b"Ren" in ran.stdout


@pytest.mark.unix  # Windows calls a closed pipe an invalid argument, like many other things
def test_output_to_a_closed_pipe_ends_quietly(tmp_path):
    command = [sys.executable, "-m", "door", "check"]
    reader, writer = os.pipe()
    os.close(reader)
    ran = subprocess.run(command, cwd=tmp_path, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert ran.stderr == b""
