from door import kit
from door.kit.testing import Rehearsal
from games.hurkle import GAME
from games.hurkle.rules import hide
from tests.games.hurkle.bot import misses

SEED = 1
X, Y = hide(SEED)


def test_to_the_end_by_taps_on_a_narrow_screen():
    game = Rehearsal(GAME, SEED).click(3, 2, narrow=True).click(4, 2, narrow=True)
    assert "Go SOUTHEAST" in game.narrow_text and "SE" in game.narrow_text
    assert not game.click(1 + 2 * X, 1 + Y, narrow=True).results
    assert "YOU WIN!!!" in game.click(1 + 2 * X, 1 + Y, narrow=True).narrow_text
    assert max(map(kit.width, GAME.narrow_art())) <= kit.NARROW


def test_a_win_in_plain_text():
    game = Rehearsal(GAME, SEED).command("1 1")
    assert "Grass stands in columns 2 to 15, rows 2 to 15." in game.plain_text
    assert "already" in game.command("1,1").plain_text
    assert "Row 1: column 1, guess 1; columns 2 to 15, cut." in game.command("row 1").plain_text
    assert "Column 2, row 2: grass." in game.command("near 1 1").plain_text
    assert "Found on guess 2" in game.command(f"{X} {Y}").plain_text
    assert game.command("Yes").asked(kit.Again)


def test_a_loss_in_plain_text_says_where_it_hid():
    game = Rehearsal(GAME, SEED).command(*(f"{x} {y}" for x, y in misses(SEED, 4)))
    assert f"It hid at column {X}, row {Y}." in game.plain_text


def test_quitting_in_plain_text_asks_first():
    game = Rehearsal(GAME, SEED).command("1 1", "quit", f"{X} {Y}")
    assert "Answer yes or no." in game.plain_text and not game.results
    assert not game.command("no").ended and game.command("quit", "yes").ended
