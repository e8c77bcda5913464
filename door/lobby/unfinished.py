"""Asks a caller what is to become of a game that they left unfinished."""

from door.base.clock import MINUTE
from door.calls.call import Call
from door.calls.screens import fitted
from door.kit import WIDTH, Game, Narration, Page
from door.lobby.prompts import offer, tell
from door.store.journals import waiting
from door.store.journals.waiting import Unfinished

RESUME, ABANDON, LATER = "r", "a", "l"
_KEYS = "[R] Resume  [A] Abandon  [L] Later"


async def unfinished_games(
    call: Call, game: Game | None = None, redialled: bool = False
) -> list[tuple[Unfinished, bool]]:
    """The latest first, each with whether to resume it unasked. Any other that waits is ended."""
    if not call.host.settings.board.resume_minutes:
        return []
    found: list[tuple[Unfinished, bool]] = []
    on_offer = {each.name for each in call.host.open_games()}
    for left in await call.read(waiting.of_player, call.node, game.name if game else None):
        unasked = redialled and not found and left.holder in (None, call.visit.replaces)
        if left.left > 0 and (left.offered or unasked):
            found += [(left, unasked)] * (left.game in on_offer)
        elif left.holder is None:
            call.host.database.post(waiting.forget, left.journal)
    return found


async def ask_about(call: Call, game: Game, left: Unfinished) -> str:
    """Gives the answer. One that is abandoned has been ended, and its player told how."""
    call.do(f"Coming back to {game.title}")
    if not call.console.narrator:
        call.show(fitted(lambda cells: _backdrop(game, cells), Narration), game)
    keys = (RESUME, ABANDON, LATER, "enter", "esc")
    key = await offer(call, _question(game, left), _KEYS, keys, game)
    if key == ABANDON:
        from door.calls.resuming import abandon

        if line := await abandon(call, game, left):
            await tell(call, line, game)
    return {"enter": RESUME, "esc": LATER}.get(key, key)


def _backdrop(game: Game, cells: int) -> Page:
    """Not the game itself, which would give time to study one that is paused."""
    art = game.art if cells == WIDTH else game.narrow_art
    return Page(art() if art else (), title="Unfinished game")


def _question(game: Game, left: Unfinished) -> str:
    if left.holder is not None:
        state = "is open on another line, which ends if you resume or abandon it here."
    else:
        minutes = -(-left.left // MINUTE)
        state = f"was cut off. It waits {minutes} more minute{'s' * (minutes != 1)} for you."
    if left.at_table:
        cost = "you keep your seat, but not a turn that you were taking"
    elif left.giving_back:
        cost = "it is given back, unless it was your one try"
    else:
        cost = "it ends as it stood"
    return f"Your game of {game.title} {state} Resuming is free. If you abandon it, {cost}."
