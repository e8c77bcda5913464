"""What an import works on, kept in a temporary SQLite file.

A file may hold a million questions. As objects they would take thirty times its size, which is more
than a small board has.
"""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager

from click import ClickException
from msgspec import Struct, msgpack

from games.towers.content import Question, Slot
from games.towers.question_tools.checks import fingerprint

_SET_UP = """
    CREATE TABLE usable (category TEXT, entry BLOB);
    CREATE INDEX usable_by_category ON usable (category);
    CREATE TABLE notes (subject TEXT, place INTEGER, text TEXT, detail TEXT);
    CREATE TABLE deck (number INTEGER PRIMARY KEY, fingerprint TEXT, question BLOB, original);
    CREATE INDEX deck_by_fingerprint ON deck (fingerprint);
"""
_NO_LIMIT = -1


class Usable(Struct, frozen=True, array_like=True):
    """A question that has passed every check, and may yet prove to be a duplicate."""

    place: int
    question: Question
    lost_rating: bool  # the file gave it a difficulty that could not be used


class Note(Struct, frozen=True):
    """An entry of the file that the sysop is told about."""

    place: int
    text: str
    detail: str = ""


_USABLE_DECODER = msgpack.Decoder(Usable)
_QUESTION_DECODER = msgpack.Decoder(Question)


class Scratch:
    """Holds the file's usable questions, the notes on the rest, and one deck at a time."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        db.executescript(_SET_UP)

    def add_usable(self, category: str, entry: Usable) -> None:
        self._db.execute("INSERT INTO usable VALUES (?, ?)", (category, msgpack.encode(entry)))

    def usable(self, category: str) -> Iterator[Usable]:
        query = "SELECT entry FROM usable WHERE category = ? ORDER BY rowid"
        return (_USABLE_DECODER.decode(entry) for (entry,) in self._db.execute(query, (category,)))

    def add_note(self, subject: str, note: Note) -> None:
        values = (subject, note.place, note.text, note.detail)
        self._db.execute("INSERT INTO notes VALUES (?, ?, ?, ?)", values)

    def notes(self, subject: str, most: int | None) -> Iterator[Note]:
        """In the file's order."""
        query = "SELECT place, text, detail FROM notes WHERE subject = ? ORDER BY place LIMIT ?"
        return (Note(*row) for row in self._db.execute(query, (subject, most or _NO_LIMIT)))

    def open_deck(self, slots: Iterable[Slot]) -> None:
        """It takes the place of the deck that was open."""
        self._db.execute("DELETE FROM deck")
        for question, original in slots:
            self.append(question, original)

    def append(self, question: Question, original: int | None = None) -> None:
        mark = None if question.blank else fingerprint(question.text)
        values = (mark, msgpack.encode(question), original)
        self._db.execute("INSERT INTO deck VALUES (NULL, ?, ?, ?)", values)

    def find(self, text: str) -> tuple[int, Question] | None:
        """The last question in the open deck that has this text, and its number."""
        query = "SELECT number, question FROM deck WHERE fingerprint = ? ORDER BY number DESC"
        row = self._db.execute(query, (fingerprint(text),)).fetchone()
        return (row[0], _QUESTION_DECODER.decode(row[1])) if row else None

    def replace(self, number: int, question: Question) -> None:
        """The new question must have the same text."""
        values = (msgpack.encode(question), number)
        self._db.execute("UPDATE deck SET question = ? WHERE number = ?", values)

    def slots(self) -> Iterator[Slot]:
        rows = self._db.execute("SELECT question, original FROM deck ORDER BY number")
        return ((_QUESTION_DECODER.decode(question), original) for question, original in rows)


@contextmanager
def new_scratch() -> Iterator[Scratch]:
    """SQLite makes the file when its cache is full, and removes it however the process ends."""
    try:
        with closing(sqlite3.connect("")) as db:
            yield Scratch(db)
    except sqlite3.OperationalError as error:
        raise ClickException(
            f"The import's temporary file failed ({error}); make room in the temporary folder."
        ) from None
