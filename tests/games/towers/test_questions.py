"""The built-in decks."""

from collections import Counter

import pytest

from door.kit.screen import showable
from games.towers import content
from games.towers.judge import is_right
from games.towers.judge.words import spelled
from games.towers.question_tools.checks import fault, fingerprint

DECKS = content.load({}).decks
QUESTIONS = [question for deck in DECKS for question in deck.questions]


def test_there_are_six_full_decks():
    assert len({deck.name for deck in DECKS}) == 6
    assert len(QUESTIONS) > 2500
    assert min(len(deck.questions) for deck in DECKS) >= 400


def test_no_question_is_asked_twice():
    counts = Counter(fingerprint(question.text) for question in QUESTIONS)
    assert [each.text for each in QUESTIONS if counts[fingerprint(each.text)] > 1] == []


@pytest.mark.parametrize("deck", DECKS, ids=lambda deck: deck.name)
class TestDeck:
    def test_every_pair_fits_the_editor(self, deck):
        assert [each for each in deck.questions if fault(each, 72) or "" in each.answers] == []

    def test_every_question_has_a_difficulty(self, deck):
        assert {each.difficulty for each in deck.questions} <= {1, 2, 3}

    def test_both_character_sets_show_it_as_written(self, deck):
        texts = [
            deck.name,
            *(part for each in deck.questions for part in (each.text, *each.answers)),
        ]
        assert [text for text in texts if showable(text) != text] == []

    def test_no_question_gives_its_answer_away(self, deck):
        def phrase(text):
            return f" {' '.join(spelled(text)).removeprefix('the ')} "

        told = [
            (each.text, answer)
            for each in deck.questions
            for answer in each.answers
            if phrase(answer) in phrase(each.text) and phrase(answer) != " a "
        ]
        assert told == []

    def test_the_judge_accepts_every_listed_answer(self, deck):
        refused = [
            (each.text, typed)
            for each in deck.questions
            for answer in each.answers
            for typed in (answer, answer.lower())
            if not is_right(typed, each)
        ]
        assert refused == []

    def test_there_are_harder_questions_for_the_upper_floors(self, deck):
        counts = Counter(each.difficulty for each in deck.questions)
        assert min(counts[2], counts[3]) >= 100
