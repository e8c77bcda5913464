"""Writes decks as a CSV file that a spreadsheet opens as text and an import reads back."""

import csv
import io
from collections.abc import Sequence

from games.towers.content import DIFFICULTY_NAMES, Deck
from games.towers.question_tools.cells import guard


def as_csv(decks: Sequence[Deck]) -> bytes:
    rows = [(deck.name, each) for deck in decks for each in deck.questions if not each.blank]
    most = max((len(question.answers) for _, question in rows), default=1)
    alternatives = (f"Alternative {number}" for number in range(1, most))
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_ALL)
    writer.writerow(["Category", "Question", "Answer", *alternatives, "Difficulty"])
    for name, question in rows:
        padding = [""] * (most - len(question.answers))
        cells = map(guard, (name, question.text, *question.answers))
        writer.writerow([*cells, *padding, DIFFICULTY_NAMES[question.difficulty]])
    return text.getvalue().encode("utf-8-sig")  # without the BOM, Excel garbles accents
