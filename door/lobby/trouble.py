"""Keeps a screen going when something that the caller asked for cannot be done."""

from collections.abc import Awaitable, Callable

from door.base.errors import Refused, Unavailable
from door.calls.call import Call
from door.kit import Game
from door.lobby.prompts import DATABASE_AWAY, confirm, tell


async def despite_trouble(
    call: Call, visit: Callable[[], Awaitable[bool]], game: Game | None = None
) -> None:
    """Repeat `visit` while it gives True, telling the caller of any refusal or outage."""
    while True:
        try:
            if not await visit():
                return
        except Refused as refusal:
            await tell(call, str(refusal), game)
        except Unavailable:
            if not await confirm(call, f"{DATABASE_AWAY} Try again?", game):
                return
