"""Who is online, and watching one of them play."""

import msgspec
from msgspec.structs import replace

from door import kit
from door.calls.call import Call
from door.kit import Page, Progress, ink
from door.lobby.lists import Item, Menu, pick
from door.lobby.prompts import BACK, ago, cell, counted, tell
from door.replays.spectating import curtain, unspoilt
from door.store.nodes import nodes
from door.store.nodes.nodes import Node
from door.store.nodes.polling import WatchedScreen
from door.store.players import players
from door.terminal.recording import Frame

_REFRESH_SECONDS = 3


async def who_is_online(call: Call) -> None:
    chosen_node, key = 0, ""
    while key not in BACK:
        if not key:
            online = await _online(call)
        # The choice follows a node, as others come and go.
        ids = [node.id for node in online]
        playing = (place for place, node in enumerate(online) if node.game)
        chosen = ids.index(chosen_node) if chosen_node in ids else next(playing, 0)
        key, moved = await pick(call, _menu(call, online), chosen, seconds=_REFRESH_SECONDS)
        if key and online:
            chosen_node = ids[moved]
        if key in ("enter", "w") and online:
            await _watch(call, chosen_node)
            key = ""


async def _online(call: Call) -> list[Node]:
    """The database may not have heard yet that this caller has left a game."""
    call.do("In the lobby")
    return [
        replace(node, doing=call.activity.doing, game="") if node.id == call.node else node
        for node in await call.read(nodes.online)
    ]


def _menu(call: Call, online: list[Node]) -> Menu:
    heads = ink(f"   Node  {'Caller':<24}{'Way':<8}{'On':<5}Doing", kit.CYAN)
    head = Item(f"{counted(len(online), 'caller')} online.", [heads], [])
    action = "Watch a game marked ☻" if call.console.display == "wide" else "Watch ☻"
    items = [_item(call, node) for node in online]
    place = f"Who's online: {len(online)}"
    return Menu("Online", items, "" if call.console.narrator else action, head=head, place=place)


def _item(call: Call, node: Node) -> Item:
    colour = kit.LIGHT_GREEN if node.id == call.node else kit.WHITE
    number, name = ink(f"{node.shown_number:>4}  ", kit.YELLOW), cell(node.name or "∙", 24, colour)
    since = cell(ago(call.host.clock.now(), node.since), 5)
    doing = ink(node.doing) + ink(" ☻" * bool(node.game), kit.YELLOW)
    return Item(
        f"{node.name or 'Somebody'}: {node.doing}.",
        [number + name + cell(node.way, 8) + since + doing],
        [number[2:] + name + ink("   ") + since, kit.blank(5) + doing],
    )


async def _watch(call: Call, node_id: int) -> None:
    if call.console.narrator:
        await tell(call, "Watching needs a screen.")
        return
    node = next((each for each in await _online(call) if each.id == node_id), None)
    if node is None or not node.game:
        await tell(call, "That caller is not in a game that can be watched.")
        return
    progress: dict[str, Progress] = {}
    call.watched_screen = WatchedScreen(node.game, -1, None)
    call.do(f"Watching {node.name}", watching=node.id)
    try:
        while watched := call.watched_screen:
            game = call.host.games.get(watched.game)
            if game and game.name not in progress:
                progress[game.name] = await call.read(
                    players.progress_in, call.player.id, game.name
                )
                continue  # the watched may have changed meanwhile
            if game and watched.screen:
                frame = msgspec.msgpack.decode(watched.screen, type=Frame)
                rows = unspoilt(frame, game, progress[game.name]).rows
            else:
                rows = curtain("Tuning in..." if game else f"{node.name} has no game on view.")
            call.show(Page(rows, "[Q] Stop watching", f"Watching {node.name}"), game)
            if await call.key() in BACK:
                return
    finally:
        call.do("In the lobby")
    await tell(call, f"{node.name} has hung up.")
