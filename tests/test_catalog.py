from importlib import metadata

import pytest

from door.base.errors import Refused
from door.catalog import find_game, installed_games


def test_a_game_that_does_not_load_is_logged_and_left_out(monkeypatch, caplog):
    values = {"hurkle": "games.hurkle:GAME", "lost": "lost:GAME", "twin": "games.hurkle:GAME"}
    values["boobytrap"] = "games.boobytrap:GAME"
    entries = [metadata.EntryPoint(name, value, "") for name, value in values.items()]
    monkeypatch.setattr(metadata, "entry_points", lambda group: entries)
    assert list(installed_games.__wrapped__()) == ["boobytrap", "hurkle"]
    assert "lost did not load" in caplog.text and "twin did not load" in caplog.text


def test_finding_a_game_by_name():
    assert find_game(installed_games(), "HURKLE").title == "Hurkle"
    with pytest.raises(Refused, match="'chess'; choose from boobytrap, hurkle"):
        find_game(installed_games(), "chess")
