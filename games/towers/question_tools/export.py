"""Writes decks as a CSV file that a spreadsheet opens as text and an import reads back."""

import csv
import io
from collections.abc import Sequence

from games.towers.content import Deck
from games.towers.question_tools.cells import guard


def as_csv(decks: Sequence[Deck]) -> bytes:
    rows = [
        [deck.name, question.text, *question.answers]
        for deck in decks
        for question in deck.questions
        if not question.blank
    ]
    header = ["Category", "Question", "Answer"]
    header += [f"Alternative {n}" for n in range(1, max(map(len, rows), default=0) - 2)]
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_ALL)
    for row in (header, *rows):
        writer.writerow([*map(guard, row), *[""] * (len(header) - len(row))])
    return text.getvalue().encode("utf-8-sig")  # without the BOM, Excel garbles accents
