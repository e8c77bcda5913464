"""The lobby in a crowd, whose screens are read afresh in turn."""

import pytest

from door.calls.shared_views import SharedViews
from door.store.plays import allotments

LOBBY = r"Lobby[\s\S]*Booby Trap.* {} left"


@pytest.fixture
def push(monkeypatch):
    """One caller in the lobby is a crowd, and nobody is woken until this is called."""

    async def nothing(_views):
        pass

    real = SharedViews.push
    monkeypatch.setattr("door.calls.shared_views.MOST_PUSHES", 0)
    monkeypatch.setattr(SharedViews, "push", nothing)
    return real


async def test_one_who_has_played_sees_their_lobby_afresh(rig, push):
    await rig.serve()
    await rig.dial().sign_up("Amy")
    zed = await rig.dial().sign_up("Zed")
    await zed.sees("is safe", after="1p")
    await zed.sees("Another game", after=" qy")
    await zed.sees("Games left: 2", after="q")
    await zed.sees(LOBBY.format(2), after="q")


async def test_one_who_has_only_looked_is_brought_up_to_date_in_their_turn(rig, push):
    await rig.serve()
    zed = await rig.dial().sign_up("Zed")
    await zed.sees("online: 1", after="w")
    await rig.dial().sign_up("Amy")
    rig.write(allotments.grant, 1, "boobytrap", 4)
    await zed.sees(LOBBY.format(3), after="q")

    await push(rig.server.host.views)
    await zed.sees(LOBBY.format(7) + r"[\s\S]*2 callers online")
