"""How the bulletins look: a banner, then panels of places, two abreast where they fit."""

import re
import textwrap
from collections.abc import Sequence
from datetime import datetime
from itertools import groupby, zip_longest
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from door import kit
from door.base.clock import SECOND
from door.base.names import with_board
from door.descent.art import masthead
from door.descent.game import DESCENT
from door.descent.paper import Paper
from door.kit import NARROW, WIDTH, Palette, Row, ink, width
from door.store.halls.scoreboard import GameScores, Listing, Scoreboard
from door.terminal.frame import PALETTE

if TYPE_CHECKING:
    from door.interbbs.store.halls import WiderScores

DOOR = "trapdoor"  # the name of the whole door's bulletin
NEWS = "trapnews"  # not "news", as the folder may hold the board's own
PAPER = "trappaper"
ALL_BOARDS = "trapall"
DATED = "As of "  # begins the last line of every bulletin

_HALF = WIDTH // 2
_LEADERS = 5
_SEASONS_IN_BRIEF = 2
_RECORDS = 8
_BOARDS = 10
_RANK_CELLS = 3


class Bulletin(Struct, frozen=True):
    banner: list[Row]  # it needs colour, so the plain file leaves it out
    body: list[Row]


class _Place(Struct, frozen=True):
    mark: str  # what stands before the name: a rank, a season, a date or a game
    name: str
    board: str
    value: str
    label: str = ""

    @property
    def is_ranked(self) -> bool:
        return self.mark.endswith(".")


class _Panel(Struct, frozen=True):
    title: str
    places: list[_Place]
    palette: Palette
    wide: bool = False


class _Contents(Struct, frozen=True):
    title: str
    palette: Palette
    panels: list[_Panel]


def bulletins_of(
    scores: Scoreboard, paper: Paper | None, wider: "WiderScores | None", cells: int
) -> dict[str, Bulletin]:
    """Draw every bulletin, by its file's name with no ending.

    `cells` is `kit.WIDTH` or `kit.NARROW`.
    """
    contents = {each.game.name: _game_contents(scores, each) for each in scores.games}
    contents |= {DOOR: _door_contents(scores), NEWS: _news_contents(scores)}
    pages = {name: _bulletin(scores, each, cells) for name, each in contents.items()}
    if paper:
        pages[PAPER] = _paper_bulletin(scores, paper, cells)
    if wider:
        in_the_league = replace(scores, board=wider.league, season=wider.month)
        pages[ALL_BOARDS] = _bulletin(in_the_league, _all_boards_contents(wider), cells)
    return pages


def _game_contents(scores: Scoreboard, of_game: GameScores) -> _Contents:
    palette, panels = of_game.game.palette, []
    for listing in (*of_game.halls, *of_game.dailies):
        title = f"{listing.hall.title}, {scores.period_name(listing)}"
        labelled = any(entry.label for entry in listing.entries)
        panels.append(_Panel(title, _places(listing), palette, wide=labelled))
    if of_game.streaks:
        panels.append(_Panel("Daily streaks", _streaks(of_game), palette))
    if of_game.champions:
        places = [
            _Place(won.season.name, won.entry.name, won.entry.board, won.entry.shown)
            for won in of_game.champions
        ]
        panels.append(_Panel("Champions", places, palette, wide=True))
    return _Contents(of_game.game.title, palette, panels)


def _door_contents(scores: Scoreboard) -> _Contents:
    games, panels = [each for each in scores.games if each.enabled], []
    for each in games:
        for listing in each.halls[:1]:
            title = f"{each.game.title} ∙ {listing.hall.title}"
            panels.append(_Panel(title, _places(listing)[:_LEADERS], each.game.palette))
    if scores.league:
        places = [
            _Place(f"{rank}.", board.name, "", f"{board.points:,} points")
            for rank, board in enumerate(scores.league, 1)
        ]
        panels.append(_Panel("League table", places, PALETTE))
    for each in games:
        for listing in _yesterdays_podiums(each):
            title = f"{listing.hall.title}, yesterday"
            panels.append(_Panel(title, _places(listing), each.game.palette))
        if each.streaks:
            title = f"{each.game.title} ∙ Daily streaks"
            panels.append(_Panel(title, _streaks(each), each.game.palette))
    panels += _champions(games, _SEASONS_IN_BRIEF)
    return _Contents("High Scores", PALETTE, panels)


def _news_contents(scores: Scoreboard) -> _Contents:
    games = [each for each in scores.games if each.enabled]
    podiums = [
        _Panel(f"{each.game.title} ∙ Yesterday's podium", _places(listing), each.game.palette)
        for each in games
        for listing in _yesterdays_podiums(each)
    ]
    panels = [_records(scores, games), *podiums, *_champions(games, 1)]
    return _Contents("Door News", PALETTE, panels)


def _all_boards_contents(wider: "WiderScores") -> _Contents:
    """Show each hall that has anyone in it, for the first of its periods that does."""
    boards = [
        _Place(f"{board.rank}.", board.name, board.tag, kit.counted(board.lanterns, "lantern"))
        for board in wider.boards[:_BOARDS]
    ]
    panels = [_Panel("Board against board", boards, PALETTE, wide=True)]
    for game, listings in wider.games:
        for _, periods in groupby(listings, lambda listing: listing.hall.key):
            if listing := next((each for each in periods if each.places), None):
                title = f"{game.title} ∙ {listing.hall.title}, {listing.period.name}"
                places = [_Place(f"{p.rank}.", p.name, p.tag, p.shown) for p in listing.places]
                panels.append(_Panel(title, places[:_LEADERS], game.palette, wide=True))
    return _Contents("All Boards", PALETTE, panels)


def _paper_bulletin(scores: Scoreboard, paper: Paper, cells: int) -> Bulletin:
    rows = _heading(scores, paper.title, DESCENT.palette, cells)
    margin = 2 if cells == WIDTH else 0
    for number, paragraph in enumerate(paper.paragraphs()):
        lines = textwrap.wrap(kit.showable(paragraph), cells - 2 * margin)
        colour = kit.GREY if number else kit.WHITE
        rows += [b"", *(kit.blank(margin) + ink(line, colour) for line in lines)]
    banner = masthead(paper.title) if cells == WIDTH else []
    return Bulletin(banner, [*rows, b"", _dated(scores, cells)])


def _records(scores: Scoreboard, games: list[GameScores]) -> _Panel:
    """List the latest records. They come from the halls, so one that is struck is gone at once."""
    held = [
        (entry, f"{each.game.title}: {listing.hall.title}")
        for each in games
        for listing in each.halls
        for entry in listing.entries[:1]
        if listing.period == "all time" and entry.play is not None
    ]
    places = []
    for entry, hall in sorted(held, key=lambda record: -record[0].at)[:_RECORDS]:
        day = datetime.fromtimestamp(entry.at / SECOND, scores.zone)
        places.append(_Place(f"{day.day:>2} {day:%b}", entry.name, entry.board, entry.shown, hall))
    return _Panel("Latest records", places, PALETTE, wide=True)


def _champions(games: list[GameScores], seasons: int) -> list[_Panel]:
    crowned = {won.season.id: won.season for each in games for won in each.champions}
    panels = []
    for season in sorted(crowned, reverse=True)[:seasons]:
        places = [
            _Place(each.game.title, won.entry.name, won.entry.board, won.entry.shown)
            for each in games
            for won in each.champions
            if won.season.id == season
        ]
        panels.append(_Panel(f"Champions, {crowned[season].name}", places, PALETTE, wide=True))
    return panels


def _yesterdays_podiums(of_game: GameScores) -> list[Listing]:
    return [each for each in of_game.dailies if each.period == "yesterday" and each.entries]


def _places(listing: Listing) -> list[_Place]:
    return [_Place(f"{e.rank}.", e.name, e.board, e.shown, e.label) for e in listing.entries]


def _streaks(of_game: GameScores) -> list[_Place]:
    return [
        _Place(f"{rank}.", run.name, run.board, kit.counted(run.days, "day"))
        for rank, run in enumerate(of_game.streaks, 1)
    ]


def _bulletin(scores: Scoreboard, contents: _Contents, cells: int) -> Bulletin:
    body, panels = _heading(scores, contents.title, contents.palette, cells), contents.panels
    while panels:
        if cells == NARROW:
            rows, drawn = _draw_narrow(panels[0]), 1
        elif len(panels) > 1 and not (panels[0].wide or panels[1].wide):
            rows, drawn = _pair(*panels[:2]), 2
        else:
            rows, drawn = _draw(panels[0], WIDTH, 0), 1
        body, panels = body + rows, panels[drawn:]
    banner = _banner(contents.title, contents.palette, cells)
    return Bulletin(banner, [*body, _dated(scores, cells)])


def _heading(scores: Scoreboard, title: str, palette: Palette, cells: int) -> list[Row]:
    bar = kit.WHITE | kit.on(palette.bar)
    season = ink(f" {scores.season} ", palette.highlight | kit.on(palette.bar))
    if cells == WIDTH:
        return [kit.spread(ink(f" {scores.board} ∙ {title}", bar), season, cells, bar)]
    board = kit.centre(ink(scores.board, palette.accent), cells)
    return [board, kit.spread(ink(f" {title}", bar), season, cells, bar)]


def _dated(scores: Scoreboard, cells: int) -> Row:
    dated = ink(f"{DATED}{scores.day.day} {scores.day:%B %Y} ", kit.DARK_GREY)
    return kit.spread(b"", dated, cells)


def _banner(title: str, palette: Palette, cells: int) -> list[Row]:
    """Spell the title in block letters, or give no rows if they cannot spell it or do not fit."""
    if not re.fullmatch("[A-Za-z! ]+", title):
        return []
    margin = 8  # the sketch is wider than the page, to show whether the title spills over
    sketch = kit.Sketch(cells + 2 * margin, 8)
    colours = (kit.WHITE, palette.highlight, palette.accent, palette.accent & 7)
    sketch.letters(None, 0, title, [colours[step // 2] for step in range(7)])
    rows = sketch.rows()
    if any((kit.plain(row)[:margin] + kit.plain(row)[-margin:]).strip() for row in rows):
        return []
    return [row[2 * margin : -2 * margin] for row in rows]


def _pair(one: _Panel, other: _Panel) -> list[Row]:
    height = max(len(one.places), len(other.places))
    sides = zip_longest(_draw(one, _HALF, height), _draw(other, _HALF, height), fillvalue=b"")
    return [kit.spread(left, right) for left, right in sides]


def _draw(panel: _Panel, cells: int, height: int) -> list[Row]:
    marks = max([_RANK_CELLS, *(len(place.mark) for place in panel.places)])
    rows = [_row(place, marks, cells - 4, panel.palette) for place in panel.places]
    return _box(panel, panel.title, rows or [_nobody(cells - 4)], cells, height)


def _draw_narrow(panel: _Panel) -> list[Row]:
    """Draw a panel at 40 columns. What does not fit in its border or by a name gets a row."""
    cells = NARROW - 4
    title, *more = textwrap.wrap(panel.title, cells - 2)
    rows = [ink(line, kit.WHITE) for line in more]
    for place in panel.places:
        label = ink(f" {place.label}", kit.BROWN)
        if place.is_ranked:
            rows += _name_rows(replace(place, label=""), _RANK_CELLS, cells, panel.palette)
            if place.label:
                rows.append(kit.blank(_RANK_CELLS) + label)
        else:
            rows.append(ink(place.mark, kit.CYAN) + label)
            rows += _name_rows(replace(place, mark="", label=""), 0, cells, panel.palette)
    return _box(panel, title, rows if panel.places else [*rows, _nobody(cells)], NARROW, 0)


def _name_rows(place: _Place, marks: int, cells: int, palette: Palette) -> list[Row]:
    """Draw a place in one row or, if that would cut the name, with its value in a second."""
    if marks + len(f"  {with_board(place.name, place.board)} {place.value}") <= cells:
        return [_row(place, marks, cells, palette)]
    value = kit.spread(b"", ink(place.value, kit.WHITE), cells)
    return [_row(replace(place, value=""), marks, cells, palette), value]


def _box(panel: _Panel, title: str, rows: Sequence[Row], cells: int, height: int) -> list[Row]:
    filled = [*rows, *[b""] * (height - len(rows))]
    return kit.box(filled, cells, panel.palette.accent & 7 or kit.GREY, title)


def _nobody(cells: int) -> Row:
    return kit.centre(ink("Nobody yet. It could be you!", kit.DARK_GREY), cells)


def _row(place: _Place, marks: int, cells: int, palette: Palette) -> Row:
    colour = palette.highlight if place.mark == "1." else kit.GREY
    padded = place.mark.rjust(marks) if place.is_ranked else place.mark.ljust(marks + 1)
    mark = ink(f"{padded} ", kit.CYAN)
    value = ink(f" {place.value}", kit.WHITE if colour == kit.GREY else colour)
    board = ink(f" ({place.board})" if place.board else "", kit.CYAN)
    # A long name gives way to its board's tag, which tells two callers apart.
    room = max(0, cells - width(mark + board + value))
    left = mark + ink(place.name, colour)[: 2 * room] + board
    if place.label:
        left += ink(f"  {place.label}", kit.BROWN)
    return kit.spread(left + ink(" " + "∙" * cells, kit.DARK_GREY), value, cells)
