"""What a caller can leave after a game: a challenge, or a line for whoever held a record."""

import logging
from collections.abc import Awaitable, Callable

from door import kit, ui
from door.base.errors import Refused
from door.base.names import NAME_LIMIT
from door.calls.call import Call
from door.catalog.guard import HookFailed
from door.kit import Game, TextField, ink
from door.lobby.wording import ago
from door.replays import runs
from door.store.db.transaction import Transaction
from door.store.journals import journals
from door.store.journals.entries import CannotRebuild
from door.store.rivals import leaving
from door.store.rivals.challenges import Run
from door.store.rivals.leaving import Candidate
from door.store.rivals.rivalries import Rival, Score
from door.store.talk import saying
from door.store.talk.hearing import CHALLENGE

log = logging.getLogger(__name__)

_ANYONE = Rival(None, "", "anyone")
_LISTED = 40
_GAME_COLUMNS = (
    ui.Column(cells=16),
    ui.Column(colour=kit.WHITE, cells=27, wraps=True, if_tight="fold"),
    ui.Column(cells=4, if_tight="drop"),
    ui.Column(if_tight="fold"),
)
_OPPONENT_COLUMNS = (ui.Column(colour=kit.WHITE, cells=30), ui.Column(if_tight="fold"))


async def leave_one(call: Call, games: list[Game]) -> None:
    player = call.player.id
    found = await call.read(leaving.candidates, player, games)
    if (candidate := await _which(call, found)) is None:
        return
    game = candidate.game
    await call.read(leaving.check_may_leave, player, candidate.play)
    run = await _run_of(call, candidate)
    if (whom := await _for_whom(call, candidate)) is None:
        return
    question = f"Leave your {game.title} game ({candidate.summary}) for {whom.name} to beat?"

    async def ask_for_line() -> ui.Leave:
        field = TextField(saying.LINE_LIMIT)
        return ui.Leave(await ui.ask(call, "It goes with your challenge.", "Line", field, game))

    choices = [ui.Action("y", "Yes", ui.answer("")), ui.Action("n", "No", ui.answer(None))]
    if not await call.read(saying.why_not_now, player, CHALLENGE):
        choices.insert(1, ui.Action("l", "With a line", ask_for_line))
    if (line := await ui.offer(call, question, choices, game)) is not None:
        await call.write(leaving.leave, player, candidate.play, run, whom.player, line)
        await ui.tell(
            call, f"Your challenge is left for {whom.name}. You will hear who wins.", game
        )


async def _which(call: Call, found: list[Candidate]) -> Candidate | None:
    if not found:
        raise Refused(
            "Finish a game first, and then you can leave its deal for someone to beat."
            " A daily or a room will not do, as everyone has that deal."
        )
    if len(found) == 1:
        return found[0]
    table = ui.Table(_GAME_COLUMNS, [_game(call, each) for each in found], "Leave")
    screen = ui.Screen(
        "Leave", [ui.Text("Which of today's games?", kit.CYAN), table], banner="Leave"
    )
    chosen: Candidate | None = await ui.run(call, screen)
    return chosen


def _game(call: Call, each: Candidate) -> ui.Entry:
    title, note = each.game.title, "Someone has seen it" if each.seen else ""
    return ui.Entry(
        [
            ink(title, each.game.palette.accent),
            each.summary,
            ago(call.host.clock.now(), each.at),
            note,
        ],
        f"{title}: {each.summary}. {note}".strip(),
        ui.answer(each),
    )


async def _run_of(call: Call, candidate: Candidate) -> Run:
    game = candidate.game
    content = await call.host.content(game)
    kept = await call.read(journals.of_play, candidate.play)
    try:
        if len(kept) != 1:
            raise CannotRebuild("it has no journal")
        return await runs.from_journal(game, content, call.host.content_digest(game), kept[0])
    except (CannotRebuild, HookFailed) as cause:
        log.warning("play %d could not be left as a challenge: %s", candidate.play, cause)
        why = cause if isinstance(cause, CannotRebuild) else "the game went wrong"
        raise Refused(f"That game cannot be left as a challenge: {why}.") from None


async def _for_whom(call: Call, candidate: Candidate) -> Rival | None:
    game, wanted = candidate.game, ""

    async def find() -> None:
        nonlocal wanted
        hint = "Any part of a name or a board's tag."
        wanted = await ui.ask(call, hint, "Find", TextField(NAME_LIMIT), game) or ""

    async def look() -> ui.Screen:
        found = await call.read(leaving.opponents, call.player.id, wanted, _LISTED)
        entries = [_opponent(*each) for each in found]
        if not wanted:
            cells = [ink("Anyone", kit.YELLOW), ink("Each caller gets one try.")]
            entries.insert(0, ui.Entry(cells, "Anyone.", ui.answer(_ANYONE), name="Anyone"))
        blocks = [
            ui.Text(f"{game.title}, {candidate.summary}. For whom?", kit.CYAN),
            ui.Table(_OPPONENT_COLUMNS, entries, "Choose", "No other player has such a name."),
        ]
        actions = [ui.Action("f", "Find", find)]
        return ui.Screen("For whom", blocks, actions, banner="For whom", game=game)

    chosen: Rival | None = await ui.run(call, look)
    return chosen


def _opponent(rival: Rival, score: Score) -> ui.Entry:
    standing = "" if score == Score() else score.sentence
    said = f"{rival.name}. {standing}".strip()
    return ui.Entry([rival.name, standing], said, ui.answer(rival), id=rival)


async def after_play(
    call: Call, game: Game, since: int, page: Callable[[], Awaitable[ui.Screen]]
) -> bool:
    """Offer a line for each record taken after `since`, in a dialog over the game's `page`.

    Returns True if a game that ended in that time could be left as a challenge.
    """
    player = call.player.id
    for record in await call.read(saying.records_taken, player, game.name, since):
        ui.backdrop(call, await page())
        question = f"You have taken a record from {record.name}. Leave them a line with the news?"
        if await ui.confirm(call, question, game):
            field = TextField(saying.LINE_LIMIT)
            if line := await ui.ask(call, f"Only {record.name} sees it.", "Line", field, game):
                await call.write(saying.with_record, player, record, line)
    return bool(game.challenge) and await call.read(_could_leave, player, game, since)


def _could_leave(tx: Transaction, player: int, game: Game, since: int) -> bool:
    fresh = (each for each in leaving.candidates(tx, player, [game]) if each.at >= since)
    return any(not each.seen for each in fresh) and leaving.left_today(tx, player) > 0
