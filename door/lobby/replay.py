"""Plays a replay back, with pause, speed and seek, and lists a player's replays."""

import asyncio
from functools import partial
from itertools import islice

from msgspec.structs import replace

from door import kit, ui
from door.base.clock import SECOND
from door.base.errors import Refused
from door.calls.call import Call
from door.kit import Display, Game
from door.lobby import sysop_rights
from door.lobby.panning import Panning
from door.replays.closing import listed_result, others_results, own_result
from door.replays.showing import Reel, Showing, showing_of
from door.replays.spectating import SPEEDS
from door.replays.transcripts import transcript
from door.store.plays import replays
from door.store.plays.replays import Recent, Replay

_STEP, _LEAP = 5 * SECOND, 30 * SECOND
_SHORTEST_WAIT = 0.03
_LINES_AT_ONCE = 10
_COLUMNS = (ui.Column(colour=kit.CYAN, cells=17), ui.Column(wraps=True, if_tight="fold"))


async def replay(call: Call, play: int, game: Game) -> None:
    await show_replay(call, await call.read(replays.load_as_allowed, play, call.player.id), game)


async def show_replay(call: Call, recorded: Replay, game: Game) -> None:
    if call.console.display == "plain":
        await _read_out(call, await showing_of(call.host, recorded, "plain"))
    else:
        may_strike = await sysop_rights.is_sysop(call) and not (recorded.struck or recorded.journal)
        await ui.run(call, _Playback(call, recorded, game, may_strike).look)


class _Playback:
    def __init__(self, call: Call, recorded: Replay, game: Game, may_strike: bool) -> None:
        self._call, self._recorded, self._game, self._may_strike = call, recorded, game, may_strike
        self._panning = Panning()
        self._reels: dict[Display, Reel] = {}  # a phone may be turned
        self._at, self._end, self._speed, self._paused = 0.0, 0, SPEEDS.index(1), False
        self._running_since: int | None = None

    async def look(self) -> ui.Screen:
        self._catch_up()
        reel, console = await self._reel(), self._call.console
        self._end, self._at = reel.end, min(self._at, reel.end)
        showing, wait = reel.showing, None
        if self._at >= reel.end:
            state, actions = "end", self._closing_actions()
            picture = ui.Art(lambda cells: showing.closing(reel.end, cells).rows)
        else:
            frame, following = reel.at(self._at)
            state, actions = "paused", self._playing_actions(showing.cells > console.cells)
            picture = ui.Art(partial(self._panning.rows, frame.rows, showing.cells))
            if not self._paused:
                speed, self._running_since = SPEEDS[self._speed], console.now()
                state = f"{speed}x"
                wait = max(_SHORTEST_WAIT, min(following - self._at, SECOND) / speed / SECOND)
        title = f"Replay: {kit.clock(int(self._at))}/{kit.clock(reel.end)} {state}"
        if console.display == "wide":
            title += f", {self._recorded.name}"
        return ui.Screen(title, [picture], actions, game=showing.game, refresh=wait)

    async def _reel(self) -> Reel:
        while (display := self._call.console.display) not in self._reels:
            showing = await showing_of(self._call.host, self._recorded, display)
            self._reels[display] = await asyncio.to_thread(Reel, showing)
        return self._reels[display]

    # The page needs every row, so at 40 columns only two actions are named, and Back.

    def _playing_actions(self, pans: bool) -> list[ui.Action]:
        is_wide = self._call.console.display == "wide"
        has_room = is_wide or not self._may_strike
        names_seek = has_room and not pans
        actions = [
            ui.Action(" ", "Play" if self._paused else "Pause", self._pause),
            ui.Action(
                "left", "Earlier", partial(self._seek, -_STEP), group="Seek", listed=names_seek
            ),
            ui.Action(
                "right", "Later", partial(self._seek, _STEP), group="Seek", listed=names_seek
            ),
            *self._speed_actions(is_wide),
            ui.Action("end", "Result", partial(self._go_to, self._end), listed=is_wide),
        ]
        if pans:
            actions.append(replace(self._panning.action, listed=has_room))
        return [*actions, *self._common_actions()]

    def _closing_actions(self) -> list[ui.Action]:
        has_room = self._call.console.display == "wide" or not self._may_strike
        last_screen = partial(self._go_to, self._end - 1, paused=True)
        return [
            ui.Action(" ", "Play again", partial(self._go_to, 0, paused=False), short="Again"),
            ui.Action("left", "Last screen", last_screen, short="Last", listed=has_room),
            *self._speed_actions(listed=False),
            *self._common_actions(),
        ]

    def _speed_actions(self, listed: bool) -> list[ui.Action]:
        slower, faster = (partial(self._change_speed, step) for step in (-1, 1))
        return [
            ui.Action("-", "Slower", slower, also=("down",), group="Speed", listed=listed),
            ui.Action("+", "Faster", faster, also=("=", "up"), group="Speed", listed=listed),
        ]

    def _common_actions(self) -> list[ui.Action]:
        actions = [
            ui.Action("home", "Start", partial(self._go_to, 0), listed=False),
            ui.Action("pgup", "Much earlier", partial(self._seek, -_LEAP), listed=False),
            ui.Action("pgdn", "Much later", partial(self._seek, _LEAP), listed=False),
        ]
        if self._may_strike:
            actions.append(ui.Action("x", "Strike", self._strike))
        return actions

    def _catch_up(self) -> None:
        """Move on by the time that has passed since the last frame was shown."""
        if self._running_since is not None:
            self._at += (self._call.console.now() - self._running_since) * SPEEDS[self._speed]
            self._running_since = None

    def _go_to(self, at: float, paused: bool | None = None) -> None:
        self._at, self._running_since = max(0, at), None
        if paused is not None:
            self._paused = paused

    def _seek(self, step: int) -> None:
        self._catch_up()
        self._go_to(self._at + step)

    def _pause(self) -> None:
        self._paused = not self._paused

    def _change_speed(self, step: int) -> None:
        self._catch_up()
        self._speed = max(0, min(self._speed + step, len(SPEEDS) - 1))

    async def _strike(self) -> ui.Leave | None:
        self._catch_up()
        play, name = self._recorded.play, self._recorded.name
        return ui.LEAVE if await sysop_rights.strike(self._call, play, name, self._game) else None


async def _read_out(call: Call, showing: Showing) -> None:
    recorded, console = showing.replay, call.console
    result = [
        f"{recorded.name}: {own_result(recorded, showing.game)}",
        *others_results(recorded, showing.game),
    ]
    for line in [*result, f'Here is how it went. "You" is {recorded.name}.']:
        console.say(line)
    lines = transcript(showing)
    pause = ui.Screen("Replay", [], [ui.Action("enter", "More", ui.answer(True))], hub=True)
    while True:
        part = await asyncio.to_thread(list, islice(lines, _LINES_AT_ONCE))
        is_last = len(part) < _LINES_AT_ONCE
        for line in [*part, "The end.", *result] if is_last else part:
            console.say(line)
        if is_last or not await ui.run(call, pause):
            return


async def list_replays(call: Call, game: Game, player: int) -> None:
    name, plays = await call.read(replays.recent, player, game.name, call.player.id)
    is_own = player == call.player.id
    if not plays:
        yours = "Your last few games will be here once you have played some."
        raise Refused(yours if is_own else f"There is no replay of {name}'s to see yet.")
    table = ui.Table(_COLUMNS, [_entry(call, play, game) for play in plays], "Replay")
    blocks = [table] if is_own else [ui.Text(f"The latest games of {name}."), table]
    await ui.run(call, ui.Screen("Replays", blocks, banner="Replays", game=game))


def _entry(call: Call, play: Recent, listed_under: Game) -> ui.Entry:
    game, when = call.host.games.get(play.game), call.host.settings.local_time(play.began_at)
    words = listed_result(play, game)
    if game and game.name != listed_under.name:
        words = f"{game.title}. {words}"
    return ui.Entry(
        [f"{when:%a} {when.day:>2} {when:%b %H:%M}", words],
        f"{when:%A} {when.day} {when:%B, %H:%M}: {words}",
        partial(replay, call, play.play, listed_under),
    )
