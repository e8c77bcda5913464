"""The sysop's questions, as a later commit of release 0.3.0 stored them."""

import csv
from pathlib import Path

import pytest


@pytest.fixture
def board(open_board):
    return open_board(Path(__file__).with_name("0.3.0+5f3b374"))


def exported(board, category):
    file = board.folder / f"{category}.csv"
    board.run("questions", "export", file, "--category", category)
    with file.open(encoding="utf-8-sig", newline="") as text:
        return [(row["Question"], row["Answer"], row["Difficulty"]) for row in csv.DictReader(text)]


def test_decks_of_both_versions_are_whole(board):
    assert exported(board, "Baking") == [
        ("Which pastry is named for its crescent shape?", "Croissant", ""),
        ("What is “crème brûlée” topped with?", "Burnt sugar", ""),
    ]
    assert exported(board, "Modems") == [
        ("What does the “M” of modem stand for?", "Modulator", "easy"),
        ("How many bits does an 8N1 line send for each byte?", "10", "hard"),
        ("Which resumable protocol followed YMODEM?", "ZMODEM", ""),
    ]
