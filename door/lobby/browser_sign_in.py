"""A browser's way back in without a password, and what its page is told when a call ends."""

import asyncio

from msgspec.structs import replace

from door import ui
from door.base.visit import Device, WayIn
from door.calls.call import Call
from door.calls.console import Ending
from door.calls.host import Host
from door.store.players import tokens

_LOOKS, _LOOK_SECONDS = 10, 0.1


async def by_token(call: Call) -> WayIn | None:
    device = call.visit.device
    if device is None or not device.token:
        return None
    earlier = call.visit.replaces
    identity = await call.write(tokens.come_back, device.token, device.stay, earlier)
    if identity is None:
        _take_back(device)
        return None
    for _ in range(_LOOKS):  # on a full board, this call needs the node that the earlier one had
        if not await call.read(tokens.is_on_node, identity, earlier):
            break
        await asyncio.sleep(_LOOK_SECONDS)
    return WayIn(identity)


async def remember(call: Call, afresh: bool = False) -> None:
    """Give the page what it needs to come back. Pass `afresh` if its token has just been ended."""
    device, identity = call.visit.device, call.way_in.identity
    if device is None or identity is None:
        return
    database = call.host.database
    if afresh or not device.token:
        device.token = await call.write(tokens.issue, identity, device.stay)
    device.tell(token=device.token, node=call.node)
    device.on_stay = lambda: database.post_latest(
        ("stay", device.token), tokens.renew, device.token, device.stay
    )


def note_place(call: Call, depth: int, key: str = "") -> None:
    """Tell the page which keys lead here. `key` was pressed `depth` menus below the lobby."""
    if device := call.visit.device:
        place = " ".join([*device.place.split()[:depth], key]).strip()
        if place != device.place:
            device.place = place
            device.tell(place=place)


def retraceable(call: Call, depth: int, action: ui.Action) -> ui.Action:
    """The action, noting its key for `retrace`. Pressing it again must cost the caller nothing."""
    if call.visit.device is None:
        return action

    def run() -> object:
        note_place(call, depth, action.key)
        return action.run()

    return replace(action, run=run)


def retrace(call: Call) -> None:
    """Press the keys that led from the lobby to where the page's earlier call was."""
    if device := call.visit.device:
        call.keys_ahead.extend(device.place.split())


def log_off(call: Call) -> None:
    if device := call.visit.device:
        _end_token(call.host, device)


def part(host: Host, device: Device, ending: Ending) -> None:
    """Tell the page whether to call again, now that its call has ended."""
    device.on_stay = None
    if ending.reason == "idle" and not device.stay:  # someone else may sit down here
        _end_token(host, device)
    device.tell(redial=ending.redial)


def _end_token(host: Host, device: Device) -> None:
    if device.token:
        host.database.post(tokens.end, device.token)
        _take_back(device)


def _take_back(device: Device) -> None:
    device.token = device.place = ""
    device.tell(token="")
