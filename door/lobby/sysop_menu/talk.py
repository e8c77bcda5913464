"""Callers' lines: removing one, and silencing its writer."""

from functools import partial

from door import kit, ui
from door.calls.call import Call
from door.kit import ink
from door.lobby.long_lists import Part, run_in_parts
from door.lobby.sysop_rights import carry_out, run_as_sysop
from door.lobby.wording import ago
from door.store.talk import hearing, saying, voices
from door.store.talk.hearing import Remark

_AT_ONCE = 24
_COLUMNS = (
    ui.Column(colour=kit.CYAN, cells=3),
    ui.Column(colour=kit.YELLOW, cells=9),
    ui.Column(colour=kit.WHITE, wraps=True),
)


async def line_list(call: Call) -> None:
    async def look(part: Part) -> ui.Screen:
        found = await call.read(hearing.for_the_sysop, part.to_read, skipped=part.skipped)
        silenced = {each.id for each in await call.read(voices.everyone_silenced)}
        entries = [_entry(call, each, each.player in silenced) for each in part.shown(found)]
        blocks = [
            ui.Text("[talk] in sysop.toml switches it all off.", kit.CYAN),
            ui.Table(_COLUMNS, entries, "Remove or silence", "Nobody has said a word."),
        ]
        return ui.Screen("Talk", blocks, part.actions(found), banner="Talk")

    await run_in_parts(call, _AT_ONCE, look, run_as_sysop)


async def set_silenced(call: Call, player: int, name: str, silenced: bool) -> None:
    deed = f"{'silenced' if silenced else 'unsilenced'} {name}"
    await carry_out(call, deed, voices.set_silenced, player, silenced)


def _entry(call: Call, remark: Remark, is_silenced: bool) -> ui.Entry:
    who = f"{remark.name} (silenced)" if is_silenced else remark.name
    if remark.to:
        who += f" to {remark.to}"
    return ui.Entry(
        [ago(call.host.clock.now(), remark.at), remark.kind, who],
        f"{who}, {remark.kind}: {remark.text}",
        partial(_deal_with, call, remark, is_silenced),
        note=ink(remark.text),
    )


async def _deal_with(call: Call, remark: Remark, is_silenced: bool) -> None:
    choices = [
        ui.Action("r", "Remove it", ui.answer("remove")),
        ui.Action("s", "Unsilence them" if is_silenced else "Silence them", ui.answer("silence")),
        ui.Action("n", "Neither", ui.answer()),
    ]
    match await ui.offer(call, f"{remark.name}: {remark.text}", choices):
        case "remove":
            deed = f"removed {remark.name}'s line: {remark.text}"
            await carry_out(call, deed, saying.remove, remark.id)
        case "silence":
            await set_silenced(call, remark.player, remark.name, not is_silenced)
