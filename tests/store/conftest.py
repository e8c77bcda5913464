import pytest

from tests.store.board import Board


@pytest.fixture
def board(tmp_path, database_url):
    board = Board(tmp_path, database_url)
    yield board
    board.store.close()


@pytest.fixture
def zed(board):
    return board.player("Zed")


@pytest.fixture
def amy(board):
    return board.player("Amy")
