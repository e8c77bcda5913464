import logging
import re

import pytest

from door import kit
from door.calls.console import Console
from door.terminal.controls import key_clicked


@pytest.fixture(autouse=True)
def everything_fits(monkeypatch, caplog):
    """Every page fits and its keys can be clicked, plain text is plain, and no call crashes."""
    faults, plain_lines, show, narrate = [], set(), Console.show, Console.narrate

    def checked_show(console, page, *where):
        cells = kit.NARROW if console.shows_narrow_game else kit.WIDTH
        faults.extend(kit.plain(row) for row in page.rows if kit.width(row) > cells)
        faults.extend([page.keys] * (len(page.keys) > cells - 2))
        faults.extend([f"{page.title} is too tall"] * (len(page.rows) > kit.HEIGHT))
        for mark in re.finditer(r"\[(.+?)\]", f" {page.keys}"):
            if not key_clicked(page, mark.start(1), kit.HEIGHT):
                faults.append(f"{mark[0]} cannot be clicked")
        show(console, page, *where)

    def checked_narrate(console, *what):
        if console.line.terminal_name == "dumb" and not console.traits.chosen_display:
            plain_lines.add(console.line)
        narrate(console, *what)

    monkeypatch.setattr(Console, "show", checked_show)
    monkeypatch.setattr(Console, "narrate", checked_narrate)
    yield
    assert not faults
    assert not [each for each in caplog.get_records("call") if each.levelno > logging.WARNING]
    for line in plain_lines:
        for row in line.sent.replace(b"\a", b"").decode("ascii").split("\r\n"):
            assert row.isprintable() and len(row) <= 160, row  # a prompt, and what was typed
