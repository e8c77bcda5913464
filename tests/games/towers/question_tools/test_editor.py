import pytest

from games.towers import content

PAIRS = [("One?", "1"), ("Two?", "2", "A pair"), ("Three?", "3")]


@pytest.fixture
def quiz(tools):
    typing = ["Quiz", "u", "a", "One?", "1", "Two?", "2 | A pair", "Three?", "3", "x", "x", "x", ""]
    assert tools.run("edit", typing=typing).exit_code == 0
    return tools


def edit(tools, *typing):
    return tools.run("edit", "quiz", typing=typing).output


def test_a_category_is_created_and_listed(quiz):
    assert quiz.pairs() == PAIRS
    assert quiz.run("list").output.splitlines()[-1].split() == ["7", "Quiz", "3", "questions"]
    assert "2. Two?\n       2 | A pair" in quiz.run("list", "7").output


def test_a_mistyped_name_leaves_no_empty_category(tools):
    output = tools.run("edit", typing=["Histroy", "exit", "99", ""]).output
    assert output.count("Category to open") == 3
    assert tools.documents == {}


def test_display_retries_a_high_number_and_backs_out_of_a_low_one(quiz):
    output = edit(quiz, "?", "d", "4", "two", "3", "0", "d", "0", "d", "-1", "d", "")
    assert "Type one of L, D, U, X" in output
    assert output.count("no higher than 3") == 2
    assert output.count("Quiz has 3 questions") == 4
    assert "Three?" in output and "One?" not in output


def test_display_asks_for_the_next_number_until_none_is_given(quiz):
    output = edit(quiz, "d", "3", "1", "")
    assert output.index("Three?") < output.index("One?") and "Two?" not in output
    assert (output.count("Question to display"), output.count("[L]ist")) == (3, 2)


def test_list_prints_a_range(quiz):
    output = edit(quiz, "list", "2", "1", "3")
    assert "cannot come before" in output
    assert "Two?" in output and "Three?" in output and "One?" not in output


def test_the_limits_are_72_and_56_under_rulers_that_long(quiz):
    output = edit(quiz, "u", "a", "q" * 73, "", "q" * 72, "a" * 57, "", "a" * 56)
    assert {len(line) for line in output.splitlines() if line.startswith("....+")} == {72, 56}
    assert "over 72" in output and "over 56" in output
    assert quiz.pairs()[3:] == [("q" * 72, "a" * 56)]


@pytest.mark.parametrize(
    ("typing", "pair"),
    [
        (["Deux?", "II"], ("Deux?", "II")),
        (["Deux?", ""], ("Deux?", "2", "A pair")),
        (["", "X|"], ("Two?", "X")),
        (["X"], PAIRS[1]),
        (["Deux?", "x"], PAIRS[1]),
        (["Deux?"], PAIRS[1]),
        (["one", "1"], PAIRS[1]),
        (["-"], ("",)),
    ],
)
def test_modify(quiz, typing, pair):
    assert "2 | A pair" in edit(quiz, "u", "m", "2", *typing)
    assert quiz.pairs() == [PAIRS[0], pair, PAIRS[2]]


def test_a_long_imported_question_can_be_corrected(tools):
    tools.take(f"question,answer\n{'q' * 140},a\n")
    edit(tools, "u", "m", "1", "r" * 150, "")
    assert tools.pairs() == [("r" * 150, "a")]


def test_a_repeat_and_an_escape_code_are_not_added(quiz):
    output = edit(quiz, "u", "a", "TWO", "2", "\x1b[2J?")
    assert "question 2 already" in output and "cannot show" in output
    assert quiz.pairs() == PAIRS


def test_two_editors_adding_at_once_lose_nothing(quiz):
    quiz.before_next_edit = lambda: edit(quiz, "u", "a", "Theirs?", "t")
    assert "Saved as question 5" in edit(quiz, "u", "a", "Mine?", "m")
    assert quiz.pairs()[3:] == [("Theirs?", "t"), ("Mine?", "m")]


@pytest.mark.parametrize(("choice", "pair"), [("k", ("Theirs?", "t")), ("r", ("Mine?", "m"))])
def test_the_second_to_change_a_question_is_asked(quiz, choice, pair):
    quiz.before_next_edit = lambda: edit(quiz, "u", "m", "1", "Theirs?", "t")
    assert "Theirs?" in edit(quiz, "u", "m", "1", "Mine?", "m", choice)
    assert quiz.pairs()[0] == pair


def test_remove_asks_first_and_restores_a_built_in_deck(quiz):
    quiz.run("edit", "1", typing=["u", "m", "5", "-"])
    assert content.load(quiz.documents).decks[0].questions[4].blank
    quiz.run("remove", "quiz", typing=["n"])
    assert quiz.pairs() == PAIRS
    quiz.run("remove", "quiz", typing=["y"])
    quiz.run("remove", "1", "--yes")
    assert content.load(quiz.documents) == content.load({})


def test_an_unknown_category_is_an_error(tools):
    result = tools.run("list", "Cheese")
    assert result.exit_code == 1 and "no category 'Cheese'" in result.stderr
