"""A year of rooms, dealt as the door deals them."""

from collections import Counter
from datetime import UTC, date, datetime

import pytest

from door import kit
from door.catalog import installed_games
from door.descent.week import TwistPlan
from games.towers import GAME, content, room_deck
from games.towers.content import Library, Question
from games.towers.question_tools import stored_decks
from tests.games.towers.playing import be_asked, caller, deck

SHIPPED = content.load({})
MONDAY = date(2027, 3, 1).toordinal()


def dealt(library=SHIPPED, **day):
    day = kit.Day(**{"seed": 1, "number": MONDAY, "deck_seed": 7} | day)
    return GAME.room.dealt(day, library).setup["cards"]


def texts(cards):
    return [card["text"] for card in cards]


@pytest.mark.parametrize(("secret", "first"), [(1, date(2026, 11, 7)), (2, date(2031, 5, 19))])
def test_no_question_comes_twice_in_365_days_of_rooms_and_make_up_rooms(secret, first):
    plan, asked = TwistPlan(secret, installed_games().values()), Counter()
    for number in range(first.toordinal(), first.toordinal() + 365):
        for make_up in (False, True):
            day = plan.day_for("towers", number, make_up, seed=number, deck_seed=secret)
            asked.update(texts(GAME.room.dealt(day, SHIPPED).setup["cards"]))
    assert (asked.total(), len(asked)) == (7300, 7300)


def test_questions_harden_through_a_room_and_through_the_week():
    week = [[card["difficulty"] for card in dealt(number=MONDAY + at)] for at in range(7)]
    assert all(len(day) == 10 and day == sorted(day) and day[-1] == content.HARD for day in week)
    assert min(week, key=sum) is week[0] and max(week, key=sum) is week[5]


def test_a_room_mixes_the_categories_and_depends_on_the_secret():
    for at in range(30):
        assert len({card["deck"] for card in dealt(number=MONDAY + at)}) >= 3
    assert dealt() == dealt(seed=2) != dealt(deck_seed=8)


def test_every_subject_round_is_ten_questions_that_harden():
    rounds = [(each, first) for each in SHIPPED.decks for _, first in each.rounds]
    assert len(rounds) >= 53
    for each, first in rounds:
        ratings = [question.difficulty for question in each.questions[first : first + 10]]
        assert ratings == [1, 1, 1, 2, 2, 2, 2, 3, 3, 3]
    day = kit.Day(seed=1, twist="subject")
    deal = GAME.room.dealt(day, SHIPPED)
    assert deal.setup["subject"] in deal.twist_rules


def test_an_import_moves_no_question():
    shelf = {}
    for name in ("History", "Ours"):
        stored_decks.add(shelf, name, Question("New?", ("Yes",)))
    assert dealt(content.load(shelf)) == dealt()


def test_a_correction_is_asked_and_a_blanked_question_has_a_stand_in():
    first, second, *rest = dealt()
    shelf = {}
    stored_decks.amend(shelf, first["deck"], first["text"], lambda _: Question("Mended?", ("Y",)))
    stored_decks.amend(shelf, second["deck"], second["text"], lambda _: Question())
    mended, stand_in, *others = dealt(content.load(shelf))
    assert mended["text"] == "Mended?" and others == rest
    assert stand_in["text"] not in ("", second["text"]) and stand_in["deck"] == second["deck"]


def test_a_few_small_categories_still_give_ten_different_questions():
    assert len(set(texts(dealt(Library((deck("Art", 1), deck("Sea", 9))))))) == 10


def test_a_ranked_game_keeps_away_from_what_rooms_will_ask_for_half_a_year():
    coming = {
        (card["deck"], card["index"])
        for number in range(MONDAY - 14, MONDAY + 183)
        for make_up in (False, True)
        for card in dealt(number=number, make_up=make_up)
    }
    due = {each.name: room_deck.due(each, MONDAY) for each in SHIPPED.decks}
    assert all(due[name] >> index & 1 for name, index in coming)
    now = int(datetime(2027, 3, 1, 12, tzinfo=UTC).timestamp() * 1000)
    for seed in range(12):
        card = be_asked(caller(content=SHIPPED, seed=seed, now=now).press("21"))
        assert not due[card.deck] >> card.index & 1
