"""The relics and caverns: each as it is reached, and the log of all that have been."""

import re
from collections.abc import Sequence
from functools import partial
from itertools import groupby, takewhile

from door import kit, ui
from door.calls.call import Call
from door.descent import shaft_picture
from door.descent.awards import Award, title_for
from door.descent.game import DESCENT
from door.descent.house_rivals import HOUSE_RIVALS, HouseRival
from door.descent.pictures import picture
from door.descent.rules import in_feet
from door.descent.story import Cavern, Relic, story
from door.kit import Row, ink, on
from door.store.descent import reached
from door.store.descent.reached import Found

_MOST_AT_ONCE = 2  # after one room, so that a player with old lanterns is not buried in finds
_SPEECH_OR_CAPITALS = re.compile(r'("[^"]*")|(\b[A-Z][A-Z ]+[A-Z]\b|\bMY\b)')
_NICHE_CELLS, _PAGE_CELLS = 32, 45
_PRINT = kit.BLACK | on(kit.GREY)


async def show_new(call: Call, earned: Sequence[Award]) -> None:
    """After a room, show the rivals whose titles it earned, and then the next unread finds."""
    for rival in HOUSE_RIVALS:
        if title_for(rival) in earned:
            await ui.run(call, _beaten(rival))
    unread = (await call.read(reached.found, call.player.id)).unread
    for find in unread[:_MOST_AT_ONCE]:
        await _read(call, find, "You find a relic" if isinstance(find, Relic) else "A cavern!")
    if waiting := len(unread[_MOST_AT_ONCE:]):
        words = f"You have {kit.counted(waiting, 'more find')} to read in your log, at any time."
        await ui.tell(call, words, DESCENT)


async def log_screen(call: Call) -> None:
    async def look() -> ui.Screen:
        return _log(call, await call.read(reached.found, call.player.id))

    await ui.run(call, look)


def illustrated(find: Relic | Cavern, reader: str) -> ui.Block:
    paragraphs = find.paragraphs(reader)
    return _LogPage(find, paragraphs) if isinstance(find, Relic) else _Scene(find, paragraphs)


async def _read(call: Call, find: Relic | Cavern, title: str) -> None:
    block = illustrated(find, call.player.name)
    await ui.run(call, ui.Screen(title, [block], game=DESCENT, prompt=find.name))
    await call.write(reached.mark_find_read, call.player.id, find.key)


def _beaten(rival: HouseRival) -> ui.Screen:
    def portrait(cells: int) -> list[Row]:
        scale = 2 if cells == kit.WIDTH else 1
        return [kit.centre(row, cells) for row in picture("rivals", rival.key, scale).rows]

    blocks = [
        ui.Gap(),
        ui.Art(portrait),
        ui.Gap(),
        ui.Text(f"You have beaten the {rival.name}, a house rival.", kit.WHITE, centred=True),
        ui.Text(f'"{rival.passed}"', kit.LIGHT_CYAN, centred=True),
        ui.Gap(),
        ui.Text(f"Your new title is {rival.title}.", kit.YELLOW, centred=True),
    ]
    return ui.Screen("A new title", blocks, [ui.CONTINUE], game=DESCENT, back="")


def _log(call: Call, found: Found) -> ui.Screen:
    unread = {find.key for find in found.unread}

    def entry(find: Relic | Cavern) -> ui.Entry:
        is_cavern, news = isinstance(find, Cavern), "new" if find.key in unread else ""
        name = ink(f"▲ {find.name}", kit.YELLOW) if is_cavern else ink(f"  {find.name}", kit.WHITE)
        about = find.dweller if isinstance(find, Cavern) else find.date
        said = ", ".join(filter(None, (find.name, about, f"at {find.feet:,} feet", news)))
        read = partial(_read, call, find, "Log")
        return ui.Entry([name, news, about, in_feet(find.feet)], f"{said}.", read)

    table = ui.Table(
        [
            ui.Column(),
            ui.Column(colour=kit.LIGHT_GREEN, grows=True),
            ui.Column(colour=kit.CYAN, if_tight="drop"),
            ui.Column(right=True, cells=10, if_tight="drop"),
        ],
        [entry(find) for find in found.reached],
        "Read",
        empty="You have found nothing yet. Win a lantern, and see what it shows.",
        start=found.reached.index(found.unread[0]) if found.unread else len(found.reached) - 1,
    )
    counts = " ".join(f"{things}: {count}." for things, count in tally(found))
    blocks: list[ui.Block] = [ui.Heading("The Old Sysop's log"), ui.Text(counts, kit.CYAN)]
    # Only as far as the player has read, or it would give away a scene that is waiting.
    read = takewhile(lambda find: find.key not in unread, found.reached)
    read_to = max((find.feet for find in read), default=0)
    if read_to >= story().caverns[0].feet:
        blocks.append(ui.Text(_message_row(read_to), said=_message_said(read_to)))
    return ui.Screen("Log", [*blocks, ui.Gap(), table], game=DESCENT)


def tally(found: Found) -> list[tuple[str, str]]:
    caverns = sum(isinstance(find, Cavern) for find in found.reached)
    return [
        ("Relics", f"{len(found.reached) - caverns} of {len(story().relics)}"),
        ("Caverns", f"{caverns} of {len(story().caverns)}"),
    ]


def _message_row(feet: int) -> Row:
    words = story().message_at(feet)
    pieces = (ink(word, kit.YELLOW) if word else ink("__", kit.GREY) for word in words)
    return ink("The message: ", kit.LIGHT_CYAN) + ink(" ").join(pieces)


def _message_said(feet: int) -> str:
    runs = []
    for is_known, run in groupby(story().message_at(feet), bool):
        words = [word or "" for word in run]
        runs.append(" ".join(words) if is_known else f"({kit.counted(len(words), 'lost word')})")
    return f"The message: {' '.join(runs)}"


def _coloured(paragraph: str) -> Row:
    """Speech is white, and words in capitals are yellow."""
    row, at = b"", 0
    for found in _SPEECH_OR_CAPITALS.finditer(paragraph):
        row += ink(paragraph[at : found.start()])
        row += ink(found[0], kit.WHITE if found[1] else kit.YELLOW)
        at = found.end()
    return row + ink(paragraph[at:])


def _under(top: list[Row], paragraphs: list[Row], area: ui.Area) -> list[ui.Drawing]:
    """The paragraphs on as many pages as they need, with the same picture over each."""
    margin, gap = (3, [b""]) if area.wide else (0, [])
    room = area.height - len(top)
    pages: list[list[Row]] = [[]]
    for paragraph in paragraphs:
        indented = paragraph if area.wide else ink("  ") + paragraph
        rows = [kit.blank(margin) + row for row in ui.wrapped(indented, area.cells - 2 * margin)]
        if pages[-1] and len(pages[-1] + gap + rows) > room:
            pages.append([])
        for row in [*gap, *rows] if pages[-1] else rows:
            if len(pages[-1]) == room:
                pages.append([])
            pages[-1].append(row)
    return [ui.Drawing(ui.padded([*top, *page], area.height)) for page in pages]


class _Illustrated(ui.Block, frozen=True):
    """Words under a picture, which stays as the pages turn. A subclass gives the `pieces`."""

    def draw(self, area: ui.Area) -> ui.Drawing:
        return ui.Drawing([row for page in self.pieces(area) for row in page.rows])


class _Scene(_Illustrated, frozen=True):
    cavern: Cavern
    paragraphs: list[str]

    def pieces(self, area: ui.Area) -> list[ui.Drawing]:
        cavern = self.cavern
        heading = kit.heading(f"{cavern.name}, {in_feet(cavern.feet)}", area.palette, area.cells)
        words = [_coloured(paragraph) for paragraph in self.paragraphs]
        if cavern.words:
            words.append(_message_row(cavern.feet))
        return _under([*picture("caverns", cavern.key).at(area.cells), heading], words, area)

    def say(self) -> list[str]:
        cavern = self.cavern
        lines = [f"{cavern.name}, at {cavern.feet:,} feet. {cavern.looks}", *self.paragraphs]
        return [*lines, _message_said(cavern.feet)] if cavern.words else lines


class _LogPage(_Illustrated, frozen=True):
    relic: Relic
    paragraphs: list[str]

    def pieces(self, area: ui.Area) -> list[ui.Drawing]:
        relic = self.relic
        drawing = picture("relics", relic.key).rows
        if area.wide and len(page := self._printout()) <= area.height:
            return [ui.Drawing(self._in_the_rock(drawing, page, area))]
        top = [kit.centre(row, area.cells) for row in drawing]
        top.append(kit.heading(relic.name, area.palette, area.cells))
        words = [ink(relic.date, kit.LIGHT_CYAN), *map(_coloured, self.paragraphs)]
        return _under(top, words, area)

    def _printout(self) -> list[Row]:
        """The log's page on fanfold paper, with its holes."""
        cells = _PAGE_CELLS - 6
        lines = [b"", ink(self.relic.date, kit.RED | on(kit.GREY))]
        for paragraph in self.paragraphs:
            lines += [b"", *ui.wrapped(paragraph, cells, _PRINT)]
        rows = []
        for y, line in enumerate([*lines, b""]):
            edge = ink(" ∙ " if y % 2 else "   ", _PRINT)
            rows.append(edge + kit.pad(line, cells, _PRINT) + edge)
        return rows

    def _in_the_rock(self, drawing: list[Row], page: list[Row], area: ui.Area) -> list[Row]:
        relic = self.relic
        stratum = story().stratum_at(relic.feet)
        rows = [shaft_picture.rock(stratum, y, area.cells, lit=False) for y in range(area.height)]
        place = f"{stratum.name}, {in_feet(relic.feet)}"
        niche = [b"", *drawing, b"", ink(relic.name, kit.YELLOW), ink(place, kit.CYAN), b""]
        niche = [kit.centre(row, _NICHE_CELLS) for row in niche]
        rows = kit.overlay(rows, 1, (area.height - len(niche)) // 2, niche)
        return kit.overlay(rows, area.cells - _PAGE_CELLS, (area.height - len(page)) // 2, page)

    def say(self) -> list[str]:
        relic = self.relic
        found = f"{relic.name}, at {relic.feet:,} feet. {relic.looks}"
        return [found, f"With it is a page of the Old Sysop's log. {relic.date}.", *self.paragraphs]
