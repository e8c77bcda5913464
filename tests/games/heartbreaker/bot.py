"""A player with human limits, who knows only what the screen showed and what it typed."""

import re
from collections import Counter, deque

from door import kit
from door.kit.testing import Rehearsal
from door.terminal.painter import ROWS, Painter
from games.heartbreaker import GAME, field
from games.heartbreaker.courtship import COUNTDOWN
from games.heartbreaker.rules import COLUMNS, HEART_ROWS, RELOAD, STEPS_A_SECOND

REACTION = 250
KEY_GAP = 167  # six keys a second
GLANCE = 20
STEP = 1000 // STEPS_A_SECOND


def started(level=1, sound="n", name="PASSWORD", **start):
    """A game at the moment its first level starts to move."""
    skip_title = "" if name == "PASSWORD" else " "
    rehearsal = Rehearsal(GAME, **start).press(f"{name}<enter>{skip_title}{sound}{level}n<enter>")
    return rehearsal.wait(COUNTDOWN)


class Sight:
    """What one screen shows, by the field's columns and rows."""

    def __init__(self, page):
        lines = [kit.plain(row) for row in page.rows]
        self.column = next(x for x, mark in enumerate(lines[field.PLAYER_TOP]) if mark != " ") // 2
        self.arrows, self.hearts = set(), set()
        for row in HEART_ROWS:
            top, *tips = lines[field.arrow_line(row) :][: field.ROW_HEIGHT]
            self.arrows |= {(mark.start() // 2, row) for mark in re.finditer(field.ARROW, top)}
            for line in tips:
                self.hearts |= {(mark.start() // 2, row) for mark in re.finditer("▀", line)}


class Bot:
    """Sweeps towards the nearest hearts, and keeps out of columns where an arrow is about to land.

    It acts on a screen `lag` after it was drawn, and allows for the keys it has typed since.
    """

    def __init__(self, lag):
        self.lag = lag
        self.screens = deque()
        self.sight, self.drawn, self.stepped = None, 0, 0
        self.typed = deque([(-RELOAD, 0, None)], maxlen=8)  # when, direction, column shot at
        self.heading = 1

    def watch(self, now, page):
        self.screens.append((now, page))

    def choose(self, now):
        """The key to arrive at the game now, if any."""
        while self.screens and self.screens[0][0] <= now - self.lag:
            self.drawn, page = self.screens.popleft()
            sight = Sight(page)
            if not self.sight or len(sight.arrows ^ self.sight.arrows) > 2:
                self.stepped = self.drawn
            self.sight = sight
        if not self.sight or now - self.typed[-1][0] < KEY_GAP:
            return None
        unseen = [key for key in self.typed if key[0] > self.drawn]
        column = (self.sight.column + sum(direction for _, direction, _ in unseen)) % COLUMNS
        hearts = Counter(x for x, _ in self.sight.hearts) - Counter(x for _, _, x in unseen)
        half = COLUMNS // 2
        offsets = [(x - column + half) % COLUMNS - half for x in hearts]
        aim = min(offsets, key=lambda x: abs(x) * (2 if x * self.heading < 0 else 1), default=None)
        if aim:
            self.heading = 1 if aim > 0 else -1
        wishes = [self.heading, 0, -self.heading] if aim else [0, self.heading, -self.heading]
        direction = next((way for way in wishes if self._safe(column + way, now)), wishes[0])
        if direction:
            self.typed.append((now, direction, None))
            return "right" if direction > 0 else "left"
        if aim == 0 and all(now - at >= RELOAD for at, _, x in self.typed if x is not None):
            self.typed.append((now, 0, column))
            return " "
        return None

    def _safe(self, column, now):
        return not any(
            x == column % COLUMNS and -GLANCE < self.stepped + row * STEP - now <= KEY_GAP + GLANCE
            for x, row in self.sight.arrows
        )


def play_level(rehearsal, delay=0):
    """Let the bot play a level out, with `delay` as the round trip. Returns it and its screens."""
    bot = Bot(REACTION + delay)
    level = rehearsal.play.courtship.level
    pages = []
    while not level.over:
        if key := bot.choose(rehearsal.now):
            rehearsal.send(kit.Key(rehearsal.now, key))
        page = rehearsal.play.draw()
        if not pages or page != pages[-1]:
            pages.append(page)
            bot.watch(rehearsal.now, page)
        rehearsal.wait(GLANCE)
    return level, pages


def traffic(pages):
    """The bytes that a UTF-8 terminal is sent for every screen after the first."""
    painter = Painter(utf8=True)
    screens = ([b"", *page.rows, *[b""] * (ROWS - 1 - len(page.rows))] for page in pages)
    return sum([len(painter.paint(rows)) for rows in screens][1:])
