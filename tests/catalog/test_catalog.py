import pytest

from door import kit
from door.base.errors import Refused
from door.catalog import failed_games, find_game, installed_games


def dice(**fields):
    return kit.Game(**{"name": "dice", "title": "Dice", "start": None} | fields)


class Needy(kit.Options, frozen=True, kw_only=True):
    sides: int


def test_a_game_that_does_not_load_is_logged_and_left_out(install, caplog):
    games = install(lost="lost:GAME", twin="games.hurkle:GAME", boobytrap="games.boobytrap:GAME")
    assert list(games) == ["boobytrap", "hurkle"]
    assert "lost did not load" in caplog.text and "twin did not load" in caplog.text


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"title": None}, "`Game.title` cannot be None"),
        ({"order": "last"}, "`Game.order`"),
        ({"halls": ["best"]}, "'best' is not a `Hall`"),
        ({"halls": [kit.best("best", "Best", "score", size=0)]}, "has no places"),
        ({"palette": kit.Palette(1, "red", 3)}, "`Palette.accent`"),
        ({"options": Needy}, "sides"),
    ],
)
def test_a_wrong_declaration_keeps_only_that_game_off_the_menu(install, fields, words):
    assert list(install(dice=dice(**fields))) == ["hurkle"]
    assert words in failed_games()["dice"]


def test_a_game_that_exits_as_it_loads_stops_nothing(install, tmp_path, monkeypatch):
    (tmp_path / "quitter.py").write_text("raise SystemExit('needs a licence')")
    monkeypatch.syspath_prepend(tmp_path)
    assert list(install(quitter="quitter:GAME")) == ["hurkle"]
    assert "needs a licence" in failed_games()["quitter"]


async def test_the_section_of_a_game_that_did_not_load_stops_nothing(install, rig, sysop):
    rig.games = install(dice="dice:GAME")
    await rig.serve(games_dice="games_per_day = 2\nsides = 6")
    zed = rig.dial()
    await zed.sign_up("Zed")
    await zed.sees(r"\[1\] Hurkle")
    assert "Hurkle" in sysop.does("scores")
    for words in (["check"], ["scores", "dice"]):
        assert "dice did not load, and is off the menu: Module" in sysop.is_refused(*words)


async def test_a_command_that_does_not_load_spoils_only_itself(install, sysop):
    install(dice=dice(commands={"cups": "nowhere:cups"}))
    assert "cups" in sysop.does("--help")
    for words in (["cups", "list", "--all"], ["check"]):
        assert "the game dice: its command cups did not load" in sysop.is_refused(*words)


def test_finding_a_game_by_name():
    assert find_game(installed_games(), "HURKLE").title == "Hurkle"
    with pytest.raises(Refused, match="'chess'; choose from boobytrap, hurkle"):
        find_game(installed_games(), "chess")
