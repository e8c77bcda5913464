"""Finding a player, and giving them games, renaming them or banning them."""

from functools import partial

from door import kit, ui
from door.base.errors import Refused
from door.base.names import NAME_LIMIT
from door.calls.call import Call
from door.kit import TextField, counted, ink
from door.lobby.own_password import choose_password
from door.lobby.sysop_menu.plays import play_list
from door.lobby.sysop_menu.talk import set_silenced
from door.lobby.sysop_rights import carry_out, run_as_sysop
from door.lobby.wording import ago
from door.store.players import credentials, players, roster
from door.store.players.players import Player
from door.store.plays import allotments
from door.store.talk import voices

_LISTED = 100
_COLUMNS = (
    ui.Column(colour=kit.YELLOW, cells=6),
    ui.Column(colour=kit.WHITE, cells=41),
    ui.Column(cells=5),
    ui.Column(colour=kit.YELLOW),
)


async def player_list(call: Call) -> None:
    wanted = ""

    async def find() -> None:
        nonlocal wanted
        hint = "Any part of a name or a board's tag, or a number such as #7."
        wanted = await ui.ask(call, hint, "Find", TextField(NAME_LIMIT)) or ""

    async def look() -> ui.Screen:
        found = await call.read(roster.search, wanted, _LISTED)
        entries = [_entry(call, player) for player in found]
        blocks = [
            ui.Text(f'Names with "{wanted}":' if wanted else "The latest callers:", kit.CYAN),
            ui.Table(_COLUMNS, entries, "Open", "No player has such a name."),
        ]
        return ui.Screen("Players", blocks, [ui.Action("f", "Find", find)], banner="Players")

    await run_as_sysop(call, look)


def _entry(call: Call, player: Player) -> ui.Entry:
    last = ago(call.host.clock.now(), player.last_call_at) if player.last_call_at else ""
    return ui.Entry(
        [f"#{player.id}", player.full_name, last, "Banned" if player.banned else ""],
        f"{_described(player)}.",
        partial(_player, call, player.id),
        id=player.id,
    )


def _described(player: Player) -> str:
    return f"{player.full_name}, banned" if player.banned else player.full_name


async def _player(call: Call, player_id: int) -> None:
    async def look() -> ui.Screen:
        player = await call.read(players.get, player_id)
        left = await call.read(roster.games_left, player.id)
        limited = [
            f"{call.host.games[game].title} {n}" for game, n in left.items() if n is not None
        ]
        when = player.last_call_at and call.host.settings.local_time(player.last_call_at)
        facts = [
            ("Player", f"#{player.id} {_described(player)}"),
            ("Comes as", ", ".join(await call.read(roster.ways_in, player.id))),
            ("Last call", f"{when.day} {when:%b %Y %H:%M}" if when else "never"),
            ("Games left", ", ".join(limited) or "no limit"),
        ]
        blocks = [ui.Facts(facts, kit.CYAN), ui.Gap(), ui.menu(await _actions(call, player))]
        return ui.Screen("Player", blocks, banner="Player")

    await run_as_sysop(call, look)


async def _actions(call: Call, player: Player) -> list[ui.Action]:
    ban, ban_note = ("Lift the ban", "") if player.banned else ("Ban", "Their scores stay.")
    is_silenced = await call.read(voices.is_silenced, player.id)
    silence = partial(set_silenced, call, player.id, player.full_name, not is_silenced)
    actions = [
        ui.Action("g", "Give games", partial(_grant, call, player), "They keep until played."),
        ui.Action("r", "Rename", partial(_rename, call, player)),
        ui.Action("b", ban, partial(_ban, call, player), ban_note),
        ui.Action("p", "Plays", partial(play_list, call, player), "Watch or strike one."),
        ui.Action("s", "Unsilence" if is_silenced else "Silence", silence, "They can still play."),
    ]
    if await call.read(credentials.handles_of, player.id):
        reset = partial(_reset_password, call, player)
        actions.append(ui.Action("w", "New password", reset, "Make sure who is asking."))
    return actions


async def _grant(call: Call, player: Player) -> None:
    entries = [
        ui.Entry([ink(game.title, game.palette.accent)], run=ui.answer(game), name=game.title)
        for game in call.host.open_games()
    ]
    blocks = [
        ui.Text(f"Which game for {player.full_name}?", kit.CYAN),
        ui.Table([ui.Column()], entries, "Give", "Every game is switched off."),
    ]
    if (game := await ui.run(call, ui.Screen("Give", blocks, banner="Give"))) is None:
        return
    most = allotments.MOST_GRANTED
    hint = f"How many games of {game.title}? They add nothing to totals."
    if typed := await ui.ask(call, hint, "Games", TextField(4)):
        if not (typed.strip().isdecimal() and 1 <= (count := int(typed)) <= most):
            raise Refused(f"Type a number from 1 to {most}. Nothing was given.")
        gift = f"{player.full_name} {counted(count, 'game')} of {game.title}"
        await carry_out(call, f"gave {gift}", allotments.grant, player.id, game.name, count)
        await ui.tell(call, f"You have given {gift}.")


async def _rename(call: Call, player: Player) -> None:
    hint = "The halls will show the new name."
    if not player.board:
        hint += " They log in by it too."
    if name := (await ui.ask(call, hint, "Name", TextField(NAME_LIMIT)) or "").strip():
        deed = f"renamed {player.full_name} to {name}"
        await carry_out(call, deed, roster.rename, player.id, name)


async def _reset_password(call: Call, player: Player) -> None:
    if player.id == call.player.id:
        raise Refused("Change your own under Options, which asks for the old one.")
    if password_hash := await choose_password(call):
        deed = f"reset the password of {player.full_name}"
        await carry_out(call, deed, credentials.reset_password, player.id, password_hash)
        await ui.tell(call, f"{player.full_name} has a new password, and is signed out everywhere.")


async def _ban(call: Call, player: Player) -> None:
    if player.id == call.player.id:
        raise Refused("That would shut you out yourself.")
    question = f"Ban {player.full_name}, and end any call of theirs?"
    if player.banned or await ui.confirm(call, question):
        deed = f"{'unbanned' if player.banned else 'banned'} {player.full_name}"
        await carry_out(call, deed, roster.set_banned, player.id, not player.banned)
