import json
from typing import NamedTuple

import pytest

from door.base.clock import Clock
from door.store.players import players
from door.sysop import installation
from door.sysop.cli import main
from tests.store.board import GAMES, Board


class Ran(NamedTuple):
    status: int
    out: str
    err: str


class Sysop:
    """Types commands."""

    def __init__(self, capsys, *always):
        self._capsys, self._always = capsys, always

    def run(self, *words):
        with pytest.raises(SystemExit) as stopped:
            main([str(word) for word in (*words, *self._always)])
        return Ran(stopped.value.code or 0, *self._capsys.readouterr())

    def does(self, *words):
        ran = self.run(*words)
        assert (ran.status, ran.err) == (0, "")
        return ran.out

    def reads(self, *words):
        return json.loads(self.does(*words, "--json"))

    def is_refused(self, *words):
        ran = self.run(*words)
        assert ran.status
        assert ran.err.count("\n") == 1
        return ran.err


@pytest.fixture
def sysop(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Sysop(capsys)


@pytest.fixture
def board(tmp_path, database_url, monkeypatch):
    """Commands find its settings, and share its games and its clock."""
    board = Board(tmp_path, database_url)
    monkeypatch.setattr(Clock, "now", lambda _: board.clock.now())
    monkeypatch.setattr(installation, "installed_games", lambda: GAMES)
    yield board
    board.store.close()


@pytest.fixture
def from_a_board(board):
    def vouch(name, tag="BBS"):
        return board.write(players.vouched_for, players.Vouched(tag, name, name, number=name)).id

    return vouch
