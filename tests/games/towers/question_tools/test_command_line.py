"""`trapdoor questions` as a sysop runs it, on a real database."""

import io

from tests.sysop.conftest import Sysop

# As Excel saves it where the comma is the decimal mark.
SHEET = 'Pub night;\r\n;\r\nQuestion;Answer\r\n"Who painted ""Guernica""?";Picasso\r\n'
SHEET += "Which café drink is stained with milk?;Macchiato\r\n"


def test_import_edit_list_and_export(database_url, tmp_path, capsys, monkeypatch):
    settings, sheet, copy = (tmp_path / name for name in ("sysop.toml", "pub.csv", "copy.csv"))
    settings.write_text(f"[board]\ndatabase = '{database_url}'\n")
    sheet.write_bytes(SHEET.encode("cp1252"))
    sysop = Sysop(capsys, "--config", settings)
    assert "--encoding: cp1252" in sysop.does("questions", "import", sheet, "--dry-run")
    assert "2 into Pub" in sysop.does("questions", "import", sheet, "--encoding", "cp1252")
    assert "Took 0 questions" in sysop.does("questions", "import", sheet, "--encoding", "cp1252")

    typing = ["U", "M", "1", "", "Pablo Picasso", "A", "What is half of 1.5?", "3/4", "X", "X", "X"]
    monkeypatch.setattr("sys.stdin", io.StringIO("\n".join([*typing, "", ""])))
    sysop.does("questions", "edit", "pub")
    listed = sysop.does("questions", "list", "Pub")
    assert [line.strip() for line in listed.splitlines()[1:] if line] == [
        '1. Who painted "Guernica"?',
        "Pablo Picasso",
        "2. Which café drink is stained with milk?",
        "Macchiato",
        "3. What is half of 1.5?",
        "3/4",
    ]

    sysop.does("questions", "export", copy, "--category", "Pub")
    sysop.does("questions", "remove", "Pub", "--yes")
    assert "no category" in sysop.is_refused("questions", "list", "Pub")
    sysop.does("questions", "import", copy)
    assert sysop.does("questions", "list", "Pub") == listed
