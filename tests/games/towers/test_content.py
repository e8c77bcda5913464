"""The sysop's changes, laid over built-in decks that later releases change."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.towers import content
from games.towers.content import Deck, Question

KEY = "built-in/history"
# As the first release stores an edit to question 2 and an added question 4. It must always open.
STORED = """{"version": 1, "name": "History", "entries": [
    {"number": 2, "question": {"text": "Edited", "answers": ["e"]}, "replaces": {
        "question": {"text": "Who burnt the cakes?", "answers": ["Alfred"]},
        "previous": "A", "following": "C"}},
    {"number": 4, "question": {"text": "Added", "answers": ["a"]}}]}"""
CAKES = "Who burnt the cakes?|Alfred"


@pytest.fixture
def release(monkeypatch):
    def ship(*lines, name="History"):
        pairs = ([*line.split("|"), line][:2] for line in lines)
        deck = Deck(name, tuple(Question(text, (answer,)) for text, answer in pairs), KEY)
        monkeypatch.setattr(content, "built_in", lambda: {KEY: deck})

    return ship


def texts(shelf):
    return " ".join(question.text for question in content.load(shelf).decks[0].questions)


@pytest.mark.parametrize(
    ("shipped", "expected"),
    [
        (["A", CAKES, "C"], "A Edited C Added"),
        (["A", CAKES, "C", "D", "E"], "A Edited C Added D E"),
        (["A2", CAKES, "C2"], "A2 Edited C2 Added"),
        (["A", "Who burnt the cakes?|King Alfred", "C"], "A Edited C Added"),
        (["A", "Which king was a poor baker?|Alfred the Great", "C"], "A Edited C Added"),
        (["A2", "Who burned the cakes?|Alfred", "C2"], "A2 Edited C2 Added"),
        (["C", "A", CAKES], "C A Edited Added"),
        (["A", "C"], "A Edited C Added"),
        (["A", "C", "Who burnt the boats?|Cortes"], "A Edited C Added Who burnt the boats?"),
        ([], "Edited Added"),
    ],
)
def test_no_release_loses_or_misplaces_a_change(release, shipped, expected):
    release(*shipped)
    shelf = {KEY: STORED}
    assert texts(shelf) == expected
    assert (
        texts({KEY: content.encode_slots(KEY, "History", content.read_slots(shelf, KEY))})
        == expected
    )


def test_only_changes_are_stored_so_corrections_still_arrive(release):
    release("A", "B", "C")
    slots = list(content.read_slots({}, KEY))
    slots[0] = (Question(), 0)
    shelf = {KEY: content.encode_slots(KEY, "History", slots)}
    release("A", "B", "Corrected", name="The Past")
    assert texts(shelf) == " B Corrected"


@given(st.lists(st.tuples(st.integers(0, 40), st.sampled_from([1, 2, 501, 502])), max_size=3))
def test_runs_of_added_questions_keep_their_places_among_the_built_in_ones(runs):
    slots = list(content.read_slots({}, KEY))
    slots[5] = (Question("Edited", ("e",), content.HARD), 5)
    for at, count in runs:
        slots[at:at] = [(Question(f"Café {n}?", ("a", "“b”"), n % 4), None) for n in range(count)]
    shelf = {KEY: content.encode_slots(KEY, "History", slots)}
    assert list(content.read_slots(shelf, KEY)) == slots
    assert content.most_slots(shelf, KEY) >= len(slots)


def test_a_new_built_in_name_does_not_hide_the_sysops_category(release):
    release("A")
    shelf = {"category/history": STORED, "something else": "?"}
    assert [(deck.name, len(deck.questions)) for deck in content.load(shelf).decks] == [
        ("History", 1),
        ("History+", 2),
    ]


@pytest.mark.parametrize(("text", "cause"), [('{"version": 3}', "newer"), ("{", "damaged")])
def test_a_document_that_cannot_be_read_is_named(text, cause):
    with pytest.raises(content.ShelfError, match=f"{KEY}.*{cause}"):
        content.load({KEY: text})


def test_a_built_in_line_may_start_with_its_difficulty():
    assert content.parse_line("3 | 2+2? | 4 | IV") == Question("2+2?", ("4", "IV"), content.HARD)
    assert content.parse_line("2+2? | 3") == Question("2+2?", ("3",), content.EASY)
