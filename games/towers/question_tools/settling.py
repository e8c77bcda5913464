"""What the sysop's ruling on a report or an appeal does to the decks."""

from typing import Any

from click import ClickException
from msgspec.structs import replace

from door.kit import Result, Ruling
from games.towers.content import Question
from games.towers.question_tools import stored_decks
from games.towers.question_tools.checks import tidy


def settle(documents: dict[str, str], subject: dict[str, Any], amendment: str) -> Ruling:
    deck, text, typed = subject["deck"], subject["text"], subject["typed"]
    try:
        if amendment:
            new = stored_decks.amend(documents, deck, text, lambda old: _amended(old, amendment))
            done = "withdrawn" if new.blank else f"now: {new.text} {' / '.join(new.answers)}"
            return Ruling(f"Thank you. That question is {done.rstrip('.')}.")
        stored_decks.add_alternative(documents, deck, text, typed)
    except ClickException as error:
        return Ruling(error.message, refused=True)
    upheld = f'You were right. "{typed}" is accepted from now on'
    if subject["counted"]:
        return Ruling(f"{upheld}, and your accuracy is corrected.", Result({"known": 1}))
    return Ruling(f"{upheld}.")


def _amended(old: Question, amendment: str) -> Question:
    if amendment == "-":
        return Question()
    parts = [part for part in map(tidy, amendment.split("|")) if part]
    if parts and parts[0].endswith("?"):
        return replace(old, text=parts[0], answers=tuple(parts[1:]) or old.answers)
    return replace(old, answers=tuple(parts))
