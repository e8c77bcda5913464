import json
import shutil
import threading
import zipfile
from pathlib import Path

import pytest

from door.settings import LiveSettings
from door.store.db import every_table, schema, upgrade
from door.store.db.sessions import Store
from door.store.nodes import nodes
from door.store.players import players, roster
from door.store.plays import replays
from door.upkeep import restoring
from tests.store.board import GAMES

only_sqlite = pytest.mark.parametrize("database_kind", ["sqlite"])


@pytest.fixture
def backup(sysop, board, tmp_path):
    """Of a board with art, a key, a replay and a deleted player, whose server has stopped."""
    (tmp_path / "mine.ans").write_bytes(b"\xdb art")
    (tmp_path / "key").write_bytes(b"private")
    (tmp_path / "key_rsa").write_bytes(b"private too")
    board.set("board", title_art=str(tmp_path / "mine.ans"))
    board.set("ssh", host_key="key")
    board.write(replays.add_chunk, board.play(board.player("Zoë"), score=7), b"\0\xff")
    board.write(roster.delete, board.player("Gone"))
    board.write(lambda tx: tx.delete(schema.signals))  # for live calls, so a restore drops them
    board.write(nodes.retire, board.process)
    sysop.does("backup", "board.zip")
    return tmp_path / "board.zip"


@pytest.fixture
def new_disk(tmp_path):
    return tmp_path / "new" / "sysop.toml"


def settle(config, text=""):
    config.parent.mkdir(exist_ok=True)
    config.write_text(text)


def contents(config):
    store = Store(LiveSettings(config, GAMES), GAMES)
    try:
        with store.transaction(writing=False) as tx:
            tables = every_table.metadata.tables.values()
            return {each.name: tx.all(each.select().order_by(*each.primary_key)) for each in tables}
    finally:
        store.close()


def next_player_id(config):
    store = Store(LiveSettings(config, GAMES), GAMES)
    try:
        return store.write(players.at_the_keyboard, "Newcomer").id
    finally:
        store.close()


def rewrite(backup, changes):
    with zipfile.ZipFile(backup) as archive:
        entries = {name: archive.read(name) for name in archive.namelist()}
    with zipfile.ZipFile(backup, "w") as archive:
        for name, data in (entries | changes).items():
            archive.writestr(name, data)


@only_sqlite
def test_onto_an_empty_disk_though_paths_were_absolute(sysop, board, backup, new_disk):
    sysop.does("restore", backup, "--config", new_disk)
    settings = LiveSettings(new_disk, GAMES).current
    assert settings.sqlite_path == new_disk.parent / "data" / "trapdoor.db"
    assert settings.board.title_art == "art/title.ans"
    assert settings.resolve("art/title.ans").read_bytes() == b"\xdb art"
    assert settings.resolve("key").read_bytes() == b"private"
    assert settings.resolve("key_rsa").read_bytes() == b"private too"
    assert contents(new_disk) == contents(board.path)


@pytest.mark.unix
@only_sqlite
def test_a_backup_and_the_keys_in_it_stay_private(sysop, backup, new_disk):
    assert backup.stat().st_mode & 0o777 == 0o600
    sysop.does("restore", backup, "--config", new_disk)
    keys = [new_disk.parent / key for key in ("key", "key_rsa")]
    assert {key.stat().st_mode & 0o777 for key in keys} == {0o600}


@pytest.mark.unix
@only_sqlite
def test_the_group_can_read_a_backup_only_if_it_can_read_all_that_is_in_it(
    sysop, board, backup, tmp_path
):
    def mode_of_a_backup():
        sysop.does("backup", backup, "--force")
        return backup.stat().st_mode & 0o777

    tmp_path.chmod(0o2770)
    held = [tmp_path / "key", tmp_path / "key_rsa", board.path, board.store.path]
    for path in held:
        path.chmod(0o660)
    assert mode_of_a_backup() == 0o660
    for path in held:
        path.chmod(0o600)
        assert mode_of_a_backup() == 0o600, path
        path.chmod(0o660)


def test_either_kind_restores_to_sqlite_and_settings_stay(sysop, board, backup, new_disk):
    settle(new_disk, "# mine")
    assert 'set title_art = "art/title.ans"' in sysop.does("restore", backup, "--config", new_disk)
    assert new_disk.read_text() == "# mine"
    assert contents(new_disk) == contents(board.path)
    assert next_player_id(new_disk) == 3


def test_sqlite_moves_to_either_kind(sysop, backup, new_disk, blank_database_url, tmp_path):
    settle(new_disk)
    sysop.does("restore", backup, "--config", new_disk)
    sysop.does("backup", "sqlite.zip", "--config", new_disk)
    moved = tmp_path / "moved" / "sysop.toml"
    settle(moved, f"[board]\ndatabase = {json.dumps(blank_database_url)}")
    sysop.does("restore", "sqlite.zip", "--config", moved)
    assert contents(moved) == contents(new_disk)
    assert next_player_id(moved) == 3


def test_a_board_is_replaced_only_by_force_and_can_be_had_back(sysop, board, backup, tmp_path):
    board.player("Later")
    board.store.close()
    assert "--force" in sysop.is_refused("restore", backup)
    sysop.does("restore", backup, "--force")
    assert [each["name"] for each in sysop.reads("players")] == ["Zoë"]
    (kept,) = tmp_path.rglob("before-restore-*.db")
    board.clock.advance(1)
    sysop.does("restore", kept, "--force")
    assert [each["name"] for each in sysop.reads("players")] == ["Later", "Zoë"]


def test_refused_while_a_server_is_live(sysop, board, backup):
    board.write(nodes.enrol, server=True)
    assert "is in use" in sysop.is_refused("restore", backup, "--force")


@only_sqlite
def test_a_file_that_another_program_has_open_is_not_replaced(sysop, board, backup, monkeypatch):
    monkeypatch.setattr(restoring, "_CLOSING_SECONDS", 0)
    board.player("Later")
    assert "open in another program" in sysop.is_refused("restore", backup, "--force")
    assert [each["name"] for each in sysop.reads("players")] == ["Later", "Zoë"]


@only_sqlite
def test_a_leftover_log_is_not_taken_for_an_open_database(sysop, board, backup, monkeypatch):
    """Apple's SQLite leaves an empty one whenever it closes a database."""

    def survey_as_on_a_mac(settings, now, survey=restoring.survey):
        found = survey(settings, now)
        Path(f"{settings.sqlite_path}-wal").touch()
        return found

    monkeypatch.setattr(restoring, "_CLOSING_SECONDS", 0)
    monkeypatch.setattr(restoring, "survey", survey_as_on_a_mac)
    board.player("Later")
    board.store.close()
    sysop.does("restore", backup, "--force")
    assert [each["name"] for each in sysop.reads("players")] == ["Zoë"]


def test_a_backup_is_of_one_moment_and_open_plays_are_given_back(sysop, board, new_disk):
    board.set(games_per_day=0)
    zed, done = board.player(), threading.Event()
    board.play(zed, score=1)
    board.begin(zed)
    board.write(nodes.take, board.process, "telnet", "127.0.0.1")

    def play_on():
        while not done.is_set():
            board.play(zed, score=1)

    caller = threading.Thread(target=play_on)
    caller.start()
    try:
        sysop.does("backup", "busy.zip")
    finally:
        done.set()
        caller.join()
    settle(new_disk)
    sysop.does("restore", "busy.zip", "--config", new_disk)
    found = contents(new_disk)
    totals = {-row.merit for row in found["standings"] if row.hall == "total"}
    assert totals == {len(found["plays"])} == {len(found["results"])}
    assert found["nodes"] == found["processes"] == []


@only_sqlite
def test_a_wrecked_database_is_replaced(sysop, board, backup):
    board.store.close()
    board.store.path.write_bytes(b"wreckage" * 1000)
    assert "--force" in sysop.is_refused("restore", backup)
    sysop.does("restore", backup, "--force")
    assert len(sysop.reads("players")) == 1


@only_sqlite
def test_other_art_is_not_overwritten_unasked(sysop, backup, new_disk):
    settle(new_disk, '[board]\ntitle_art = "new.ans"')
    new_disk.with_name("new.ans").write_bytes(b"newer")
    assert "new.ans differs" in sysop.is_refused("restore", backup, "--config", new_disk)
    assert not new_disk.with_name("data").exists()


def flipped(data, at):
    """Eight bytes, because a change to one can leave a zip that unpacks to the same files."""
    return data[:at] + bytes(byte ^ 0xFF for byte in data[at : at + 8]) + data[at + 8 :]


def claim_bzip2(file):
    data = bytearray(file.read_bytes())
    data[data.rindex(b"PK\1\2") + 10] = zipfile.ZIP_BZIP2
    file.write_bytes(data)


@only_sqlite
@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (claim_bzip2, "damaged"),
        (lambda file: file.write_bytes(b""), "damaged"),
        (lambda file: file.write_bytes(file.read_bytes()[:-30]), "cut off"),
        (lambda file: file.write_bytes(file.read_bytes()[30:]), "damaged"),
        (lambda file: file.write_bytes(flipped(file.read_bytes(), 1000)), "damaged"),
        (lambda file: rewrite(file, {"trapdoor.db": b""}), "damaged"),
        (lambda file: rewrite(file, {"trapdoor.db": b"x" * 5000}), "not a database"),
        (lambda file: rewrite(file, {"manifest.json": '{"format": 2}'}), "newer release"),
        (lambda file: rewrite(file, {"manifest.json": '{"format":1,"schema":"9999"}'}), "newer"),
    ],
)
def test_a_bad_file_changes_nothing(sysop, backup, new_disk, spoil, complaint):
    spoil(backup)
    assert complaint in sysop.is_refused("restore", backup, "--config", new_disk)
    assert not new_disk.parent.exists()


@only_sqlite
@pytest.mark.parametrize("place", ["../out.ans", ".profile", "art/../../out.ans"])
def test_nothing_is_written_outside_its_place(sysop, backup, new_disk, tmp_path, place):
    rewrite(backup, {"../out.ans": "x", "sysop.toml": f"[board]\r\ntitle_art = '{place}' # mine"})
    sysop.does("restore", backup, "--config", new_disk)
    assert not [*tmp_path.rglob("out.ans"), *tmp_path.rglob(".profile")]
    assert new_disk.read_bytes() == b'[board]\r\ntitle_art = "art/title.ans" # mine'


@only_sqlite
def test_a_later_release_migrates_the_backup(sysop, backup, new_disk, tmp_path, monkeypatch):
    later = shutil.copytree(upgrade.MIGRATIONS, tmp_path / "migrations")
    (later / "versions" / "9000_later.py").write_text(
        f"from alembic import op\nrevision, down_revision = '9000', {schema.REVISION!r}\n"
        "def upgrade():\n    op.execute('UPDATE players SET name = name || 2')\n"
    )
    monkeypatch.setattr(upgrade, "MIGRATIONS", later)
    monkeypatch.setattr(upgrade, "REVISION", "9000")
    sysop.does("restore", backup, "--config", new_disk)
    assert [row.name for row in contents(new_disk)["players"]] == ["Zoë2"]
    assert not list(new_disk.parent.rglob("before-upgrade*"))


@only_sqlite
def test_backup_overwrites_nothing_unasked(sysop, board, backup):
    assert "--force" in sysop.is_refused("backup", backup)
    assert "name a new file" in sysop.is_refused("backup", board.store.path, "--force")
    sysop.does("backup", backup, "--force")


def test_backup_needs_a_database(sysop, tmp_path):
    sysop.does("init")
    assert "no database yet" in sysop.is_refused("backup", "board.zip")
    assert not [*tmp_path.glob("*.zip"), *tmp_path.glob(".unfinished*"), *tmp_path.glob("data")]


@only_sqlite
def test_a_damaged_database_is_not_backed_up(sysop, board, tmp_path):
    board.store.close()
    board.store.path.write_bytes(board.store.path.read_bytes()[:-4096] + b"\xff" * 4096)
    assert "trapdoor.db" in sysop.is_refused("backup", "board.zip")
    assert not (tmp_path / "board.zip").exists()
