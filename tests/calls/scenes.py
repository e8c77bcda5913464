"""Steps that many whole-call tests share."""

import msgspec

from door import kit
from door.store.db import schema
from games.towers.match import Match
from games.towers.rules import MOST_PLAYERS
from games.trapped.content import built_in_levels
from games.trapped.controls import MOVE_KEYS

LOBBY = r"► Lobby"
GAME_PAGE = r"Games left"
FIRST_LEVEL = built_in_levels()[0]


def call_of(rig, name):
    """The server's side of a call."""
    calls = rig.server.switchboard.calls.values()
    return next((call for call in calls if call.known and call.known.name == name), None)


async def hang_up(rig, caller, name):
    """Hang up, and wait until all that the call had posted has been written."""
    caller.hang_up()
    await rig.until(lambda: call_of(rig, name) is None)
    await written(rig)


async def call_again(rig, caller, name, **terminal):
    await hang_up(rig, caller, name)
    return await rig.dial(**terminal).log_in(name)


async def written(rig):
    await rig.server.host.database.write(lambda _: None)


def results(rig):
    return [msgspec.convert(row.document, kit.Result) for row in rig.rows(schema.results)]


def outcomes(rig):
    return [result.outcome for result in results(rig)]


def stored_match(rig):
    return Match.load(rig.rows(schema.shared_tables)[-1].state, [kit.Seat(0, "")] * MOST_PLAYERS)


def trapped_keys(moves):
    names = {move.value: key for key, move in MOVE_KEYS.items()}
    return "".join(f"<{names[move]}>" if len(names[move]) > 1 else names[move] for move in moves)


async def be_asked(caller):
    """Roll and steer in Trivial Towers. At a corner, pick the first category."""
    await caller.sees(r"Your roll")
    if (await caller.sees(r"Your answer|wild corner, and", after="<enter>c"))[0] != "Your answer":
        await caller.sees(r"Your answer", after="1")
