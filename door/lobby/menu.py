"""The lobby's main menu: the games, the daily, and what others have been up to."""

from msgspec import Struct

from door import kit
from door.calls.call import Call
from door.kit import Game, Page, Row, ink
from door.lobby import feedback, game_page, online, options, scores, tables
from door.lobby.art import banner
from door.lobby.ornaments import MEDALS, lurking
from door.lobby.playing import play
from door.lobby.prompts import BACK, ago, cell, confirm, listed, news_rows, stepped, window
from door.lobby.trouble import despite_trouble
from door.store.db.transaction import Transaction
from door.store.halls import seasons
from door.store.nodes import nodes
from door.store.players import news
from door.store.plays import allotments, daily
from door.store.plays.tables import Listing, listed_for
from door.terminal.frame import PALETTE

_GAME_ROWS = 7
_DAILY_WIDTH = 31
_REFRESH_SECONDS = 10


class _Lobby(Struct, frozen=True):
    now: int
    season: str
    callers: int
    games_left: list[int | None]
    daily: tuple[Game, daily.Daily] | None
    tables: list[Listing]
    feed: list[news.Item]


def _look(tx: Transaction, player: int, games: list[Game], level: int | None) -> _Lobby:
    featured = next((game for game in games if game.daily), None)
    return _Lobby(
        tx.now,
        seasons.current(tx).name,
        nodes.count(tx),
        [allotments.allotment(tx, player, game, level).total for game in games],
        (featured, daily.status(tx, player, featured)) if featured else None,
        [each for each in listed_for(tx, player) if each.game in {game.name for game in games}],
        news.latest(tx, 12),
    )


async def menu(call: Call, key: str = "") -> None:
    """`key` was pressed on the way in."""
    chosen = 0
    key = key if key.isdecimal() else ""

    async def visit() -> bool:
        nonlocal chosen, key
        call.do("In the lobby")
        games = call.host.open_games()
        lobby = await call.read(_look, call.player.id, games, call.visit.level)
        numbers = {str(place + 1): place for place in range(min(9, len(games)))}
        while True:
            chosen = numbers.get(key, stepped(chosen, key, len(games), _GAME_ROWS))
            call.show(_page(games, lobby, chosen))
            pressed, key = key, ""
            if games and (pressed in numbers or pressed == "enter"):
                await game_page.game_page(call, games[chosen])
            elif pressed == "d" and lobby.daily:
                await play(call, lobby.daily[0], is_daily=True)
            elif pressed == "t" and any(game.tables for game in games):
                await tables.table_list(call, None)
            elif pressed == "s" and games:
                await scores.scores(call, games[chosen], games=games)
            elif pressed in _SCREENS:
                await _SCREENS[pressed](call)
            elif pressed in BACK:
                return pressed == "esc" and not await confirm(call, "Leave now?")
            elif key := await call.key(_REFRESH_SECONDS):
                continue
            return True

    await despite_trouble(call, visit)


_SCREENS = {"w": online.who_is_online, "f": feedback.feedback, "o": options.options}


def _page(games: list[Game], lobby: _Lobby, chosen: int) -> Page:
    rows = [*banner("TRAPDOOR"), b""]
    for place in window(chosen, len(games), _GAME_ROWS):
        rows.append(listed(_game_row(place, games[place], lobby), place == chosen, PALETTE))
    if not games:
        rows.append(ink("   The sysop has switched every game off.", kit.WHITE))
    rows += [b"", _status(lobby)]
    height = kit.HEIGHT - len(rows) - 2
    left = _daily_box(*lobby.daily, height) if lobby.daily else [b""] * (height + 2)
    right = _feed_box(lobby, kit.WIDTH - 2 - kit.width(left[0]), height)
    rows += [ink(" ") + one + other for one, other in zip(left, right, strict=True)]
    numbers = f"[1-{min(9, len(games))}] Games  " if len(games) > 1 else "[1] Game  " * len(games)
    keys = f"{numbers}[S] Scores  [W] Who's on  [F] Feedback  [O] Options  [Q] Quit"
    return Page(rows, keys, "Lobby")


def _game_row(place: int, game: Game, lobby: _Lobby) -> Row:
    left = lobby.games_left[place]
    if any(table.due and table.game == game.name for table in lobby.tables):
        note = ink("Your turn", kit.YELLOW)
    elif left is None:
        note = ink("No limit", kit.LIGHT_GREEN)
    else:
        note = ink(f"{left} left", kit.LIGHT_GREEN if left else kit.DARK_GREY)
    number = cell(f"[{place + 1}]" if place < 9 else "", 4, kit.YELLOW)
    about = number + cell(game.title, 16, game.palette.accent) + ink(game.blurb)
    return kit.spread(about, ink(" ") + note, kit.WIDTH - 5)


def _status(lobby: _Lobby) -> Row:
    callers = f"{lobby.callers} caller{'s' * (lobby.callers != 1)} online"
    row = ink(f"   {lobby.season} ∙ {callers}", kit.CYAN)
    summary = tables.summary(lobby.tables) if lobby.tables else b""
    return kit.spread(row, summary, kit.WIDTH - 2)


def _daily_box(game: Game, status: daily.Daily, height: int) -> list[Row]:
    assert game.daily
    inner = _DAILY_WIDTH - 4
    rows = [
        game_page.daily_line(status, kit.marked("[D] One try, same for all", kit.WHITE)),
        ink("Your streak: ") + ink(f"{status.streak} day{'s' * (status.streak != 1)}", kit.WHITE),
        b"",
        ink("Yesterday's podium", kit.CYAN),
    ]
    for entry in status.podium:
        name = ink(f"{entry.rank} ", MEDALS[entry.rank]) + ink(entry.full_name, kit.WHITE)
        rows.append(kit.spread(name, ink(f" {entry.shown}"), inner))
    for rank in range(len(status.podium) + 1, len(MEDALS) + 1):
        rows.append(ink(f"{rank} ", MEDALS[rank]) + ink("· " * inner, kit.DARK_GREY))
    if len(rows) > height:
        del rows[2]
    return kit.box((rows + [b""] * height)[:height], _DAILY_WIDTH, kit.BLUE, game.daily.title)


def _feed_box(lobby: _Lobby, cells: int, height: int) -> list[Row]:
    rows: list[Row] = []
    for item in lobby.feed:
        when = cell(ago(lobby.now, item.at), 4, kit.CYAN)
        first, *rest = news_rows(item.name, item.text, cells - 8)
        if len(rows) + 1 + len(rest) > height:
            break
        rows += [when + first, *(kit.blank(4) + line for line in rest)]
    rows = rows or lurking("No wins or records yet. Be the first!", cells - 4, height)
    return kit.box((rows + [b""] * height)[:height], cells, kit.BLUE, "Latest")
