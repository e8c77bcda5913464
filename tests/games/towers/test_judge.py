from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.towers.content import Question, built_in
from games.towers.judge import is_right


def table(name):
    """Rows of what was typed, the question, and whether a fair person would accept it."""
    rows, question = [], None
    for line in (Path(__file__).with_name("answers") / name).read_text("utf-8").splitlines():
        if line.startswith(("+ ", "- ")):
            rows += [(typed, question, line[0] == "+") for typed in line[2:].split(" | ")]
        elif line and not line.startswith("#"):
            text, *answers = line.split(" | ")
            question = Question(text, tuple(answers))
    return rows


def mistakes(rows):
    """The right answers that the judge refuses, and the wrong ones that it accepts."""
    misjudged = [row for row in rows if is_right(row[0], row[1]) != row[2]]
    return [[typed for typed, _, right in misjudged if right is kind] for kind in (True, False)]


# docs/questions.md gives these figures.
@pytest.mark.parametrize(
    ("name", "right", "wrong", "most_refused"),
    [("tuning.txt", 365, 384, 18), ("held_out.txt", 100, 100, 20)],
)
def test_answers_as_people_type_them(name, right, wrong, most_refused):
    rows = table(name)
    refused, accepted = mistakes(rows)
    print(f"{name}: refused {len(refused)} {refused}, accepted {len(accepted)} {accepted}")
    assert (sum(row[2] for row in rows), len(rows)) == (right, right + wrong)
    assert accepted == []
    assert len(refused) <= most_refused


@pytest.mark.parametrize("hedge", ["{} {}", "{} or {}", "maybe {}, maybe {}", "it's {} not {}"])
def test_filler_is_forgiven_round_one_answer_but_never_round_two(hedge):
    questions = [question for deck in built_in().values() for question in deck.questions[::20]]
    for question, other in pairwise(questions):
        answer = question.answers[0]
        assert is_right(f"Um, I think it's {answer}", question)
        assert not is_right(hedge.format(answer, other.answers[0]), question)


@given(st.text(), st.text(), st.text())
def test_any_text_can_be_judged(typed, text, answer):
    assert is_right(typed, Question(text, (answer,))) in (True, False)


@given(st.integers(-(10**9), 10**9), st.integers(-(10**9), 10**9))
def test_only_the_same_number_is_right(typed, answer):
    assert is_right(f"{typed:,}", Question("How many?", (str(answer),))) == (typed == answer)


@pytest.mark.parametrize("typed", ["", "  ", "?", "the", "Paris " * 1000])
def test_no_answer_is_wrong(typed):
    assert not is_right(typed, Question("What is the capital of France?", ("Paris",)))


def test_a_blank_has_no_right_answer():
    assert not is_right("x", Question())
