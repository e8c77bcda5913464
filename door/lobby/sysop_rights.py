"""The checks around all that a sysop does from inside the door, in their menu or in a replay."""

from collections.abc import Awaitable, Callable
from typing import Any

from door import ui
from door.base.errors import Refused
from door.base.names import clean_text
from door.calls.call import Call
from door.kit import Game
from door.store.db.sessions import Answer, Arguments, Work
from door.store.db.transaction import Transaction
from door.store.players import sysops
from door.store.plays import plays


async def is_sysop(call: Call) -> bool:
    wanted = call.host.settings.sysop
    return bool(wanted.level or wanted.players) and await call.read(sysops.is_sysop, call.way_in)


async def run_as_sysop(call: Call, look: Callable[[], Awaitable[ui.Screen]]) -> Any:
    """As `ui.run`, but the screen closes if the caller stops being a sysop."""

    async def look_if_admitted() -> ui.Screen | None:
        return await look() if await is_sysop(call) else None

    return await ui.run(call, look_if_admitted)


async def carry_out(
    call: Call,
    deed: str,
    work: Work[Arguments, Answer],
    *args: Arguments.args,
    **kwargs: Arguments.kwargs,
) -> Answer:
    """Make a change if the caller is still a sysop, and log the `deed`, as in "banned Zed"."""

    def logged(tx: Transaction) -> Answer:
        check(tx, call)
        answer = work(tx, *args, **kwargs)
        tx.log_lines.append(log_line(call, deed))
        return answer

    return await call.write(logged)


def check(tx: Transaction, call: Call) -> None:
    if not sysops.is_sysop(tx, call.way_in):
        raise Refused("The sysop's menu is no longer open to you. Nothing has changed.")


def log_line(call: Call, deed: str) -> str:
    return clean_text(f"sysop menu: {call.player.full_name} (#{call.player.id}) {deed}")


async def strike(call: Call, play: int, name: str, game: Game | None = None) -> bool:
    question = f"Strike this play by {name} from the halls? It cannot be undone."
    if not await ui.confirm(call, question, game):
        return False
    await carry_out(call, f"struck play {play} by {name}", plays.strike, play)
    await ui.tell(call, "The play is struck from the halls.", game)
    return True
