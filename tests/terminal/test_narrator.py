from hypothesis import given
from hypothesis import strategies as st

from door.kit import Narration, TextField
from door.terminal.narrator import Narrator


def typed(narrator, text):
    return [narrator.press(key) for key in [*text, "enter"]][-1]


@given(st.lists(st.text()), st.text(), st.integers(20, 79))
def test_whatever_is_said_is_ascii_lines_that_fit(lines, prompt, columns):
    narrator = Narrator(columns)
    narrator.narrate(Narration(lines, lines, prompt), "here")
    for row in narrator.output().decode("ascii").split("\r\n"):
        assert row.isprintable() and len(row) <= columns


def test_news_is_said_above_a_half_typed_line():
    narrator = Narrator(79)
    narrator.narrate(Narration(status=["Old."], prompt="Move"), "here")
    narrator.press("a")
    narrator.output()
    narrator.narrate(Narration(status=["Old.", "New."], prompt="Move"), "here")
    assert narrator.output() == b"\r\nNew.\r\nMove: a"
    assert typed(narrator, "4") == "a4"


def test_a_password_is_not_echoed_and_may_be_any_word():
    narrator = Narrator(79)
    narrator.narrate(Narration(prompt="Password"), "here", TextField(20, masked=True))
    assert typed(narrator, "status") == "status"
    assert narrator.output() == b"Password: \r\n"
