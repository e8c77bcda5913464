import pytest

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
