import pytest

from door import kit
from door.base.clock import MINUTE
from door.terminal.top_bar import TopBar


def turns(notice, cells):
    bar, shown = TopBar(lambda: None), []
    bar.fit(cells)
    bar.notify(notice, 0)
    while bar.row:
        shown.append(kit.plain(bar.row).strip(" ►"))
        bar.pass_time(len(shown) * MINUTE)
    return shown


@pytest.mark.parametrize(
    ("notice", "cells", "shown"),
    [
        ("Short. And sweet.", kit.NARROW, ["Short. And sweet."]),
        (
            "Montgomery Wordsworth is watching you play. Ctrl-X forbids watching for good.",
            kit.WIDTH,
            ["Montgomery Wordsworth is watching you play.", "Ctrl-X forbids watching for good."],
        ),
        (
            "Are you still there? Press a key, or you are cut off in a minute.",
            kit.NARROW,
            ["Are you still there?", "Press a key, or you are cut off...", "in a minute."],
        ),
        ("x" * 40, kit.NARROW, ["x" * 32 + "...", "x" * 8]),
        (" ", kit.WIDTH, []),
    ],
)
def test_a_long_notice_breaks_between_sentences_or_shows_that_it_goes_on(notice, cells, shown):
    assert turns(notice, cells) == shown
