import pytest

from door.kit.testing import Rehearsal
from games.trapped import GAME, wording
from tests.games.trapped.test_play import LEVELS


def at_level(number):
    return Rehearsal(GAME).command("3", LEVELS[number - 1].password.lower())


def test_every_level_is_played_to_its_end_by_commands():
    game = Rehearsal(GAME).command("1")
    for level in LEVELS:
        assert f"{level.name}. Par {level.par}." in game.plain_text and game.plain_text.isascii()
        game.command(*wording.directions(level.start, level.solution).split(", "))
        assert "right on par" in game.plain_text
        game.command("")
    assert game.halls()["solved"].startswith("24 in")
    assert game.command("back", "5").ended


def test_a_hint_can_be_typed_back_as_it_was_said():
    game = at_level(8)
    for _ in range(20):
        if not game.results:
            game.command(game.command("hint").narration.reply[0].removeprefix("Hint:"))
    assert game.results[0].outcome == "solved level 8 with a hint"


def test_only_what_changed_is_new_after_a_move():
    game = at_level(2)
    before = game.narration.status
    new = [line for line in game.command("L, lift,  r 2").narration.status if line not in before]
    assert new == [
        "You are at column 7, height 2, facing right, carrying the block."
        " To the right: a block, 1 high. 4 moves made."
    ]


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("row", "Height 2, by column: brick 1, air 2 to 3, block 4, air 5, you 6, air 7, block 8,"),
        ("column 18", "Column 18, by height: brick 1 to 5, door 6, air 7, brick 8 to 9."),
        ("row 99", "Give a number from 1 to 9."),
        ("look", "To the left: 1 step, then a block, 1 high."),
        ("objects", "Door at column 18, height 6."),
        ("map", "Height 9, by column: brick 1 to 19."),
        ("tip", LEVELS[1].hint),
        ("right, climb, climb", "You cannot."),
        ("undo", "Nothing to undo."),
        ("left 999", "A line takes up to 200 moves."),
        ("left, dance", "That is no command here."),
    ],
)
def test_replies(command, said):
    assert said in " ".join(at_level(2).command(command).narration.reply)


def test_spikes_are_heard_before_they_are_felt():
    game = at_level(5)
    assert "then a drop of 1 onto spikes" in game.plain_text
    assert "landed on spikes" in game.command("right 5").plain_text
    assert "1 move made" in game.command("undo").plain_text


def test_the_list_and_the_password():
    game = Rehearsal(GAME).command("2")
    assert "3 of 24 levels are open." in game.plain_text
    assert "Level 4 is locked" in game.command("4").plain_text
    assert LEVELS[2].password in game.command("3", "menu").plain_text and game.page.private
