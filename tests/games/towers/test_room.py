import pytest

from door import kit
from door.kit.testing import as_stored
from games.towers import GAME
from games.towers.content import Deck, Library, Question
from games.towers.seen import Seen
from tests.games.towers.playing import LIBRARY, caller, deck

ROOM = GAME.room
WHALES = Library((Deck("Sea", (Question("What is the largest animal?", ("Blue whale",)),)),))


def enter(library=LIBRARY, seed=1, mode="room"):
    return caller(mode=mode, setup=as_stored(ROOM.deal(seed, library).setup))


def play_through(zed, right):
    for at, card in enumerate(zed.play.stage.cards):
        zed.press(f"<enter>{card.answers[0] if at < right else 'no idea'}<enter>")
    return zed


def test_a_deal_is_ten_questions_that_harden_from_every_category():
    library = GAME.content({})
    setup = ROOM.deal(5, library).setup
    assert setup == ROOM.deal(5, library).setup != ROOM.deal(6, library).setup
    assert [card["difficulty"] for card in setup["cards"]] == [1, 1, 1, 2, 2, 2, 2, 3, 3, 3]
    assert len({card["text"] for card in setup["cards"]}) == 10
    assert len({card["deck"] for card in setup["cards"]}) == 6


def test_a_few_small_categories_still_give_ten_different_questions():
    cards = ROOM.deal(1, Library((deck("Art", 1), deck("Sea", 9)))).setup["cards"]
    assert len({card["text"] for card in cards}) == 10


@pytest.mark.parametrize(
    ("right", "lanterns"), [(0, 0), (3, 0), (4, 1), (6, 1), (7, 2), (8, 2), (9, 3), (10, 3)]
)
def test_lanterns(right, lanterns):
    [result] = play_through(enter(), right).results
    assert ROOM.lanterns({}, result) == lanterns
    assert bool(ROOM.missed({}, result)) == (lanterns < 3)
    assert [badge.key for badge in GAME.badges if badge.earned(result)] == ["know_all"] * (
        right == 10
    )


def test_the_try_begins_with_the_first_question():
    zed = enter()
    assert "question " not in zed.text
    assert not enter().press("q").asked(kit.Begin)
    card = zed.press("<enter>").play.stage.card
    assert zed.asked(kit.Begin) and card.text in zed.text
    assert Seen(zed.progress).of(card.deck) == 1 << card.index


def test_a_second_enter_is_no_answer():
    zed = enter().press("<enter><enter>", gap=300)
    assert "Your answer" in zed.text
    assert "Passed" in zed.wait(2000).press("<enter>").text


def test_the_clock_runs_through_a_drop_and_rests_between_questions():
    zed = enter().press("<enter>").drop(12_000)
    assert " 18s" in zed.text
    assert "Too late" in zed.drop(18_000).text
    assert zed.wait(600_000).play.stage.asked == 1


def test_late_typing_opens_no_question():
    zed = enter().press("<enter>").wait(29_900).press("Iraq<enter>", gap=200)
    assert (zed.play.stage.asked, zed.play.stage.quitting) == (1, False)


@pytest.mark.parametrize(("more", "verdict"), [("blue", "Right!"), ("whale", "Wrong")])
def test_more_is_asked_for_once_with_time_to_give_it(more, verdict):
    zed = enter(WHALES).press("<enter>").wait(29_000).press("whale<enter>")
    assert "A bit more?" in zed.text and "Blue" not in zed.text
    assert verdict in zed.wait(9000).press(f"{more}<enter>").text


@pytest.mark.parametrize("ending", [lambda zed: zed.press("qy"), lambda zed: zed.leave()])
def test_a_try_cut_short_keeps_its_right_answers(ending):
    zed = enter()
    zed.press(f"<enter>{zed.play.stage.cards[0].answers[0]}<enter>qn")
    assert not zed.results
    ending(zed)
    assert [result.figures for result in zed.results] == [{"right": 1}]


def test_a_finished_room_can_be_looked_through():
    zed = play_through(enter(mode="practice"), 7)
    assert "7 of 10 right: two lanterns" in zed.text
    assert zed.play.stage.cards[0].answers[0] in zed.press("n").text
    assert zed.press("<enter>").ended


def test_better_bots_get_more_right():
    def right(skill):
        runs = (enter(seed=seed).run(ROOM.bot, skill, seed) for seed in range(3))
        return sum(run.results[0].figures["right"] for run in runs)

    assert right(1) < right(2) < right(3)
