"""A player's latest plays, to watch or to strike from the halls."""

from door import kit
from door.calls.call import Call
from door.kit import ink
from door.lobby.lists import Item, Menu, paragraph, pick
from door.lobby.prompts import BACK, cell
from door.lobby.replay import replay
from door.lobby.sysop_menu.actions import while_allowed
from door.lobby.sysop_menu.striking import strike
from door.store.players import roster
from door.store.players.players import Player

_LISTED, _READ_OUT = 100, 10


async def play_list(call: Call, player: Player) -> None:
    chosen, plain = 0, bool(call.console.narrator)

    async def visit() -> bool:
        nonlocal chosen
        latest = await call.read(roster.latest_plays, player.id, _READ_OUT if plain else _LISTED)
        items, head = [_item(call, play) for play in latest], paragraph(player.full_name, kit.CYAN)
        action, keys = ("Strike", "") if plain else ("Watch", "[X] Strike" * bool(latest))
        menu = Menu("Plays", items, action, "No plays yet.", head, keys)
        key = ""
        while key not in ("enter", "x", *BACK):
            key, chosen = await pick(call, menu, chosen)
        if key in BACK:
            return False
        if latest and key == ("enter" if plain else "x"):
            await strike(call, latest[chosen].id, player.full_name)
        elif key == "enter" and (game := call.host.games.get(latest[chosen].game)):
            await replay(call, latest[chosen].id, game)
        return True

    await while_allowed(call, visit)


def _item(call: Call, play: roster.Played) -> Item:
    game, when = call.host.games.get(play.game), call.host.settings.local_time(play.began_at)
    title, began = game.title if game else play.game, f"{when.day:>2} {when:%b %H:%M}"
    lead = cell(began, 14, kit.CYAN) + cell(title, 16, kit.WHITE)
    outcome = ink(play.described, kit.YELLOW if play.struck else kit.GREY)
    said = f"{title}, {began.strip()}: {play.described}."
    return Item(said, [lead + outcome], [lead, kit.blank(3) + outcome])
