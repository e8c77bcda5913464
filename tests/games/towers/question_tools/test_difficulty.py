import json
from base64 import b64encode

import pytest

from games.towers import content
from games.towers.content import EASY, HARD, MEDIUM, UNRATED


def ratings(tools):
    return [question.difficulty for question in content.load(tools.documents).decks[-1].questions]


def rated(*words):
    rows = (f"Question {number}?,Yes,{word}\n" for number, word in enumerate(words))
    return "Question,Answer,Difficulty\n" + "".join(rows)


def test_a_column_rates_in_words_or_numbers(tools):
    output = tools.take(rated("Easy", "2", "3.0", "HARD", "", "fiendish")).output
    assert ratings(tools) == [EASY, MEDIUM, HARD, HARD, UNRATED, UNRATED]
    assert "1 left unrated" in output and "line 7" in output


def test_a_row_of_totals_is_no_other_scale(tools):
    tools.take(rated("3", "2") + "Total,,5\n")
    assert ratings(tools) == [HARD, MEDIUM]


def test_three_out_of_five_is_not_hard(tools):
    assert "2 left unrated" in tools.take(rated("3", "5", "easy")).output
    assert ratings(tools) == [UNRATED, UNRATED, EASY]


@pytest.mark.parametrize("encode", [str, lambda text: b64encode(text.encode()).decode()])
def test_open_trivia_db_gives_its_difficulty(tools, encode):
    result = {"type": "multiple", "difficulty": "hard", "question": "Who?", "correct_answer": "Me"}
    tools.take(json.dumps({"results": [{key: encode(text) for key, text in result.items()}]}))
    assert ratings(tools) == [HARD]


def test_an_export_keeps_them(tools):
    tools.take(rated("hard", "", "easy"))
    exported, tools.documents = tools.run("export", "--category", "Quiz").stdout_bytes, {}
    tools.take(exported)
    assert ratings(tools) == [HARD, UNRATED, EASY]


def test_the_editor_rates_and_a_rewording_keeps_the_rating(tools):
    tools.take(rated("", "", "easy"))
    typing = ["u", "r", "1", "9", "3", "2", "medium", "3", "", "", "m", "1", "New?", "No"]
    output = tools.run("edit", "Quiz", typing=typing).output
    assert "Type 1, 2 or 3" in output and "Question 0?  (hard)" in output
    assert ratings(tools) == [HARD, MEDIUM, EASY] and tools.pairs()[0] == ("New?", "No")
