"""A game's page: what it reads, and where its keys lead."""

from collections.abc import Awaitable, Callable
from functools import partial

from door import ui
from door.calls.call import Call
from door.kit import Game
from door.lobby.browser_sign_in import note_place, retraceable
from door.lobby.descent.taking import play_daily
from door.lobby.descent.variants import play_variant
from door.lobby.feedback import feedback
from door.lobby.game_page_views import HALLS_SHOWN, Overview, blocks
from door.lobby.instructions import instructions
from door.lobby.one_game_door import OneGameDoor
from door.lobby.playing import play
from door.lobby.replay import list_replays
from door.lobby.rivals.leaving import after_play, leave_one
from door.lobby.rivals.page import challenges_page
from door.lobby.scores import scores
from door.lobby.tables import table_list
from door.store.db.transaction import Transaction
from door.store.halls import halls
from door.store.players import guests
from door.store.players.calls import Arrival
from door.store.plays import allotments, daily
from door.store.plays.tables import listed_for
from door.store.rivals import leaving


def overview(tx: Transaction, player: int, game: Game, level: int | None) -> Overview:
    left = allotments.allotment(tx, player, game, level)
    bests, leaders = [], []
    for hall in game.halls[:HALLS_SHOWN]:
        period = halls.main_period(tx, hall)
        top = halls.top(tx, game, hall, period, 1)
        leaders.append(top[0] if top else None)
        bests.append(halls.own(tx, game, hall, period, player) if top else None)
    if guests.is_guest(tx, player):
        return Overview(left, bests, leaders, None, [], guest=True)
    return Overview(
        left,
        bests,
        leaders,
        daily.status(tx, player, game) if game.daily else None,
        [each for each in listed_for(tx, player) if each.game == game.name] if game.tables else [],
        leaving.waiting_for(tx, player, [game]),
    )


async def game_page(call: Call, game: Game, arrival: Arrival | None = None) -> None:
    """Run a game's page. With an `arrival`, this page is the whole door."""
    await ui.run(call, _GamePage(call, game, OneGameDoor(call, arrival) if arrival else None).look)


class _GamePage:
    def __init__(self, call: Call, game: Game, whole_door: OneGameDoor | None) -> None:
        self._call, self._game, self._whole_door = call, game, whole_door
        self._may_leave = False  # the game just played could be left as a challenge

    async def look(self) -> ui.Screen:
        call, game = self._call, self._game
        call.do(f"Looking at {game.title}")
        call.host.refresh()
        note_place(call, 1)
        seen = await call.read(overview, call.player.id, game, call.visit.level)
        actions = [*self._usual_actions(), *self._other_ways_to_play(seen)]
        if self._whole_door:
            actions += await self._whole_door.actions()
        shown = blocks(game, seen, {action.key: action for action in actions}, self._may_leave)
        is_last = self._whole_door is not None
        return ui.Screen("", shown, actions, game=game, is_last=is_last, hub=True)

    def _usual_actions(self) -> list[ui.Action]:
        call, game = self._call, self._game
        reading = [
            ui.Action("i", "Instructions", partial(instructions, call, game)),
            ui.Action("s", "Scores", partial(scores, call, game)),
            ui.Action("r", "Replays", partial(list_replays, call, game, call.player.id)),
        ]
        return [
            ui.Action("p", "Play", partial(self._play, play), also=("enter",)),
            *(retraceable(call, 1, action) for action in reading),
            ui.Action("f", "Feedback", partial(feedback, call, game)),
        ]

    def _other_ways_to_play(self, seen: Overview) -> list[ui.Action]:
        call, game = self._call, self._game
        actions: list[ui.Action] = []
        if seen.guest:
            return actions
        if game.daily:
            actions.append(ui.Action("d", game.daily.title, partial(play_daily, call, game)))
        if game.room and game.room.halls:  # with halls of its own, it is a game in itself
            variant = game.room.as_variant()
            playing = partial(self._play, play_variant)
            actions.append(ui.Action("v", variant.title, playing, variant.blurb))
        if self._may_leave:
            actions.append(ui.Action("c", "Challenge someone to it", self._leave_challenge))
        elif seen.challenges is not None:
            actions.append(ui.Action("c", "Challenges", partial(challenges_page, call, game)))
        if game.tables:
            listing = ui.Action("t", "Tables", partial(table_list, call, game))
            actions.append(retraceable(call, 1, listing))
        return actions

    async def _play(self, start: Callable[[Call, Game], Awaitable[None]]) -> None:
        call, began = self._call, self._call.host.clock.now()
        self._may_leave = False
        await start(call, self._game)
        if not call.player.guest:
            self._may_leave = await after_play(call, self._game, began, self.look)

    async def _leave_challenge(self) -> None:
        self._may_leave = False
        await leave_one(self._call, [self._game])
