"""A game's halls, with the caller's own rank."""

from collections.abc import Sequence

from msgspec import Struct

from door import kit
from door.calls.call import Call
from door.kit import Game, Hall, Page, Row, ink
from door.lobby import honours
from door.lobby.ornaments import MEDALS, medal, trophy_shelf
from door.lobby.prompts import BACK, cell, listed, stepped, tell, window
from door.lobby.replay import replay
from door.store.db.transaction import Transaction
from door.store.halls import halls, seasons
from door.store.halls.halls import ALL_TIME, Entry
from door.store.plays import daily

_ROWS = 12


class Sheet(Struct, frozen=True):
    periods: list[str]  # the names of those that this hall has
    period: int  # which of them this is
    entries: list[Entry]
    own: Entry | None
    streaks: list[daily.Streak]


def sheet(tx: Transaction, game: Game, hall: Hall, period: int, player: int) -> Sheet:
    periods = {"All time": ALL_TIME}
    if hall is game.daily:
        periods = {"Today": halls.daily_period(tx.today)}
        periods["Yesterday"] = halls.daily_period(tx.today - 1)
    elif hall.seasonal:
        season = seasons.current(tx)
        periods = {season.name: season.id} | periods
    period %= len(periods)
    key = list(periods.values())[period]
    return Sheet(
        list(periods),
        period,
        halls.top(tx, game, hall, key),
        halls.own(tx, game, hall, key, player),
        daily.streaks(tx, game, 3) if hall is game.daily else [],
    )


def _halls_of(game: Game) -> list[Hall]:
    return [*game.halls, *filter(None, [game.daily])]


async def scores(call: Call, game: Game, hall_key: str = "", games: Sequence[Game] = ()) -> None:
    """With `games`, their numbers switch between them."""
    numbers = {str(number): each for number, each in enumerate(games[:9], 1) if _halls_of(each)}
    if not _halls_of(game):
        await tell(call, f"{game.title} keeps no scores.", game)
        return
    place = next((at for at, hall in enumerate(_halls_of(game)) if hall.key == hall_key), 0)
    period = 0
    while True:
        hall = _halls_of(game)[place % len(_halls_of(game))]
        seen = await call.read(sheet, game, hall, period, call.player.id)
        key = await _browse(call, game, hall, seen, numbers)
        if key in BACK:
            return
        if key in numbers:
            game, place = numbers[key], 0
        place += {"left": -1, "right": 1, " ": 1}.get(key, 0)
        period += key in ("t", "tab")


async def _browse(call: Call, game: Game, hall: Hall, seen: Sheet, numbers: dict[str, Game]) -> str:
    """Until a key that asks for another sheet."""
    entries = (
        [*seen.entries, seen.own] if seen.own and seen.own not in seen.entries else seen.entries
    )
    chosen = 0
    while True:
        call.show(_page(call, game, hall, seen, chosen, len(numbers)), game)
        key = await call.key()
        chosen = stepped(chosen, key, len(entries), _ROWS)
        if key in ("enter", "r") and entries and (play := entries[chosen].play):
            await replay(call, play, game)
        elif key == "c":
            await honours.champions(call)
        elif key == "b":
            await honours.league(call)
        elif key in (*BACK, "left", "right", " ", "t", "tab", *numbers):
            return key


def _page(call: Call, game: Game, hall: Hall, seen: Sheet, chosen: int, games: int) -> Page:
    palette = game.palette
    titles = [each.title for each in _halls_of(game)]
    rows = [
        *trophy_shelf(game.title, palette),
        b"",
        _rule("═", _tabs(titles, titles.index(hall.title), palette), palette),
    ]
    count = len(seen.entries)
    for place in window(min(chosen, max(count - 1, 0)), max(count, min(hall.size, _ROWS)), _ROWS):
        if place < count:
            rows.append(_entry(call, seen.entries[place], place == chosen, palette))
        else:
            rows.append(ink(f"   {place + 1:>4}  {'· ' * 35}", kit.DARK_GREY))
    rows += [b""] * (6 + _ROWS - len(rows))
    rows.append(_rule("─", _tabs(seen.periods, seen.period, palette), palette))
    if seen.own is None:
        rows.append(ink("   You are not in this hall yet."))
    elif seen.own in seen.entries:
        rows.append(ink("   Your rank: ") + ink(f"#{seen.own.rank}", palette.highlight))
    else:
        rows.append(_entry(call, seen.own, chosen == count, palette))
    runs = ", ".join(f"{streak.name} {streak.days}" for streak in seen.streaks)
    rows.append(ink("   Days in a row: ", kit.CYAN) + kit.pad(ink(runs), 60) if runs else b"")
    more = f"[1-{games}] Other games  " * (games > 1) + "[C] Champions  [B] Board against board"
    rows.append(kit.centre(kit.marked(more, kit.GREY, palette.highlight)))
    keys = ["[Left] [Right] Hall"] * (len(titles) > 1)
    keys += ["[T] Period"] * (len(seen.periods) > 1)
    keys += ["[Up] [Down] [Enter] Replay"] * any(entry.recorded for entry in seen.entries)
    return Page(rows, "  ".join([*keys, "[Q] Back"]), "Scores")


def _rule(stroke: str, middle: Row, palette: kit.Palette) -> Row:
    line = ink(" " + stroke * (kit.WIDTH - 2), palette.bar or kit.GREY)
    middle = middle[: 2 * kit.WIDTH]
    return kit.overlay([line], (kit.WIDTH - kit.width(middle)) // 2, 0, [middle])[0]


def _tabs(names: list[str], chosen: int, palette: kit.Palette) -> Row:
    tabs = [
        ink(f" ► {name} ", palette.highlight | kit.on(palette.bar))
        if place == chosen
        else ink(f"  {name}  ")
        for place, name in enumerate(names)
    ]
    while kit.width(b"".join(tabs[: chosen + 1])) > kit.WIDTH and chosen:
        tabs, chosen = tabs[1:], chosen - 1
    return b"".join(tabs)


def _entry(call: Call, entry: Entry, is_chosen: bool, palette: kit.Palette) -> Row:
    colour = MEDALS.get(entry.rank, kit.GREY)
    own = entry.player == call.player.id
    name = ink(entry.name, kit.LIGHT_GREEN if own else colour)
    if entry.board:
        name += ink(f" ({entry.board})", kit.CYAN)
    if entry.label and entry.label != entry.name:
        name += ink(f" as {entry.label}", kit.CYAN)
    when = call.host.settings.local_time(entry.at)
    tail = ink(f" {entry.shown}", kit.WHITE) + ink(f"   {when.day:>2} {when:%b}  ", kit.CYAN)
    tail += cell("replay" * entry.recorded, 7, kit.LIGHT_GREEN)
    rank, dots = medal(entry.rank), ink(" " + "∙" * kit.WIDTH, kit.DARK_GREY)
    row = kit.spread(name + dots, tail, kit.WIDTH - 4 - kit.width(rank))
    return listed(row, is_chosen, palette, rank)
