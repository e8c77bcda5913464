from contextlib import contextmanager

import pytest
from click.testing import CliRunner

from games.towers import content
from games.towers.commands import questions


class Tools:
    """A shelf in memory, and the commands run against it."""

    def __init__(self, folder):
        self.folder, self.documents = folder, {}
        self.before_next_edit = None

    def read(self):
        return dict(self.documents)

    @contextmanager
    def edit(self):
        other, self.before_next_edit = self.before_next_edit, None
        if other:
            other()
        documents = self.read()
        yield documents
        self.documents = documents

    def run(self, *arguments, typing=()):
        lines = "".join(line + "\n" for line in typing)
        return CliRunner().invoke(questions, arguments, lines, obj=self, catch_exceptions=False)

    def take(self, data, *options, name="quiz.csv"):
        path = self.folder / name
        path.write_bytes(data.encode() if isinstance(data, str) else data)
        return self.run("import", str(path), *options)

    def pairs(self, name="Quiz"):
        (deck,) = (deck for deck in content.load(self.documents).decks if deck.name == name)
        return [(question.text, *question.answers) for question in deck.questions]


@pytest.fixture
def tools(tmp_path):
    return Tools(tmp_path)
