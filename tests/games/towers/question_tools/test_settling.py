import pytest

from games.towers import GAME, content
from games.towers.judge import is_right

DECK = next(iter(content.built_in().values()))
FIRST = DECK.questions[0]
SUBJECT = {"deck": DECK.name, "text": FIRST.text, "typed": "Xanadu", "counted": True}


def first(documents):
    return content.load(documents).decks[0].questions[0]


def test_an_appeal_adds_the_answer_and_corrects_only_a_first_sighting():
    documents = {}
    assert GAME.settle(documents, SUBJECT, "").correction.figures == {"known": 1}
    assert is_right("xanadu", first(documents))
    assert GAME.settle(documents, SUBJECT | {"counted": False}, "").correction is None
    assert first(documents).answers == (*FIRST.answers, "Xanadu")


@pytest.mark.parametrize(
    ("amendment", "text", "answers"),
    [
        ("Mumbai | Bombay", FIRST.text, ("Mumbai", "Bombay")),
        ("Where? | Here", "Where?", ("Here",)),
        ("Where?", "Where?", FIRST.answers),
        ("-", "", ()),
    ],
)
def test_a_correction(amendment, text, answers):
    documents = {}
    assert GAME.settle(documents, SUBJECT, amendment).correction is None
    assert (first(documents).text, first(documents).answers) == (text, answers)


@pytest.mark.parametrize(
    ("subject", "amendment", "cause"),
    [({"text": "Gone?"}, "", "no longer"), ({}, "x" * 57, "too long"), ({}, "|", "no answer")],
)
def test_what_cannot_be_done_is_refused_with_its_cause(subject, amendment, cause):
    documents = {}
    ruling = GAME.settle(documents, SUBJECT | subject, amendment)
    assert ruling.refused and cause in ruling.text and not documents
