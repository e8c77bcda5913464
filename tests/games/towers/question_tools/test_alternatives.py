import pytest
from click import ClickException

from games.towers import content
from games.towers.question_tools.stored_decks import add_alternative

TWICE = "Question,Answer\nWhere?,Mumbai\nwhere,Bombay\nWHERE?,mumbai\nIs it?,Yes\nIs it?,No\n"


def test_a_second_answer_is_shown_and_taken_when_asked(tools):
    assert "Quiz 1 has Mumbai; this gives Bombay" in tools.take(TWICE).output
    tools.take(TWICE, "--alternatives", "--dry-run")
    assert tools.pairs() == [("Where?", "Mumbai"), ("Is it?", "Yes")]
    output = tools.take(TWICE, "--alternatives").output
    assert "1 gave a question another answer" in output and "opposite answer: line 6" in output
    assert tools.pairs() == [("Where?", "Mumbai", "Bombay"), ("Is it?", "Yes")]
    assert "different answer" not in tools.take(TWICE).output


def test_a_built_in_question_takes_an_alternative_once():
    documents, deck = {}, content.load({}).decks[0]
    old = deck.questions[3]
    assert add_alternative(documents, deck.name, old.text, " Some  other ")
    assert not add_alternative(documents, deck.name, old.text, "SOME OTHER")
    new = content.load(documents).decks[0].questions[3]
    assert new == content.Question(old.text, (*old.answers, "Some other"), old.difficulty)


@pytest.mark.parametrize(
    ("category", "text", "answer", "cause"),
    [
        ("Gone", "Where?", "Pune", "no category"),
        ("Quiz", "Gone?", "Pune", "no longer in Quiz"),
        ("Quiz", "Where?", "a" * 57, "too long"),
        ("Quiz", "Where?", "\x1b[2J", "cannot show"),
    ],
)
def test_an_alternative_that_cannot_be_added_changes_nothing(tools, category, text, answer, cause):
    tools.take(TWICE)
    documents = tools.read()
    with pytest.raises(ClickException, match=cause):
        add_alternative(documents, category, text, answer)
    assert documents == tools.documents
