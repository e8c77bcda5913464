"""The lobby's main menu: the games, the daily, and what others have been up to."""

import asyncio

from msgspec import Struct
from msgspec.structs import replace

from door.base.clock import MINUTE
from door.calls.call import Call
from door.calls.screens import Screen
from door.descent.game import DESCENT
from door.kit import Game
from door.lobby import feedback, game_page, menu_views, online, options, scores, tables
from door.lobby.browser_sign_in import note_place
from door.lobby.descent.page import descent_page
from door.lobby.lists import picked
from door.lobby.menu_views import GAME_ROWS, Entry, Lobby
from door.lobby.playing import play
from door.lobby.prompts import BACK, confirm, stepped
from door.lobby.rivals import summary
from door.lobby.rivals.page import challenges_page
from door.lobby.sysop_menu import entrance
from door.lobby.talk import wall_views
from door.lobby.talk.wall import wall
from door.lobby.trouble import despite_trouble
from door.store.db.transaction import Transaction
from door.store.descent import tries
from door.store.halls import seasons
from door.store.nodes import nodes
from door.store.players import news
from door.store.plays import allotments, daily
from door.store.plays.tables import last_move, listed_for
from door.store.rivals import challenges, leaving
from door.store.talk import hearing

_STALE_AFTER = 5 * MINUTE  # for changes that nothing announces, such as a grant of games
_WALL_LINES = 2
_COST_NOTHING = ("t", "s", "w", "o")


class _Common(Struct, frozen=True):
    """What is the same in every caller's lobby."""

    minute: int
    season: str
    callers: int
    feed: list[news.Item]
    stamp: tuple[object, ...]  # when it changes, so may what is one caller's own


def _common(tx: Transaction) -> _Common:
    lately = last_move(tx), challenges.last_left(tx), hearing.wall(tx, 0, _WALL_LINES)
    return _Common(
        tx.now // MINUTE,
        seasons.current(tx).name,
        nodes.count(tx),
        news.latest(tx, 12),
        (tx.today, tx.now // _STALE_AFTER, tx.settings, *lately),
    )


def _screen(call: Call, lobby: Lobby, common: _Common, chosen: int) -> Screen:
    now = call.host.clock.now()
    whole = replace(lobby, now=now, season=common.season, callers=common.callers, feed=common.feed)
    return menu_views.screen(whole, chosen)


def _look(
    tx: Transaction, player: int, games: list[Game], level: int | None, is_sysop: bool
) -> Lobby:
    featured = next((game for game in games if game.daily), None)
    today = tries.day_of(tx, player)
    entries = [Entry(0, DESCENT, today.left, today.total)] * bool(today.rooms)
    for number, game in enumerate(games, 1):
        entries.append(Entry(number, game, allotments.allotment(tx, player, game, level).total))
    return Lobby(
        entries,
        (featured, daily.status(tx, player, featured)) if featured else None,
        [each for each in listed_for(tx, player) if each.game in {game.name for game in games}],
        is_sysop,
        leaving.waiting_for(tx, player, games),
        hearing.wall(tx, player, _WALL_LINES) if tx.settings.talk.has_wall else None,
    )


def _named(key: str, entries: list[Entry]) -> int | None:
    """The place of the entry that was clicked, or whose number was typed."""
    if key.startswith("#"):
        return picked(key, len(entries))
    return next((at for at, entry in enumerate(entries) if str(entry.number) == key), None)


async def menu(call: Call, key: str = "") -> None:
    """`key` was pressed on the way in."""
    chosen = 0
    key = key if key.isdecimal() else ""
    early: tuple[Lobby, _Common] | None = None  # what is on the screen while it is read again

    async def visit() -> bool:
        nonlocal chosen, key, early
        was_shown, early = early, None
        call.do("In the lobby")
        note_place(call, 0)
        games = call.host.open_games()
        is_sysop = await entrance.is_open(call)
        common, lobby = await asyncio.gather(
            call.host.views.open(_common),
            call.read(_look, call.player.id, games, call.visit.level, is_sysop),
        )
        stamp, writes = common.value.stamp, call.writes
        # A change of display leaves no rows.
        shown = was_shown == (lobby, common.value) and bool(call.console.rows)
        listed = [entry.game for entry in lobby.entries]
        while True:
            named = _named(key, lobby.entries)
            chosen = stepped(chosen, key, len(listed), GAME_ROWS) if named is None else named
            screen = _screen(call, lobby, common.value, chosen)
            if key and not call.console.narrator:  # so that a dialog has it to stand over
                call.show(screen)
                shown = True
            pressed, key = key, ""
            if pressed in _COST_NOTHING:
                note_place(call, 0, pressed)
            if named is not None or (games and pressed == "enter" and not call.console.narrator):
                note_place(call, 0, f"#{chosen + 1}")
                if listed[chosen] is DESCENT:
                    await descent_page(call)
                else:
                    await game_page.game_page(call, listed[chosen])
            elif pressed == "d" and lobby.daily:
                await play(call, lobby.daily[0], is_daily=True)
            elif pressed == "t" and any(game.tables for game in games):
                await tables.table_list(call, None)
            elif pressed == "s" and games:
                await scores.scores(call, listed[chosen], games=listed)
            elif pressed == summary.KEY and lobby.challenges is not None:
                await challenges_page(call)
            elif pressed == wall_views.KEY:
                await wall(call)
            elif pressed == entrance.KEY and is_sysop:
                await entrance.enter(call)
            elif pressed in _SCREENS:
                await _SCREENS[pressed](call)
            elif pressed in BACK:
                return pressed == "esc" and not await confirm(call, "Leave now?")
            else:
                if not shown:
                    call.show(screen)
                with common.followed_by(call.console):
                    key, shown = await call.key(), False
                if key or common.value.stamp == stamp:
                    continue
                return True
            # A caller who has only looked about will most likely find the lobby as they left it.
            if call.writes == writes and not call.console.narrator:
                early = lobby, common.value
                call.show(_screen(call, *early, chosen))
            return True

    await despite_trouble(call, visit)


_SCREENS = {"w": online.who_is_online, "f": feedback.feedback, "o": options.options}
