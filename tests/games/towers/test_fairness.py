"""At a ranked table: habits, second chances, steals, appeals, and whose names are shown."""

import json

import pytest

from door import kit
from door.kit.testing import SharedTable
from games.towers.content import EASY, HARD, MEDIUM, Deck, Library, Question
from tests.games.towers.playing import (
    NAMES,
    accuracy,
    answer,
    be_asked,
    build,
    call_again,
    caller,
    endings,
    stored,
    table_of,
)


def library_of(*questions):
    return Library(tuple(Deck(name, questions) for name in NAMES))


def stumped(**rest):
    zed = caller(**rest).press("21")
    answer(zed, right=False)
    assert stored(zed.press("s")).board.phase == "stumped"
    return zed


def test_an_enter_soon_after_a_choice_is_no_answer_but_a_later_one_passes():
    zed = caller().press("21")
    be_asked(zed)
    assert "Your answer" in zed.wait(1999).press("<enter>").text
    assert "Passed" in zed.wait(1).press("<enter>").text


@pytest.mark.parametrize(("more", "known"), [("blue", 1), ("blue whale", 1), ("whale", 0)])
def test_more_is_asked_for_once_even_across_calls(more, known):
    whales = library_of(Question("What is the largest animal?", ("Blue whale",)))
    zed = caller(content=whales).press("21")
    be_asked(zed)
    assert "A bit more?" in zed.wait(28_000).press("whale<enter>").text
    again = call_again(zed, 9000, content=whales).press(f"{more}<enter>")
    assert stored(again).card.verdict == ("right" if known else "wrong")
    assert accuracy(zed) == (known, 1)


@pytest.mark.parametrize(("floors", "wanted"), [(1, EASY), (2, MEDIUM), (3, MEDIUM), (4, HARD)])
def test_upper_floors_draw_harder_questions(floors, wanted):
    rated = library_of(*(Question(f"Rated {n}?", ("7001",), n) for n in (EASY, MEDIUM, HARD)))
    zed = caller(content=rated).press("21")
    build(zed, 0, [floors] * 4)
    assert be_asked(zed).difficulty == wanted


def test_every_answer_counts_as_it_is_given():
    zed = caller().press("21")
    answer(zed)
    answer(zed, right=False)
    assert accuracy(zed.press("q")) == (1, 2)
    assert not any(record.final for record in zed.asked(kit.Record))
    call_again(zed).press("a!")
    assert accuracy(zed) == (1, 2)


def test_a_spare_handle_that_rolls_once_and_leaves_is_no_win():
    zed, spare = table_of("Zed", "Spare")
    build(zed, 0, [6, 6, 0, 0])
    answer(zed, right=False)
    spare.look().press("<enter>a!")
    assert [(each.outcome, each.won, each.tags) for each in endings(zed)] == [
        ("unopposed", False, ())
    ]
    assert "only if each side built 4 floors" in zed.look().text


def test_a_stolen_question_is_a_floor_and_then_the_turn_goes_on():
    zed = stumped().wait(600_000).press("<enter>")
    before = stored(zed)
    assert (before.board.phase, zed.table.status.turn) == ("stumped", 0)
    card = stored(zed.press("y")).card
    assert card.deck == before.topic
    board = stored(zed.press(f"{card.answers[0]}<enter>")).board
    assert board.players[0].towers[before.board.category] == board.players[0].stolen == 1
    assert board.players[1].towers == before.board.players[1].towers
    assert (board.turn, board.phase, accuracy(zed)) == (0, "roll", (1, 2))


@pytest.mark.parametrize(("keys", "seen"), [("n", 1), ("yno<enter>", 2), ("y", 2)])
def test_a_steal_declined_missed_or_late_costs_no_turn(keys, seen):
    zed = stumped().press(keys).wait(30_000)
    assert "Your roll" in zed.text
    assert (stored(zed).board.players[0].floors, accuracy(zed)) == (0, (0, seen))


def test_a_computers_roll_takes_little_over_a_second_and_uses_up_no_question():
    zed = caller(seed=4).press("23")
    card, progress = answer(zed, right=False), zed.progress
    assert stored(zed.wait(2400)).rolls == 2
    assert stored(zed.wait(1200)).rolls == 3
    assert card.answers[0] in zed.text
    assert zed.progress == progress


def test_only_a_callers_own_wrong_answer_can_be_appealed_and_only_once():
    zed, ann = table_of("Zed", "Ann")
    answer(zed)
    assert not zed.press("p").asked(kit.Report)
    card = answer(zed, right=False)
    assert not ann.look().press("p").asked(kit.Report)
    [appeal] = zed.press("pp").asked(kit.Report)
    assert appeal.appeal and "has gone to the sysop" in zed.text
    assert all(part in appeal.text for part in (card.text, card.answers[0], "no idea"))


def test_a_table_stores_no_callers_name_and_shows_the_present_ones():
    zed, _, bo = table_of("Rude", "Ann", "Bo")
    answer(zed, right=False)
    zed.press("a!")
    assert "Rude" not in json.dumps(zed.table.state) + zed.table.status.line
    zed.name = "Kind"
    again = call_again(bo)
    shown = again.text + again.narrow_text + again.plain_text
    assert "Kind has left" in shown and "Rude" not in shown


def test_a_first_release_table_opens_at_a_computers_question_with_its_answers_uncounted():
    sitter, table = caller("Kind"), SharedTable()
    table.version, table.sitters = 1, [sitter]
    rude = {"name": "Rude", "seat": 0, "rolled": True, "sightings": 5, "known": 3}
    board = {"players": [rude, {"name": "Mason", "strength": 2}], "phase": "answer", "turn": 1}
    table.state = {
        "version": 1, "seed": 1, "size": 2, "answer_seconds": 30, "wait_days": 3, "board": board,
        "deadline": sitter.now + 9000, "rolls": 6, "decks": NAMES[:4], "news": "Rude was here.",
        "card": {"deck": "Art", "index": 0, "text": "Why?", "answers": ["So"], "player": "Mason"},
    }  # fmt: skip
    zed = caller("Kind", table=table)
    assert "Kind" in zed.text and "Rude" not in zed.text
    assert "Mason is stumped" in zed.press("s").text
    assert accuracy(sitter) == (3, 5)
