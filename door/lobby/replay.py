"""Plays a recording back, with pause, speed and seek."""

import asyncio
from bisect import bisect_right

from door import kit
from door.base.clock import SECOND
from door.base.errors import Refused
from door.calls.call import Call
from door.kit import Game, Page, ink
from door.lobby.lists import Item, Menu, pick
from door.lobby.prompts import BACK, cell, tell
from door.lobby.sysop_menu import entrance
from door.replays.spectating import SPEEDS, replay_frames
from door.store.plays import replays
from door.terminal.recording import Frame

_SEEKS = {"left": -5 * SECOND, "right": 5 * SECOND, "pgup": -30 * SECOND, "pgdn": 30 * SECOND}
_FASTER = {"+": 1, "=": 1, "up": 1, "-": -1, "down": -1}
_SHORTEST_WAIT = 0.03
_LISTED = 12


async def replay(call: Call, play: int, game: Game) -> None:
    if call.console.narrator:
        await tell(call, "Replays need a screen.", game)
        return
    try:
        recorded = await call.read(replays.load, play, call.player.id)
        frames = await asyncio.to_thread(replay_frames, recorded, game)
    except Refused as refusal:
        await tell(call, str(refusal), game)
        return
    may_strike = await entrance.is_open(call)
    end, console = frames[-1].at, call.console
    at, speed, paused = 0.0, SPEEDS.index(1), False
    while True:
        shown = bisect_right(frames, at, key=lambda frame: frame.at) - 1
        running = not paused and at < end
        state = f"{SPEEDS[speed]}x" if running else "paused" if at < end else "end"
        where = f"{_clock(at)}/{_clock(end)} {state}, {recorded.name}"
        call.show(_page(frames[shown], where, running, may_strike, console.cells), game)
        wait, before = None, console.now()
        if running:
            until = min(frames[shown + 1].at - at, SECOND)
            wait = max(_SHORTEST_WAIT, until / SPEEDS[speed] / SECOND)
        key = await call.key(wait)
        if running:
            at += (console.now() - before) * SPEEDS[speed]
        if key in BACK:
            return
        if key == "x" and may_strike and await entrance.strike(call, play, recorded.name, game):
            return
        if key == " ":
            at, paused = (0, False) if at >= end and not running else (at, not paused)
        at = {"home": 0, "end": end}.get(key, at + _SEEKS.get(key, 0))
        at = max(0, min(at, end))
        speed = max(0, min(speed + _FASTER.get(key, 0), len(SPEEDS) - 1))


def _page(frame: Frame, state: str, running: bool, may_strike: bool, cells: int) -> Page:
    rest = "[Left] [Right] Seek  [-] [+] Speed" if cells == kit.WIDTH else "[↔] Seek"
    if may_strike:
        rest = f"{rest}  [X] Strike" if cells == kit.WIDTH else "[X] Strike"
    keys = f"[Space] {'Pause' if running else 'Play '}  {rest}  [Q] Back"
    return Page(frame.rows, keys, f"Replay: {state}")


def _clock(milliseconds: float) -> str:
    return kit.stopwatch(int(milliseconds))[:-4]


async def own_replays(call: Call, game: Game) -> None:
    plays = await call.read(replays.recent, call.player.id, game.name, _LISTED)
    if not plays:
        await tell(call, "Your last few games will be here once you have played some.", game)
        return
    items = []
    for each in plays:
        when = call.host.settings.local_time(each.began_at)
        day = cell(f"{when:%a} {when.day:>2} {when:%b %H:%M}", 18, kit.CYAN)
        row = ink(" ") + day + ink(each.outcome)
        narrow = (
            [row]
            if kit.width(row) <= kit.NARROW - 2
            else [ink(" ") + day, ink(f"   {each.outcome}")]
        )
        items.append(Item(f"{when:%A} {when.day} {when:%B, %H:%M}: {each.outcome}.", [row], narrow))
    chosen, key = 0, ""
    while key not in BACK:
        key, chosen = await pick(call, Menu("Replays", items, "Replay"), chosen, game)
        if key in ("enter", "r"):
            await replay(call, plays[chosen].play, game)
