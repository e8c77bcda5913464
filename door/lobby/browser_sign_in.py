"""A browser's way back in without a password, and what its page is told when a call ends."""

import asyncio

from door.base.visit import Device
from door.calls.call import Call
from door.calls.console import Ending
from door.calls.host import Host
from door.store.players import tokens
from door.store.players.players import Player

_LOOKS, _LOOK_SECONDS = 10, 0.1


async def by_token(call: Call) -> Player | None:
    device = call.visit.device
    if device is None or not device.token:
        return None
    earlier = call.visit.replaces
    player = await call.write(tokens.come_back, device.token, device.stay, earlier)
    if player is None:
        _take_back(device)
        return None
    for _ in range(_LOOKS):  # on a full board, this call needs the node that the earlier one had
        if not await call.read(tokens.is_on_node, player.id, earlier):
            break
        await asyncio.sleep(_LOOK_SECONDS)
    return player


async def remember(call: Call, afresh: bool = False) -> None:
    """Give the page what it needs to come back. `afresh`, if its token has just been ended."""
    if (device := call.visit.device) is None:
        return
    database = call.host.database
    if afresh or not device.token:
        device.token = await call.write(tokens.issue, call.player.id, device.stay)
    device.tell(token=device.token, node=call.node)
    device.on_stay = lambda: database.post_latest(
        ("stay", device.token), tokens.renew, device.token, device.stay
    )


def note_place(call: Call, key: str) -> None:
    """`key` opens the present screen from the lobby, so a page that redials presses it again."""
    if (device := call.visit.device) and key != device.place:
        device.place = key
        device.tell(place=key)


async def log_off(call: Call) -> None:
    if (device := call.visit.device) is not None:
        await call.write(tokens.end, device.token)
        _take_back(device)


def part(host: Host, device: Device, ending: Ending) -> None:
    device.on_stay = None
    if ending.reason == "idle" and not device.stay:  # someone else may sit down here
        host.database.post(tokens.end, device.token)
        _take_back(device)
    device.tell(redial=ending.redial)


def _take_back(device: Device) -> None:
    device.token = ""
    device.tell(token="")
