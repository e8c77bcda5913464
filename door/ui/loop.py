"""The loop that runs every screen, and the dialogs that any screen may need."""

from collections.abc import Awaitable, Callable, Sequence
from inspect import isawaitable
from typing import Any

from door import kit
from door.base.errors import Refused, Unavailable
from door.calls.call import Call
from door.kit import Game, TextField
from door.ui.actions import CONTINUE, Action, Leave, answer
from door.ui.blocks import Field, Gap, Text
from door.ui.place import STAY
from door.ui.screen import Screen
from door.ui.showing import Showing

DATABASE_AWAY = "The board's records cannot be reached just now."

Look = Callable[[], Awaitable[Screen | None]]


async def run(call: Call, look: Look | Screen) -> Any:
    """Run a screen until it is left, and give the answer of the action that left it, or None.

    `look` reads what the screen needs and builds it, or gives None if it has gone. It is asked
    again after each action. The caller is told of a refusal, and may try again after an outage.
    """
    showing: Showing | None = None
    try:
        while True:
            is_looking = True
            try:
                if (screen := look if isinstance(look, Screen) else await look()) is None:
                    return None
                is_looking = False
                if showing:
                    showing.place.update(screen)
                else:
                    showing = Showing(call, screen)
                if left := await _act(call, showing):
                    return left.answer
            except Refused as refusal:
                await tell(call, str(refusal), showing.screen.game if showing else None)
                if is_looking:
                    return None
            except Unavailable:
                if not await _tries_again(call, showing.screen.game if showing else None):
                    return None
    finally:
        if showing:
            showing.close()


async def _act(call: Call, showing: Showing) -> Leave | None:
    """Do the next thing that the caller chooses, beyond moving about the screen."""
    result: object = STAY
    while result is STAY:
        if (action := await showing.next_action()) is None:
            return None
        is_unsure = showing.screen.is_last and showing.last_key == "esc"  # half an arrow key?
        if is_unsure and not await confirm(call, "Leave now?", showing.screen.game):
            return None
        result = action.run()
        if isawaitable(result):
            result = await result
    return result if isinstance(result, Leave) else None


async def attempt(call: Call, work: Callable[[], Awaitable[object]]) -> None:
    """Do something that belongs to no screen, and treat a refusal or an outage as `run` would."""
    while True:
        try:
            await work()
        except Refused as refusal:
            await tell(call, str(refusal))
        except Unavailable:
            if await _tries_again(call, None):
                continue
        return


async def _tries_again(call: Call, game: Game | None) -> bool:
    return await confirm(call, f"{DATABASE_AWAY} Try again?", game)


def backdrop(call: Call, screen: Screen) -> None:
    """Draw a screen without waiting for a key: for a dialog to stand over, or during a wait."""
    if call.console.display != "plain":
        Showing(call, screen).show()


async def offer(call: Call, text: str, actions: Sequence[Action], game: Game | None = None) -> Any:
    """Show some words and choices in a box. As with `run`, Q and Esc give None."""
    blocks = [Text(text, kit.WHITE)]
    return await run(call, Screen("Choice", blocks, actions, game=game, back="", dialog=True))


async def tell(call: Call, text: str, game: Game | None = None) -> None:
    if call.console.display == "plain":  # it stays there to be read, so nothing need wait
        call.console.say(text)
    else:
        await offer(call, text, [CONTINUE], game)


async def confirm(call: Call, question: str, game: Game | None = None) -> bool:
    choices = [Action("y", "Yes", answer(True)), Action("n", "No", answer(False))]
    return bool(await offer(call, question, choices, game))


async def ask(
    call: Call, hint: str, label: str, field: TextField, game: Game | None = None
) -> str | None:
    """Ask for a line of text in a box. None means that the caller thought better of it."""
    screen = Screen(
        label,
        [Text(hint, kit.WHITE), Gap(), Field(label, field)],
        [Action("enter", "Done", answer(True))],
        game=game,
        back="Cancel",
        dialog=True,
        hint="An empty line cancels.",
    )
    return field.text if await run(call, screen) else None
