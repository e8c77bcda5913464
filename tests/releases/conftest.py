import pytest

from tests.releases.old_board import OldBoard
from tests.releases.shifted import shift_time


@pytest.fixture(params=["in place", "restored"])
async def open_board(request, tmp_path, database_kind, blank_database_url, monkeypatch):
    """Opens a release's board, on the day of its backup whatever today is."""
    opened = []

    def open_board(release):
        opened.append(board := OldBoard(release, tmp_path))
        shift_time(board.soon_after_the_backup, monkeypatch.setattr)
        bring = board.lay_in_place if request.param == "in place" else board.restore
        bring(blank_database_url if database_kind == "postgresql" else None)
        return board

    yield open_board
    for board in opened:
        board.close()
