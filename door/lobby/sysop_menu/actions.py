"""A screen of things that the sysop can do, and the one way in which any of them is done."""

from collections.abc import Awaitable, Callable, Sequence

from msgspec import Struct

from door import kit
from door.base.errors import Refused
from door.base.names import clean_text
from door.calls.call import Call
from door.kit import ink
from door.lobby.lists import Item, Menu, paragraph, pick
from door.lobby.prompts import BACK
from door.lobby.sysop_menu.entrance import admits
from door.lobby.trouble import despite_trouble
from door.store.db.sessions import Answer, Arguments, Work
from door.store.db.transaction import Transaction


class Action(Struct, frozen=True):
    key: str
    label: str
    run: Callable[[], Awaitable[bool | None]]  # True leaves the screen
    note: str = ""


class Choices(Struct, frozen=True):
    about: Sequence[Item]
    actions: Sequence[Action]


async def offer_actions(call: Call, title: str, look: Callable[[], Awaitable[Choices]]) -> None:
    """`look` is asked again after each action, as that may have changed what there is to say."""
    chosen = 0

    async def show(choices: Choices) -> bool:
        nonlocal chosen
        keys = [action.key.lower() for action in choices.actions]
        menu = Menu(title, [*map(_item, choices.actions)], "Do it", head=_joined(choices.about))
        key = ""
        while key not in ("enter", *keys):
            key, chosen = await pick(call, menu, chosen)
            if key in BACK:
                return False
        chosen = chosen if key == "enter" else keys.index(key)
        return not await choices.actions[chosen].run()

    async def visit() -> bool:
        return await show(await look())

    await while_allowed(call, visit)


async def while_allowed(call: Call, visit: Callable[[], Awaitable[bool]]) -> None:
    async def if_allowed() -> bool:
        return await call.read(admits, call) and await visit()

    await despite_trouble(call, if_allowed)


async def carry_out(
    call: Call,
    deed: str,
    work: Work[Arguments, Answer],
    *args: Arguments.args,
    **kwargs: Arguments.kwargs,
) -> Answer:
    """`deed` is for the log, as in "banned Zed"."""

    def logged(tx: Transaction) -> Answer:
        check(tx, call)
        answer = work(tx, *args, **kwargs)
        tx.log_lines.append(log_line(call, deed))
        return answer

    return await call.write(logged)


def check(tx: Transaction, call: Call) -> None:
    if not admits(tx, call):
        raise Refused("The sysop's menu is no longer open to you. Nothing has changed.")


def log_line(call: Call, deed: str) -> str:
    return clean_text(f"sysop menu: {call.player.full_name} (#{call.player.id}) {deed}")


def fact(label: str, value: str) -> Item:
    """One line about whatever the screen is about."""
    words = paragraph(f"{label}: {value}", kit.WHITE)
    lit = ink(f"{label}:", kit.CYAN)
    wide, narrow = (
        kit.overlay(rows, margin, 0, [lit])[: len(rows)]
        for rows, margin in ((words.wide, 3), (words.narrow, 1))
    )
    return Item(f"{words.said}.", wide, narrow)


def _item(action: Action) -> Item:
    name = kit.marked(f"[{action.key}] {action.label}", kit.WHITE)
    said = f"{action.label}. {action.note}".strip()
    return Item(said, [kit.pad(name, 26) + ink(action.note)], [name])


def _joined(items: Sequence[Item]) -> Item:
    return Item(
        " ".join(item.said for item in items),
        [*(row for item in items for row in item.wide), b""],
        [*(row for item in items for row in item.narrow), b""],
    )
