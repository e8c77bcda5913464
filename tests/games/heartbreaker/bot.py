"""The game's own bot, made to read the screen: it knows only what was shown and what it typed."""

import re

from door import kit
from door.kit.testing import Rehearsal
from door.terminal.displays import ROWS
from door.terminal.painter import Painter
from games.heartbreaker import GAME
from games.heartbreaker.bot import GLANCE, Bot, Limits, Sight
from games.heartbreaker.field_view import ARROW, HEART_COLOURS, LAYOUTS
from games.heartbreaker.rules import COLUMNS, HEART_ROWS
from games.heartbreaker.run import COUNTDOWN

REACTION = 250
KEY_GAP = 167  # six keys a second


def started(level=1, sound="n", name="PASSWORD", **start):
    """A game at the moment its first level starts to move."""
    skip_title = "" if name == "PASSWORD" else " "
    rehearsal = Rehearsal(GAME, **start).press(f"{name}<enter>{skip_title}{sound}{level}n<enter>")
    return rehearsal.wait(COUNTDOWN)


def sight_of(page, cells=kit.WIDTH):
    layout, lines = LAYOUTS[cells], [kit.plain(row) for row in page.rows]

    def columns(mark, line):
        return [found.start() // layout.column_width for found in re.finditer(mark, line)]

    arrows, hearts, colours = set(), set(), (*HEART_COLOURS, kit.WHITE)
    for row in HEART_ROWS:
        top = layout.line(row)
        arrows |= {(x, row) for x in columns(ARROW, lines[top])}
        for parity, sprite in enumerate(layout.hearts):
            y, tip = top + len(sprite) - 1, sprite[-1][len(sprite[-1]) // 2]
            for x in range(parity, COLUMNS, 2):
                at = layout.middle(x)
                if lines[y][at] == tip and page.rows[y][2 * at + 1] & 15 in colours:
                    hearts.add((x, row))
    return Sight(columns("☻", lines[layout.bridge - 2])[0], arrows, hearts)


def play_level(rehearsal, delay=0, cells=kit.WIDTH):
    """Let the bot play a level out, with `delay` as the round trip. Returns it and its screens."""
    bot = Bot(Limits(REACTION + delay, KEY_GAP), kit.Random(0))
    draw = rehearsal.play.draw if cells == kit.WIDTH else rehearsal.play.draw_narrow
    level, pages = rehearsal.play.run.field, []
    while not level.over:
        if key := bot.choose(rehearsal.now):
            rehearsal.send(kit.Key(rehearsal.now, key))
        page = draw()
        if not pages or page != pages[-1]:
            pages.append(page)
            bot.watch(rehearsal.now, sight_of(page, cells))
        rehearsal.wait(GLANCE)
    return level, pages


def traffic(pages):
    """The bytes that a UTF-8 terminal is sent for every screen after the first."""
    painter = Painter(utf8=True)
    screens = ([b"", *page.rows, *[b""] * (ROWS - 1 - len(page.rows))] for page in pages)
    return sum([len(painter.paint(rows)) for rows in screens][1:])
