"""A shelf and a caller's progress that release 0.1.0 stored, under longer and re-rated decks."""

import json
import zlib
from pathlib import Path

import pytest
from msgspec.structs import replace

from games.towers import content
from games.towers.content import EASY, HARD, MEDIUM, Question
from games.towers.question_tools import stored_decks
from games.towers.seen import Seen

FILE = Path(__file__).parents[2] / "releases" / "0.1.0" / "towers_questions.json"
STORED = json.loads(FILE.read_text(encoding="utf-8"))
NEW = tuple(Question(f"New question {number}?", ("Yes",), HARD) for number in range(200))


def ship(monkeypatch, difficulty, more=()):
    decks = {
        key: replace(
            deck, questions=(*(replace(q, difficulty=difficulty) for q in deck.questions), *more)
        )
        for key, deck in content.built_in().items()
    }
    monkeypatch.setattr(content, "built_in", lambda: decks)


@pytest.fixture(params=["as shipped", "a later release", "saved again"])
def decks(request, monkeypatch):
    shelf = dict(STORED["shelf"])
    if request.param != "as shipped":
        ship(monkeypatch, MEDIUM, NEW)
    if request.param == "saved again":
        for name in STORED["decks"]:
            stored_decks.add(shelf, name, Question("One more?", ("No",)))
    return content.load(shelf).decks


def test_every_question_keeps_its_number(decks):
    """New built-in questions go at the end of their file. Only a rewording may alter a checksum."""
    for deck in decks:
        then = STORED["decks"][deck.name]
        texts = "\n".join(question.text for question in deck.questions[: then["size"]])
        assert zlib.crc32(texts.encode()) == then["crc32"], deck.name


def test_what_was_seen_is_the_same_questions_and_no_others(decks):
    for deck in decks:
        bits = Seen(STORED["progress"]).of(deck.name)
        seen = {str(at + 1): each.text for at, each in enumerate(deck.questions) if bits >> at & 1}
        assert seen == {number: pair[0] for number, pair in STORED["seen"][deck.name].items()}


def test_edits_and_additions_stand(decks):
    geography, history, science, *_, local = decks
    last = STORED["decks"][geography.name]["size"] - 1
    assert geography.questions[0].answers == ("One",) and geography.questions[6].blank
    assert geography.questions[last].answers == ("Last", "Final")
    assert history.questions[2].answers == ("Third",)
    assert Question("When did it open?", ("1991",)) in history.questions
    assert Question("What follows a blank?", ("This",)) in science.questions
    assert local.questions[0] == Question("Which river is ours?", ("Ouse", "Great Ouse"))


def test_a_changed_category_gets_the_new_questions_and_ratings(monkeypatch):
    ship(monkeypatch, MEDIUM, NEW)
    for deck in content.load(STORED["shelf"]).decks[:6]:
        assert deck.questions[-len(NEW) :] == NEW
        assert deck.questions[0].difficulty == deck.questions[2].difficulty == MEDIUM


def test_only_the_sysops_own_rating_outlasts_a_releases(monkeypatch):
    ship(monkeypatch, EASY)
    key = "built-in/arts"
    slots = list(content.read_slots({}, key))
    slots[0] = (replace(slots[0][0], text="Reworded?"), 0)
    slots[1] = (replace(slots[1][0], difficulty=HARD), 1)
    shelf = {key: content.encode_slots(key, "Arts", slots)}
    ship(monkeypatch, MEDIUM)
    assert [each.difficulty for each, _ in content.read_slots(shelf, key)][:2] == [MEDIUM, HARD]
