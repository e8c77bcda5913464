"""Files as people really make them: each entry comes in as meant, or is skipped and named."""

import csv
import io
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.towers.question_tools.readers import spreadsheet

ACCENTED = [("Who wrote “Germinal”?", "Émile Zola"), ("Where is Ibirapuera?", "São Paulo")]
ENTRIES = [f"#Q {question}\n^ {answer}\n" for question, answer in ACCENTED]


@pytest.mark.parametrize("encoding", ["cp1252", "cp850", "mac-roman"])
def test_lines_in_another_encoding_are_skipped_and_the_cure_brings_them_in(tools, encoding):
    data = ENTRIES[0].encode() + ENTRIES[1].encode(encoding)
    output = tools.take(data).output
    assert "was read in: line 3\n" in output and "--encoding: cp1252" in output
    assert tools.pairs() == ACCENTED[:1]
    tools.take(data, "--encoding", encoding)
    assert tools.pairs() == ACCENTED


@pytest.mark.parametrize("encoding", ["cp1252", "cp437", "mac-roman"])
@pytest.mark.parametrize(
    "answer", ["Île", "Città", "Röntgen", "Václav", "Smith’s", "Ó Riada", "£5", "Łódź"]
)
def test_the_cure_garbles_none_of_the_other_lines(tools, encoding, answer):
    data = f"Question,Answer\nWho?,{answer}\n".encode() + "Where?,Café\n".encode(encoding)
    assert re.search("(accents|read in): line 2", tools.take(data, "--encoding", encoding).output)
    assert tools.pairs() == [("Where?", "Café")]


def test_text_that_was_garbled_before_it_was_saved_is_skipped(tools):
    output = tools.take(ENTRIES[0] + ENTRIES[1].encode().decode("cp1252")).output
    assert "garbled accents: line 3" in output
    assert tools.pairs() == ACCENTED[:1]


@pytest.mark.parametrize("encoding", ["cp1252", "latin-1", "cp437", "cp850", "mac-roman"])
def test_no_character_read_in_the_wrong_encoding_is_stored(tools, encoding):
    characters = [*map(chr, range(0xA1, 0x180)), *"–—‘’“”…€πΩ"]
    rows = [
        f"Which is {ord(each)}?,{each}b\nWhere is {ord(each)}?,a{each}\n" for each in characters
    ]
    tools.take("Question,Answer\nWho?,Me\n" + "".join(rows), "--encoding", encoding)
    assert tools.pairs() == [("Who?", "Me")]


@pytest.mark.parametrize("answer", ["Conceição", "Jääkarhu", "“Émile”", "“Café”", "10 kΩ", "5°C"])
def test_real_accents_side_by_side_are_not_taken_for_garbled(tools, answer):
    tools.take(f"Question,Answer\nWhat?,{answer}\n")
    assert tools.pairs() == [("What?", answer)]


@pytest.mark.parametrize("reply", ["{}", "What is {}?"])
def test_a_quiz_shows_file_is_not_taken_backwards(tools, reply):
    pairs = [
        ("Cairo stands on this river", reply.format("the Nile")),
        ("This metal is liquid on a warm day", reply.format("gallium")),
        ("Capital of Peru", reply.format("Lima")),
    ]
    text = "value\tanswer\tquestion\n" + "".join(f"200\t{a}\t{b}\n" for a, b in pairs)
    refusal = tools.take(text)
    assert refusal.exit_code == 1 and "--swap" in refusal.stderr and not tools.documents
    tools.take(text, "--swap")
    assert tools.pairs() == pairs
    tools.take(text, "--no-swap", "--category", "As headed")
    assert tools.pairs("As headed") == [pair[::-1] for pair in pairs]


def test_long_answers_to_real_questions_are_not_backwards(tools):
    tools.take("Question,Answer\nWhat is a noun?,A word that names a thing\n")
    assert len(tools.pairs()) == 1


def test_a_bad_byte_in_a_wrong_choice_costs_nothing(tools):
    tools.take(ENTRIES[0].encode() + b"A Andr\xe9 Gide\n")
    assert tools.pairs() == ACCENTED[:1]


@pytest.mark.parametrize("name", ["klingon", "base64", "idna"])
def test_an_unknown_encoding_is_named(tools, name):
    assert f"--encoding '{name}' is unknown" in tools.take(ENTRIES[0], "--encoding", name).stderr


def block(kind, inside):
    return f"-- {kind} metadata begin\n{inside}\n-- {kind} metadata end\n"


@pytest.mark.parametrize(
    "answer",
    [
        block("Answer", '{"answers": ["Cat",]}'),
        block("Answer", '{"answers": {}}'),
        '-- Answer metadata begin\n{\n"answers": ["Cat"]\n}\n',
    ],
)
def test_a_bad_block_costs_only_its_entry(tools, answer):
    good = block("Answer", '{"answers": ["Cow"]}')
    output = tools.take(f"Who barks?\nDog\n5\nWho mews?\n{answer}5\nWho moos?\n{good}5\n").output
    assert "skipped 1." in output and "not valid JSON, or has no end line: line 4" in output
    assert tools.pairs() == [("Who barks?", "Dog"), ("Who moos?", "Cow")]


@pytest.mark.parametrize("metadata", ['{"ARS": "AGE 18"}', '{"ars" : "AGE 18",}'])
def test_a_restricted_file_is_imported_only_when_told(tools, metadata):
    text = block("QA", metadata) + "What is in a gimlet?\nGin\n5\n"
    refusal = tools.take(text)
    assert refusal.exit_code == 1 and "AGE 18" in refusal.stderr and not tools.documents
    tools.take(text, "--restricted")
    assert tools.pairs() == [("What is in a gimlet?", "Gin")]


def test_an_empty_access_string_restricts_nothing(tools):
    assert tools.take(block("QA", '{"ARS": ""}') + "Who?\nMe\n5\n").exit_code == 0


@pytest.mark.parametrize("last", ["Alternatives", "Alternative 1", "Category"])
@pytest.mark.parametrize(
    "row",
    [
        "Who wrote Emma?,Austen, Jane",
        "Who wrote Emma?, Austen, Jane",
        "In 1815, who wrote Emma?,Austen",
        "How high is Everest?,8,849 m",
    ],
)
def test_a_row_that_reads_two_ways_is_skipped(tools, row, last):
    output = tools.take(f'Question,Answer,{last}\n{row}\nWho?,"Eliot, George"\n').output
    assert "two ways" in output and "line 2" in output
    assert tools.pairs() == [("Who?", "Eliot, George")]


@pytest.mark.parametrize(
    ("row", "answers"),
    [
        ("Where?, Mumbai, Bombay", ("Mumbai", "Bombay")),
        ("Where?, Mumbai,Bombay", ("Mumbai", "Bombay")),
        ('Where?,Mumbai, "Bombay, India"', ("Mumbai", "Bombay, India")),
        ("Where?,100,100 miles", ("100", "100 miles")),
        ("Where?,Mumbai | Bombay,Bambai", ("Mumbai", "Bombay", "Bambai")),
        ("Where?,X|", ("X",)),
        ("Where?,||", ("||",)),
        ("Where?,<i>Moby-Dick</i>,<b>The&nbsp;Whale", ("Moby-Dick", "The Whale")),
        ("Where?,<a href='/html/tags'>AT&amp;T</a>,R&not", ("AT&T", "R&not")),
        ("Where?,x<y and y>z", ("x<y and y>z",)),
    ],
)
def test_a_row_with_one_reading_is_taken(tools, row, answers):
    tools.take(f"Question,Answer,Alternatives\n{row}\n")
    assert tools.pairs() == [("Where?", *answers)]


def test_markup_stays_where_it_is_the_subject_and_is_refused_where_it_has_meaning(tools):
    rows = "Which HTML tag is bold?,<b>\nWhat is 10<sup>2</sup>?,100\nWho<br>won?,Me\n"
    assert "has HTML markup: line 3" in tools.take("Question,Answer\n" + rows).output
    assert tools.pairs() == [("Which HTML tag is bold?", "<b>"), ("Who won?", "Me")]


@pytest.mark.parametrize("delimiter", "\t,;")
@pytest.mark.parametrize("header", ["", "Question|Answer\n"])
@pytest.mark.parametrize("last", [('How wide is a single at 7"', "Inches"), ("How wide?", '7"')])
def test_a_stray_quotation_mark_swallows_no_rows(tools, delimiter, header, last):
    pairs = [("Who barks?", "Dog"), ("Who mews?", "Cat"), ('"Hi" is whose?', "Mine"), last]
    lines = ["|".join(pair) + "\n" for pair in pairs]
    text = header + "".join([lines[0], lines[2], '"Hello is by whom?|Adele\n', lines[1], lines[3]])
    output = tools.take(text.replace("|", delimiter)).output
    assert f"far too long: line {4 if header else 3}" in output
    assert sorted(tools.pairs()) == sorted(pairs)


@pytest.mark.parametrize(
    "answer", ["B", "b)", "(B)", "B.", "Option B", "option_b", "Choice 2", "2", "B) Paris", "Paris"]
)
def test_an_answer_may_name_its_choice(tools, answer):
    tools.take(f"Question,Option A,Option B,Answer\nWhere?,Rome,Paris,{answer}\n")
    assert tools.pairs() == [("Where?", "Paris")]


def test_choices_that_look_like_labels(tools):
    header = "Question,A,B,C,Answer\n"
    tools.take(header + "Who?,Tolkien,Pullman,C. S. Lewis,C. S. Lewis\nOne and one?,2,4,6,2\n")
    output = tools.take(
        header + "Two twos?,2,4,6,2\nWhere?,A) Oslo,B) Rome,,2\nWhy?,x,y,,3\n"
    ).output
    assert "names a choice that is not there: line 4" in output
    assert [answer for _, answer in tools.pairs()] == ["C. S. Lewis", "2", "4", "Rome"]


CELLS = st.text('ab ,;"\t', min_size=1, max_size=8).map(lambda text: f"a{text}b")


@given(st.lists(st.tuples(CELLS, CELLS, CELLS), max_size=4), st.sampled_from(",;\t"))
def test_whatever_a_spreadsheet_saves_reads_back(table, delimiter):
    saved = io.StringIO()
    writer = csv.writer(saved, delimiter=delimiter, lineterminator="\n")
    writer.writerows([("Question", "Answer", "Alternative 1"), *table])
    read = spreadsheet.read(saved.getvalue(), lambda share: None)
    assert [(each.text, *each.answers) for each in read] == table


def test_a_quoted_cell_needs_no_space_before_it_in_a_spaced_file(tools):
    tools.take('Category, Question, Answer, Difficulty\nQuiz,"Who, then?", Voltaire, 2\n')
    assert tools.pairs() == [("Who, then?", "Voltaire")]
