import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.towers.question_tools.cells import guard, unguard

NOT_TEXT = ["=1+1", "+44", "-40", "@home", "007", "3/4", "1.50", "1e5", "July 4", "4 July", "'=A1"]


@pytest.mark.parametrize("text", NOT_TEXT)
def test_what_a_spreadsheet_would_change_is_guarded(text):
    assert guard(text) == "'" + text


@pytest.mark.parametrize("text", ["1969", "0", "Catch-22", "'Tis", "12 Angry Men", "May"])
def test_other_text_is_left_alone(text):
    assert guard(text) == text == unguard(text)


@given(st.text("'=-1/a "))
def test_guarding_can_be_undone(text):
    assert unguard(guard(text)) == text


def test_an_export_imports_back_to_the_same_questions(tools):
    answers = " | ".join([*NOT_TEXT, 'São "Paulo"; Łódź, too'])
    tools.run("edit", "=Quiz", typing=["u", "a", "=HYPERLINK(1)?", answers, "Plain?", "Yes"])
    pairs = tools.pairs("=Quiz")
    assert [len(pair) for pair in pairs] == [13, 2]
    assert "Wrote 2 questions" in tools.run("export", f"{tools.folder}/o", "--category", "7").output
    data = (tools.folder / "o").read_bytes()
    cells = [cell for row in csv.reader(io.StringIO(data.decode("utf-8-sig"))) for cell in row]
    assert not any(cell.startswith(tuple("=+-@")) for cell in cells)
    tools.documents = {}
    tools.take(data)
    assert tools.pairs("=Quiz") == pairs


def test_the_built_in_decks_survive_the_trip(tools):
    tools.take(tools.run("export").stdout_bytes, "--category", "All")
    names = [line[5:].rsplit(None, 2)[0] for line in tools.run("list").output.splitlines()[:6]]
    assert tools.pairs("All") == [pair for name in names for pair in tools.pairs(name)]


def test_a_file_that_cannot_be_written(tools):
    result = tools.run("export", str(tools.folder / "none" / "out.csv"))
    assert result.exit_code == 1 and "no such file" in result.stderr
