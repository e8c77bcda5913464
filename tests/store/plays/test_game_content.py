import pytest

from door.store.db import schema, sessions
from door.store.plays import game_content


def test_a_shelf_is_saved_whole_or_not_at_all(board):
    shelf = game_content.StoredShelf(lambda: board.store, "darts")
    saved = {"z": "a\0b\r\n☃", "a": ""}
    with shelf.edit() as documents:
        documents.update(saved)
    with pytest.raises(KeyboardInterrupt), shelf.edit() as documents:
        documents.clear()
        raise KeyboardInterrupt
    with shelf.edit():
        pass
    assert list(shelf.read().items()) == list(saved.items())
    assert board.read(game_content.version, "darts") == 1
    assert board.read(game_content.documents, "skittles") == {}


def test_a_large_shelf_goes_in_pieces_and_a_kill_between_them_changes_nothing(board, monkeypatch):
    monkeypatch.setattr(game_content, "PIECE_BYTES", 16)
    monkeypatch.setattr(sessions, "REST_SECONDS", 0)
    shelf = game_content.StoredShelf(lambda: board.store, "darts")

    def save(text):
        with shelf.edit() as documents:
            documents["a"] = text

    def killed(_):
        raise KeyboardInterrupt

    save("☃" * 30)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("time.sleep", killed)
        save("x" * 90)
    assert shelf.read() == {"a": "☃" * 30}
    assert {row.version for row in board.rows(schema.shelf_pieces)} == {1, 2}
    save("y" * 40)
    assert shelf.read() == {"a": "y" * 40}
    assert [row.version for row in board.rows(schema.shelf_pieces)] == [2] * 3


def test_callers_write_while_a_shelf_is_being_edited(board):
    with game_content.StoredShelf(lambda: board.store, "darts").edit():
        board.play(board.player(), score=5)
    assert board.hall() == [("Zed", 5)]
