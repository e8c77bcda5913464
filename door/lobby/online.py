"""Who is online, and watching one of them play."""

import msgspec
from msgspec.structs import replace

from door import kit
from door.calls.call import Call
from door.kit import Page, Progress, Row, ink
from door.lobby.art import banner
from door.lobby.ornaments import over_the_cellar
from door.lobby.prompts import BACK, ago, cell, listed, stepped, tell, window
from door.replays.spectating import curtain, unspoilt
from door.store.nodes import nodes
from door.store.nodes.nodes import Node
from door.store.nodes.polling import WatchedScreen
from door.store.players import players
from door.terminal.frame import PALETTE
from door.terminal.recording import Frame

_ROWS = kit.HEIGHT - 7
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
        chosen = stepped(chosen, key, len(online), _ROWS)
        if key and online:
            chosen_node = ids[chosen]
        call.show(_page(call, online, chosen))
        key = await call.key(_REFRESH_SECONDS)
        if key in ("enter", "w") and online:
            await _watch(call, online[chosen].id)
            key = ""


async def _online(call: Call) -> list[Node]:
    """The database may not have heard yet that this caller has left a game."""
    call.do("In the lobby")
    return [
        replace(node, doing=call.activity.doing, game="") if node.id == call.node else node
        for node in await call.read(nodes.online)
    ]


def _page(call: Call, online: list[Node], chosen: int) -> Page:
    heads = f"   Node  {'Caller':<24}{'Way':<8}{'On':<5}Doing"
    rows = [*banner("ONLINE"), b"", ink(heads, kit.CYAN)]
    for place in window(chosen, len(online), _ROWS):
        rows.append(listed(_row(call, online[place]), place == chosen, PALETTE))
    keys = "[Up] [Down] Choose  [Enter] Watch a game marked ☻  [Q] Back"
    return Page(over_the_cellar(rows), keys, f"Who's online: {len(online)}")


def _row(call: Call, node: Node) -> Row:
    colour = kit.LIGHT_GREEN if node.id == call.node else kit.WHITE
    return (
        ink(f"{node.number:>4}  ", kit.YELLOW)
        + cell(node.name or "∙", 24, colour)
        + cell(node.way, 8)
        + cell(ago(call.host.clock.now(), node.since), 5)
        + ink(node.doing)
        + ink(" ☻" * bool(node.game), kit.YELLOW)
    )


async def _watch(call: Call, node_id: int) -> None:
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
