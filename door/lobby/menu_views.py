"""How the main menu looks."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from door import kit, ui
from door.descent.game import DESCENT
from door.kit import Display, Game, Row, counted, ink
from door.lobby import summaries
from door.lobby.descent import summary
from door.lobby.menu_reading import Lobby, Offered
from door.lobby.ornaments import empty_list
from door.lobby.talk.wall_views import newest
from door.lobby.wording import ago, news_row
from door.store.halls.halls import Entry
from door.store.players import news
from door.store.plays.daily import Daily
from door.terminal.displays import need_of

_GAME_ROWS = 7
_LEFT_CELLS = 31
_WALL_ROWS = 2
_SPOKEN_NEWS = 2
_NO_GAMES = "The sysop has switched every game off."
_GAINS = "keep scores, go down the Descent, race rivals and talk."
_WIDE_COLUMNS = (ui.Column(cells=15), ui.Column(grows=True, shortens=True), ui.Column(right=True))
_NARROW_COLUMNS = (ui.Column(grows=True), ui.Column(right=True))

Keys = Mapping[str, ui.Action]


def blocks(lobby: Lobby, game_entries: Sequence[ui.Entry], keys: Keys) -> list[ui.Block]:
    """`game_entries` has an entry for each game on offer, and `keys` has the screen's actions."""
    return [
        ui.Banner("Trapdoor"),
        ui.Said([f"Lobby. {counted(lobby.callers, 'caller')} online."]),
        ui.ByWidth(_wide(lobby, game_entries, keys), _narrow(lobby, game_entries, keys)),
        ui.Said(_sentences(lobby, keys)),
    ]


def _wide(lobby: Lobby, game_entries: Sequence[ui.Entry], keys: Keys) -> list[ui.Block]:
    entries = [
        replace(
            entry,
            cells=[
                _title(each.game),
                each.game.blurb,
                _left(each, lobby, "wide", f"+{each.make_up}"),
            ],
            said=_game_sentence(each, lobby),
        )
        for entry, each in zip(game_entries, lobby.offered, strict=True)
    ]
    heading = "today + make-up" if any(each.make_up for each in lobby.offered) else ""
    side = _guest_box(keys, fills=True) if lobby.is_guest else _daily_box(lobby, keys)
    latest = _Latest(lobby, lobby.feed, keys.get("l"))
    return [
        ui.Art(lambda cells: [kit.spread(b"", ink(heading, kit.CYAN), cells - 1)]),
        ui.Table(_WIDE_COLUMNS, entries, "Games", _NO_GAMES, _GAME_ROWS),
        ui.Art(lambda cells: _status_rows(lobby, keys, cells), shows=_some(keys, "c!t")),
        ui.Columns(side, latest, _LEFT_CELLS, indent=1) if side else latest,
    ]


def _narrow(lobby: Lobby, game_entries: Sequence[ui.Entry], keys: Keys) -> list[ui.Block]:
    entries = [
        replace(
            entry,
            cells=[_title(each.game), _left(each, lobby, "narrow", f"+{each.make_up} make-up")],
        )
        for entry, each in zip(game_entries, lobby.offered, strict=True)
    ]
    found = [
        ui.Table(_NARROW_COLUMNS, entries, "Games", _NO_GAMES, _GAME_ROWS),
        _Blurb([each.game.blurb for each in lobby.offered]),
    ]
    if lobby.is_guest:
        found.append(_guest_box(keys, fills=False))
    elif lobby.descent:
        found.append(summary.box(lobby.descent, keys["d"], is_wide=False))
    elif lobby.daily:
        found.append(_small_daily_box(*lobby.daily, lobby.podium, keys))
    lines = [news.Item(each.at, f"{each.name}:", each.text) for each in lobby.wall or ()]
    found.append(_Latest(lobby, sorted([*lines, *lobby.feed], key=lambda item: -item.at)))
    if note := summaries.tables_note(lobby.tables):
        return [*found, ui.Key(keys["t"], ink(": ", kit.WHITE) + note, centred=True)]
    return [*found, ui.Text(f"{lobby.season} ∙ {lobby.callers} online", kit.CYAN, centred=True)]


def _sentences(lobby: Lobby, keys: Keys) -> list[str]:
    return [
        f"You are a guest. {_invitation(keys)}" if lobby.is_guest else "",
        summary.sentence(lobby.descent) if lobby.descent else "",
        summaries.daily_sentence(*lobby.daily) if lobby.daily else "",
        summaries.tables_sentence(lobby.tables),
        *(f"News: {item.name} {item.text}" for item in lobby.feed[:_SPOKEN_NEWS]),
        summaries.challenges_sentence(lobby.challenges),
        *(f"On the wall, {each.name} wrote: {each.text}" for each in (lobby.wall or ())[:1]),
    ]


def _some(keys: Keys, wanted: str) -> list[ui.Action]:
    return [keys[key] for key in wanted if key in keys]


def _marked(action: ui.Action) -> Row:
    return kit.marked(f"{action.mark} {action.label}", kit.WHITE)


# The games


def _title(game: Game) -> Row:
    return ink(game.title, game.palette.accent)


def _is_due(offered: Offered, lobby: Lobby) -> bool:
    return any(table.due and table.game == offered.game.name for table in lobby.tables)


def _note(offered: Offered, lobby: Lobby, display: Display) -> Row:
    if offered.game is DESCENT and lobby.descent:
        return ink(lobby.descent.state, kit.YELLOW if offered.left else kit.GREY)
    if need := need_of(offered.game, display):
        return ink(f"Needs {need}", kit.LIGHT_RED)
    if _is_due(offered, lobby):
        return ink("Your turn", kit.YELLOW)
    if offered.left is None:
        return ink("No limit", kit.LIGHT_GREEN)
    return ink(f"{offered.left} left", kit.LIGHT_GREEN if offered.left else kit.DARK_GREY)


def _left(offered: Offered, lobby: Lobby, display: Display, make_up: str) -> Row:
    note = _note(offered, lobby, display)
    if offered.make_up and not _is_due(offered, lobby):
        note += ink(f" {make_up}", kit.CYAN)
    return note


def _game_sentence(offered: Offered, lobby: Lobby) -> str:
    sentence = f"{offered.game.title}, {kit.plain(_note(offered, lobby, 'plain')).lower()}"
    if offered.make_up:
        sentence += f", and {counted(offered.make_up, 'make-up game')}"
    return f"{sentence}."


class _Blurb(ui.Block, frozen=True):
    """That of the chosen game, on two rows whichever it is."""

    blurbs: Sequence[str]

    def draw(self, area: ui.Area) -> ui.Drawing:
        blurb = self.blurbs[area.chosen] if self.blurbs else ""
        rows = ui.Text(blurb, kit.CYAN, centred=True).draw(area).rows
        return ui.Drawing(rows if len(rows) > 1 else ui.padded([b"", *rows], 2))


def _status_rows(lobby: Lobby, keys: Keys, cells: int) -> list[Row]:
    challenges = b""
    if lobby.challenges is not None:
        about = kit.pad(_marked(keys["c"]), 20) + ink("Race a rival's ghost through the same deal.")
        note = summaries.challenges_note(lobby.challenges) or ink("None open", kit.DARK_GREY)
        challenges = kit.spread(kit.blank(3) + about, note, cells - 1)
    status = ink(f"   {lobby.season} ∙ {counted(lobby.callers, 'caller')} online", kit.CYAN)
    if "!" in keys:
        status += ink("  ") + _marked(keys["!"])
    if note := summaries.tables_note(lobby.tables):
        status = kit.spread(status, _marked(keys["t"]) + ink(": ", kit.WHITE) + note, cells - 1)
    return [challenges, status]


# The boxes


def _today(status: Daily, keys: Keys) -> ui.Block:
    row = summaries.daily_result(status) or kit.marked("[D] One try, same for all", kit.WHITE)
    return ui.Art(lambda cells: ui.wrapped(row, cells), shows=[keys["d"]])


def _daily_box(lobby: Lobby, keys: Keys) -> ui.Box | None:
    if lobby.descent:
        return summary.box(lobby.descent, keys["d"], is_wide=True)
    if lobby.daily is None:
        return None
    game, status = lobby.daily
    assert game.daily
    podium = summaries.Podium([(each.rank, each.full_name, each.shown) for each in lobby.podium])
    inside = [_today(status, keys), summaries.streak_text(status.streak), podium]
    return ui.Box(game.daily.title, inside, fills=True)


def _small_daily_box(game: Game, status: Daily, podium: list[Entry], keys: Keys) -> ui.Box:
    assert game.daily
    second = summaries.streak_text(status.streak)
    if podium and not status.streak:
        second = ui.Text(ink("Yesterday: ") + ink(podium[0].full_name, kit.YELLOW))
    return ui.Box(game.daily.title, [_today(status, keys), second])


def _invitation(keys: Keys) -> str:
    if "u" in keys:
        return f"Sign up, and you can {_GAINS}"
    return f"Get your own account on this board to {_GAINS}"


def _guest_box(keys: Keys, fills: bool) -> ui.Box:
    inside: list[ui.Block] = [ui.Text(_invitation(keys), said="")]
    if "u" in keys and fills:
        inside += [ui.Gap(), ui.Key(keys["u"])]
    return ui.Box("You are a guest", inside, fills=fills)


class _Latest(ui.Block, frozen=True):
    """As much news as there is room for. With the wall's action, its lines stand under a rule."""

    lobby: Lobby
    feed: Sequence[news.Item]
    wall: ui.Action | None = None

    def draw(self, area: ui.Area) -> ui.Drawing:
        cells = area.cells
        if area.height < 3:
            return ui.Drawing([b""] * area.height)
        if self.wall is None:
            return ui.Drawing(self._news_box(area, area.height))
        if self.lobby.wall is None:
            rows = self._news_box(area, area.height)
            rule = len(rows) - 1
        else:
            lines = [
                row for _, rows in newest(self.lobby.wall, cells - 4, _WALL_ROWS) for row in rows
            ]
            lines = lines or [ink("Nothing yet. Leave a line!", kit.DARK_GREY)]
            rows = self._news_box(area, area.height - len(lines) - 1)[:-1]
            rule = len(rows)
            rows += [ink(f"├{'─' * (cells - 2)}┤", kit.BLUE), *kit.box(lines, cells, kit.BLUE)[1:]]
        rows = kit.overlay(rows, 2, rule, [ink(" ") + _marked(self.wall) + ink(" ")])
        return ui.Drawing(rows, [ui.Link(rule, self.wall.key, 3, kit.width(_marked(self.wall)))])

    def _news_box(self, area: ui.Area, height: int) -> list[Row]:
        cells, room = area.cells - 4, height - 2
        rows: list[Row] = []
        for item in self.feed:
            row = news_row(item.name, item.text)
            first, *rest = lines = ui.wrapped(row, cells - 4)
            if len(rows) + len(lines) > room:
                if rows:
                    break
                first, rest = ui.shortened(row, cells - 4), []
            when = ink(ago(self.lobby.now, item.at).ljust(4), kit.CYAN)
            rows += [when + first, *(kit.blank(4) + line for line in rest)]
        if not rows and self.lobby.front_page:
            headline, story = self.lobby.front_page
            rows = [ui.shortened(ink(headline.upper(), kit.WHITE), cells)]
            if len(rest := ui.wrapped(story, cells)) < room:
                rows += rest
        wins = "wins or records" if area.wide else "wins"
        rows = rows or empty_list(f"No {wins} yet. Be the first!", cells, room)
        return kit.box(ui.padded(rows, room), area.cells, kit.BLUE, "Latest")

    @property
    def stretches(self) -> bool:
        return True
