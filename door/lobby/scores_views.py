"""A hall in each display."""

from msgspec import Struct

from door import kit
from door.calls.call import Call
from door.calls.screens import Screen, spoken
from door.kit import Game, Hall, Narration, Page, Palette, Row, ink
from door.lobby.layout import filled, narrow_page
from door.lobby.lists import link
from door.lobby.ornaments import MEDALS, medal, small_trophy_shelf, trophy_shelf
from door.lobby.prompts import cell, listed, window
from door.store.halls.halls import Entry, every_hall
from door.store.plays import daily
from door.terminal.controls import Link, LobbyPage

ROWS = 12


class Sheet(Struct, frozen=True):
    periods: list[str]  # the names of those that this hall has
    period: int  # which of them this is
    entries: list[Entry]
    own: Entry | None
    streaks: list[daily.Streak]


def halls_of(game: Game) -> list[Hall]:
    return every_hall(game)


class HallView(Struct, frozen=True):
    call: Call
    game: Game
    hall: Hall
    seen: Sheet
    games: dict[str, Game]  # by the numbers that switch to them
    chosen: int

    def screen(self) -> Screen:
        return Screen(self._wide, self._narrow, self._plain)

    def _wide(self) -> Page:
        palette, seen, cells = self.game.palette, self.seen, kit.WIDTH
        titles = [each.title for each in halls_of(self.game)]
        rows, links = [*trophy_shelf(self.game.title, palette), b""], list[Link]()
        self._add_tabs(rows, links, "═", "hall", titles, titles.index(self.hall.title), cells)
        self._add_entries(rows, links, cells)
        runs = ", ".join(f"{streak.name} {streak.days}" for streak in seen.streaks)
        rows.append(ink("   Days in a row: ", kit.CYAN) + kit.pad(ink(runs), 60) if runs else b"")
        more = f"[{min(self.games)}-{max(self.games)}] Other games  " if len(self.games) > 1 else ""
        more += "[C] Champions  [B] Board against board"
        rows.append(kit.centre(kit.marked(more, kit.GREY, palette.highlight)))
        keys = ["[Left] [Right] Hall"] * (len(titles) > 1)
        keys += ["[T] Period"] * (len(seen.periods) > 1)
        keys += ["[Up] [Down] [Enter] Replay"] * any(map(_has_replay, seen.entries))
        return LobbyPage(rows, "  ".join([*keys, "[Q] Back"]), "Scores", links=links)

    def _narrow(self) -> Page:
        palette, seen, cells = self.game.palette, self.seen, kit.NARROW
        several = len(halls_of(self.game)) > 1
        title = ink(f" {self.hall.title} ", palette.highlight | kit.on(palette.bar))
        if several:
            title = ink(" « ", kit.WHITE) + title + ink(" » ", kit.WHITE)
        rows = [
            *small_trophy_shelf(palette),
            b"",
            kit.centre(ink(self.game.title, kit.WHITE), cells),
        ]
        links = [Link(len(rows), "left", 0, cells // 2), Link(len(rows), "right")]
        rows.append(_rule("═", title, palette, cells))
        self._add_entries(rows, links, cells)
        if seen.streaks:
            best = seen.streaks[0]
            rows.append(
                ink(" Days in a row: ", kit.CYAN) + kit.pad(ink(f"{best.days}, {best.name}"), 23)
            )
        more = ["[G] Game"] * (len(self.games) > 1) + ["[C] Champions", "[B] Boards"]
        keys = ["[↔] Hall"] * several + ["[T] Period"] * (len(seen.periods) > 1) + ["[Q] Back"]
        return narrow_page(rows, more, "  ".join(keys), palette, "Scores", links)

    def _plain(self) -> Narration:
        seen = self.seen
        place = f"{self.hall.title}, {seen.periods[seen.period]}"
        shown = window(min(self.chosen, max(len(seen.entries) - 1, 0)), len(seen.entries), ROWS)
        lines = [f"{self.game.title}: {place}."]
        lines += [self._sentence(seen.entries[at]) for at in shown]
        if seen.own:
            lines.append(f"You are number {seen.own.rank}, with {seen.own.shown}.")
        else:
            lines.append("You are not in it yet." if seen.entries else "Nobody is in it yet.")
        if runs := ", ".join(f"{streak.name} {streak.days}" for streak in seen.streaks):
            lines.append(f"Days in a row: {runs}.")
        keys = ["[M] More"] * (shown.stop < len(seen.entries))
        keys += ["[A number] Replay"] * any(map(_has_replay, seen.entries))
        keys += ["[N] Next hall"] * (len(halls_of(self.game)) > 1)
        keys += ["[T] Period"] * (len(seen.periods) > 1) + ["[G] Game"] * (len(self.games) > 1)
        return spoken(place, lines, "  ".join([*keys, "[C] Champions  [B] Boards  [Q] Back"]))

    def _sentence(self, entry: Entry) -> str:
        when = self.call.host.settings.local_time(entry.at)
        label = f" as {entry.label}" * (entry.label not in ("", entry.name))
        return f"{entry.rank}. {entry.full_name}{label}, {entry.shown}, on {when.day} {when:%B}."

    def _add_entries(self, rows: list[Row], links: list[Link], cells: int) -> None:
        """The hall's rows, the periods under them, and where the caller stands."""
        seen, count, top = self.seen, len(self.seen.entries), len(rows)
        margin = " " * (3 if cells == kit.WIDTH else 1)
        places = max(count, min(self.hall.size, ROWS))
        for place in window(min(self.chosen, max(count - 1, 0)), places, ROWS):
            if place < count:
                links.append(link(len(rows), place))
                rows.append(self._row(seen.entries[place], place == self.chosen, cells))
            else:
                dots = "· " * ((cells - len(margin) - 6) // 2)
                rows.append(ink(f"{margin}{place + 1:>4}  {dots}", kit.DARK_GREY))
        rows[top:] = filled(rows[top:], ROWS)
        self._add_tabs(rows, links, "─", "period", seen.periods, seen.period, cells)
        if seen.own is None:
            rows.append(ink(f"{margin}You are not in this hall yet."))
        elif seen.own in seen.entries:
            rank = ink(f"#{seen.own.rank}", self.game.palette.highlight)
            rows.append(ink(f"{margin}Your rank: ") + rank)
        else:
            links.append(link(len(rows), count))
            rows.append(self._row(seen.own, self.chosen == count, cells))

    def _add_tabs(
        self,
        rows: list[Row],
        links: list[Link],
        stroke: str,
        kind: str,
        names: list[str],
        chosen: int,
        cells: int,
    ) -> None:
        palette = self.game.palette
        tabs = [
            ink(f" ► {name} ", palette.highlight | kit.on(palette.bar))
            if place == chosen
            else ink(f"  {name}  ")
            for place, name in enumerate(names)
        ]
        first = 0
        while kit.width(b"".join(tabs[first : chosen + 1])) > cells and first < chosen:
            first += 1
        middle = b"".join(tabs[first:])
        x = max(0, cells - kit.width(middle)) // 2
        for place, tab in enumerate(tabs[first:], first):
            links.append(Link(len(rows), f"{kind} {place}", x, kit.width(tab)))
            x += kit.width(tab)
        rows.append(_rule(stroke, middle, palette, cells))

    def _row(self, entry: Entry, is_chosen: bool, cells: int) -> Row:
        own = entry.player == self.call.player.id
        name = ink(entry.name, kit.LIGHT_GREEN if own else MEDALS.get(entry.rank, kit.GREY))
        if entry.board:
            name += ink(f" ({entry.board})", kit.CYAN)
        if entry.label and entry.label != entry.name:
            name += ink(f" as {entry.label}", kit.CYAN)
        tail = ink(f" {entry.shown}", kit.WHITE)
        if cells == kit.WIDTH:
            when = self.call.host.settings.local_time(entry.at)
            tail += ink(f"  {when.day:>2} {when:%b}  ", kit.CYAN)
            tail += cell(
                "replay" * entry.recorded + "replays" * (not entry.play), 8, kit.LIGHT_GREEN
            )
        else:
            tail += ink(" ►" if _has_replay(entry) else "  ", kit.LIGHT_GREEN)
        rank, dots = medal(entry.rank), ink(" " + "∙" * cells, kit.DARK_GREY)
        room = cells - (4 if cells == kit.WIDTH else 2) - kit.width(rank)
        return listed(
            kit.spread(name + dots, tail, room), is_chosen, self.game.palette, rank, cells
        )


def _has_replay(entry: Entry) -> bool:
    """One that stands for many plays leads to a list of them."""
    return entry.recorded or entry.play is None


def _rule(stroke: str, middle: Row, palette: Palette, cells: int) -> Row:
    line = ink(" " + stroke * (cells - 2), palette.bar or kit.GREY)
    middle = middle[: 2 * cells]
    return kit.overlay([line], (cells - kit.width(middle)) // 2, 0, [middle])[0]
