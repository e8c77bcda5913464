import pytest

from tests.store.descent.rooms import DescentBoard


@pytest.fixture
def board(tmp_path, database_url):
    board = DescentBoard(tmp_path, database_url)
    board.deal()
    yield board
    board.store.close()
