"""Reading feedback, answering it, and settling what a game's caller reported."""

import asyncio
import logging

from door import kit
from door.calls.call import Call
from door.kit import TextField, ink
from door.lobby.lists import Item, Menu, paragraph, pick
from door.lobby.prompts import BACK, ago, ask, cell, tell
from door.lobby.sysop_menu import actions
from door.lobby.sysop_menu.actions import Action, Choices, carry_out, fact
from door.store.players import appeals, feedback
from door.store.players.feedback import TEXT_LIMIT, Letter

log = logging.getLogger(__name__)


async def inbox(call: Call, reports_only: bool) -> None:
    chosen = 0

    async def visit() -> bool:
        nonlocal chosen
        waiting = await call.read(feedback.letters, unanswered_only=True)
        waiting = [letter for letter in waiting if letter.correctable or not reports_only]
        heads = Item("", [ink(f"   {'Age':<5}{'From':<22}Letter", kit.CYAN)], [])
        items = [_item(call, letter) for letter in waiting]
        title = "Reports" if reports_only else "Feedback"
        menu = Menu(title, items, "Read", "Nothing is waiting for an answer.", heads)
        key = ""
        while key not in ("enter", *BACK):
            key, chosen = await pick(call, menu, chosen)
        if key == "enter":
            await _read(call, waiting[chosen])
        return key == "enter"

    await actions.while_allowed(call, visit)


def _item(call: Call, letter: Letter) -> Item:
    lead = cell(ago(call.host.clock.now(), letter.at), 5, kit.CYAN)
    lead += cell(letter.name, 22, kit.WHITE)
    kind = "Appeal " if letter.appeal else "Report " * letter.correctable
    mark, text = ink(kind, kit.YELLOW), ink(letter.text)
    said = f"{kind}From {letter.name}: {letter.text[:60]}"
    return Item(said, [lead + mark + text], [lead + mark, kit.blank(5) + text])


async def _read(call: Call, letter: Letter) -> None:
    game = call.host.games.get(letter.game)
    about = f"feedback {letter.id} from {letter.name}"

    async def answer() -> bool:
        hint = f"{letter.name} will see this on their next call."
        if text := await ask(call, hint, "Answer", TextField(TEXT_LIMIT)):
            await carry_out(call, f"answered {about}", feedback.answer, letter.id, text)
        return bool(text)

    async def close() -> bool:
        await carry_out(call, f"closed {about}", feedback.answer, letter.id, "")
        return True

    async def settle(amendment: str = "") -> bool:
        await call.read(actions.check, call)
        told = await asyncio.to_thread(
            appeals.settle, call.host.database.store, letter.id, amendment
        )
        deed = f"corrected what {about} reports: {amendment}" if amendment else f"accepted {about}"
        log.info("%s", actions.log_line(call, deed))
        await tell(call, f"Done. {letter.name} is told: {told}")
        return True

    async def correct() -> bool:
        hint = game.amendment_help if game else ""
        amendment = await ask(call, hint, "Correction", TextField(TEXT_LIMIT))
        return bool(amendment and await settle(amendment))

    async def look() -> Choices:
        when = call.host.settings.local_time(letter.at)
        source = f"{letter.name}, {when.day} {when:%b %H:%M}"
        return Choices(
            [
                fact("From", source + (f", about {game.title}" if game else "")),
                paragraph(""),
                paragraph(letter.text, kit.WHITE),
            ],
            [
                Action("A", "Answer", answer, "They see it on their next call."),
                *[Action("Y", "Accept the appeal", settle, "The game puts it right.")]
                * letter.appeal,
                *[Action("C", "Correct it", correct, "Change what they reported, for everyone.")]
                * letter.correctable,
                Action("X", "Close", close, "Take it off the list, with no answer."),
            ],
        )

    await actions.offer_actions(call, "Letter", look)
