import pytest

MIXED = f"""Question,Answer
{"q" * 150},Fits
{"q" * 151},Too long
Long answer?,{"a" * 57}
What is 2+2?,4
what is 2 + 2,4
What is 2+2?,5
What is 2-2?,0
No answer?,
What is 日本?,Japan
Red\x1b[31m?,Yes
Who, me?,Yes
"""


def test_it_says_what_it_skipped_by_reason_and_line(tools):
    assert tools.take(MIXED).output.splitlines() == [
        "Read quiz.csv as CSV.",
        "Took 3 questions and skipped 8.",
        "  3 into Quiz",
        "  1 skipped, question too long (over 150 characters): line 3",
        "  1 skipped, answer too long (over 56 characters): line 4",
        "  1 skipped, no answer: line 9",
        "  2 skipped, question has characters that a terminal cannot show: lines 10, 11",
        "  1 skipped, more cells than headings (an unquoted comma?): line 12",
        "  1 skipped, a duplicate: line 6",
        "  1 skipped, a duplicate, with a different answer:",
        "    line 7: What is 2+2?",
        "      Quiz 2 has 4; this gives 5",
        "    To accept them all, import it again with --alternatives."
        " To accept one, add it with `trapdoor questions edit`.",
    ]


def test_a_dry_run_changes_nothing_and_shows_the_text_safely(tools):
    output = tools.take(MIXED, "--dry-run", "--verbose").output
    assert "Took 3" in output and "line 11: Red?[31m?" in output
    assert tools.documents == {}


def test_importing_twice_adds_nothing(tools):
    tools.take(MIXED)
    before = tools.read()
    again = tools.take(MIXED)
    assert again.exit_code == 0 and "Took 0 questions" in again.output
    assert tools.documents == before


def test_the_category_option_wins_and_finds_a_built_in_deck(tools):
    before = tools.pairs("History")
    tools.take("Category,Question,Answer\nPets,Who barks?,Dog\n", "--category", "HISTORY")
    assert tools.pairs("History") == [*before, ("Who barks?", "Dog")]
    assert len(tools.documents) == 1


@pytest.mark.parametrize("name", ["", "1984", "x" * 41, "\x1b[2J"])
def test_a_bad_category_is_refused(tools, name):
    assert tools.take(MIXED, "--category", name).exit_code == 1
    assert tools.documents == {}


def test_a_flood_of_categories_changes_nothing(tools):
    rows = "".join(f"Topic {n},Who?,Me\n" for n in range(300))
    assert "more than 200 categories" in tools.take("Category,Question,Answer\n" + rows).stderr
    assert tools.documents == {}


@pytest.mark.parametrize(
    ("question", "answer", "stands_alone"),
    [
        ("Which of these is a fish?", "Cod", False),
        ("Which one of the following swims?", "Cod", False),
        ("Which animal is not a fish?", "Seal", False),
        ("Which statement is true?", "Cod swim", False),
        ("What do seals eat?", "All of the above", False),
        ("Which of these is a fish, cod or seal?", "Cod", True),
        ("Who ruled in the following year?", "Nero", True),
        ("It has many isles. What is the largest of these isles?", "Skye", True),
    ],
)
def test_questions_that_need_their_choices(tools, question, answer, stands_alone):
    result = tools.take(f"#Q {question}\n^ {answer}\nA {answer}\nB Other\n")
    assert bool(tools.documents) == stands_alone == (result.exit_code == 0)
    assert ("meaningless without its choices: line 1" in result.output) != stands_alone


def test_a_statement_asks_for_true_or_false(tools):
    tools.take("#Q Cod swim.\n^ True\nA True\nB False\n")
    assert tools.pairs() == [("True or false: Cod swim.", "True")]
