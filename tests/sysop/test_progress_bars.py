import re
import sys

import pytest

from door.store.db import batches
from door.store.nodes import nodes
from door.store.plays import game_content


@pytest.fixture
def shares_shown(sysop, board, monkeypatch):
    """Runs a command as if on a terminal, and gives the percentages that its bar showed."""
    for _ in range(6):
        board.pass_days()
        for name in ("Ann", "Bob"):
            board.play(board.player(name), score=7)
    board.write(nodes.retire, board.process)
    sysop.does("backup", "old.zip")  # which shows no bar, as this is no terminal
    board.store.close()
    monkeypatch.setattr(batches, "ROWS", 2)

    def run(words):
        monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
        ran = sysop.run(*words.split())
        assert ran.status == 0
        assert "%" not in ran.out
        return [int(share) for share in re.findall(r"(\d+)%", ran.err)]

    return run


@pytest.mark.parametrize(
    "words",
    [
        "backup new.zip",
        "restore old.zip --force",
        "scores --rebuild",
        "players merge Ann Bob --yes",
    ],
)
def test_long_work_shows_its_progress_on_a_terminal(shares_shown, words):
    shares = shares_shown(words)
    assert shares == sorted(shares)
    assert (shares[0], shares[-1]) == (0, 100)
    assert len(set(shares)) > 2


def test_an_import_shows_each_long_stage(sysop, monkeypatch, tmp_path):
    rows = (f"What follows {number}?,{number + 1}" for number in range(300))
    (tmp_path / "sums.csv").write_text("\n".join(["Question,Answer", *rows]))
    monkeypatch.setattr(game_content, "PIECE_BYTES", 400)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    ran = sysop.run("questions", "import", str(tmp_path / "sums.csv"))
    assert "Took 300 questions" in ran.out
    for stage in ("Reading", "Adding", "Saving"):
        shares = [int(share) for share in re.findall(rf"{stage} .*?(\d+)%", ran.err)]
        assert shares == sorted(shares)
        assert (shares[0], shares[-1]) == (0, 100)
        assert len(set(shares)) > 10
