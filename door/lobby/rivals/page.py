"""A caller's challenges: those that wait for them, those they left, and those they took."""

from collections.abc import Awaitable, Callable
from functools import partial

from msgspec import Struct

from door import kit, ui
from door.calls.call import Call
from door.kit import Game, counted, ink
from door.lobby.long_lists import Part, run_in_parts
from door.lobby.rivals import taking
from door.lobby.rivals.leaving import leave_one
from door.store.db.transaction import Transaction
from door.store.rivals import challenges, leaving, rivalries, takes
from door.store.rivals.challenges import Challenge
from door.store.rivals.leaving import Candidate
from door.store.rivals.rivalries import Rival, Score
from door.store.rivals.takes import Take

_PAST = 20
_BAR_CELLS = 20
_ROWS_AT_ONCE = 15
_MARKS = {
    1: ("Won", kit.LIGHT_GREEN),
    0: ("Drew", kit.GREY),
    -1: ("Lost", kit.LIGHT_RED),
    None: ("Playing", kit.CYAN),
}

_COLUMNS = (
    ui.Column(cells=8),
    ui.Column(cells=14, if_tight="fold"),
    ui.Column(colour=kit.WHITE, grows=True),
    ui.Column(right=True, wraps=True, if_tight="fold"),
)
_TAKER_COLUMNS = (
    ui.Column(cells=7),
    ui.Column(colour=kit.WHITE, grows=True),
    ui.Column(right=True, wraps=True, if_tight="fold"),
)
_SCORE_COLUMNS = (
    ui.Column("Against", kit.WHITE, grows=True),
    ui.Column("Won", kit.LIGHT_GREEN, right=True),
    ui.Column("Lost", kit.LIGHT_RED, right=True),
    ui.Column("Drawn", right=True),
    ui.Column(cells=_BAR_CELLS + 3, right=True, if_tight="drop"),
)

_Run = Callable[[], Awaitable[object]]


class _Seen(Struct, frozen=True):
    waiting: list[Challenge]
    past: list[tuple[Challenge, Take | Score]]  # their try at it, or how their own has done
    may_leave: int
    latest: Candidate | None


def _read(tx: Transaction, player: int, games: list[Game]) -> _Seen:
    past = {*challenges.left_by(tx, player, games), *challenges.taken_by(tx, player, games)}
    return _Seen(
        challenges.load(tx, challenges.open_to(tx, player, games), player),
        [
            (each, takes.of_player(tx, each, player) or takes.counts(tx, each.id))
            for each in challenges.load(tx, sorted(past, reverse=True)[:_PAST], player)
        ],
        leaving.left_today(tx, player),
        next(iter(leaving.candidates(tx, player, games)), None),
    )


async def challenges_page(call: Call, game: Game | None = None) -> None:
    """List the challenges of one game, or of all."""
    games = [game] if game else call.host.open_games()

    async def look() -> ui.Screen:
        call.do("Looking at challenges")
        seen = await call.read(_read, call.player.id, games)
        entries = [
            *(_open(call, each) for each in seen.waiting),
            *(_past(call, *each) for each in seen.past),
        ]
        leave = ui.Action("l", "Leave a challenge", partial(leave_one, call, games))
        scores = ui.Action("s", "Running scores", partial(_running_scores, call, game))
        blocks = [
            ui.Table(_COLUMNS, entries, "Open", "No challenge is open."),
            ui.Gap(),
            ui.Key(leave),
            ui.Text(_leaving_note(seen), kit.CYAN, indent=4),
            ui.Key(scores),
            ui.ByWidth([ui.Text("How you stand against each rival.", kit.CYAN, said="", indent=4)]),
        ]
        return ui.Screen("Challenges", blocks, banner="Rivals", game=game, prompt="Rivals")

    await ui.attempt(call, partial(taking.invite_the_house, call, games))
    await ui.run(call, look)


def _entry(
    mark: tuple[str, int], challenge: Challenge, who: str, about: str, note: str, run: _Run
) -> ui.Entry:
    title = challenge.game.title
    return ui.Entry(
        [ink(*mark), ink(title, challenge.game.palette.accent), who, about],
        f"{mark[0]}: {title}, {who}. {kit.capitalised(about)}. {note}".strip(),
        run,
        id=challenge.id,
        note=note,
    )


def _open(call: Call, challenge: Challenge) -> ui.Entry:
    days = "Today only." if challenge.days_left == 1 else f"Open for {challenge.days_left} days."
    mark = ("For you" if challenge.to else "For all", kit.YELLOW)
    note = f'"{challenge.line}"' if challenge.line else days
    take = partial(taking.take, call, challenge)
    return _entry(mark, challenge, challenge.challenger.name, challenge.summary, note, take)


def _past(call: Call, challenge: Challenge, how: Take | Score) -> ui.Entry:
    if isinstance(how, Take):
        name, about = challenge.challenger.name, how.summary or "not finished"
        note, take = f"Theirs: {challenge.summary}.", partial(taking.take, call, challenge)
        return _entry(_MARKS[how.verdict], challenge, name, about, note, take)
    if how.meetings and challenge.to:
        note = "It held." if how.wins else "They beat it." if how.losses else "It was a draw."
    elif how.meetings:
        note = f"It has beaten {how.wins} of {counted(how.meetings, 'taker')}."
    else:
        note = "Nobody has taken it yet." if challenge.days_left else "It closed untaken."
    whom = f"for {challenge.to.name if challenge.to else 'anyone'}"
    listing = partial(_takers, call, challenge)
    return _entry(("Yours", kit.LIGHT_CYAN), challenge, whom, challenge.summary, note, listing)


def _leaving_note(seen: _Seen) -> str:
    if not seen.may_leave:
        return "You have left all of today's."
    if seen.latest is None:
        return "Finish a game, and then leave its deal for someone to beat."
    latest = f"Your latest game is {seen.latest.game.title}: {seen.latest.summary}."
    return f"{latest} {seen.may_leave} left today."


async def _takers(call: Call, challenge: Challenge) -> None:
    async def look(part: Part) -> ui.Screen:
        found = await call.read(takes.of_challenge, challenge, part.to_read, part.skipped)
        entries = [_taker(take) for take in part.shown(found)]
        blocks = [
            ui.Text(f"Your {challenge.game.title} game: {challenge.summary}.", kit.CYAN),
            ui.Gap(),
            ui.Table(_TAKER_COLUMNS, entries, empty="Nobody has taken it."),
        ]
        actions = part.actions(found)
        return ui.Screen("Takers", blocks, actions, banner="Takers", game=challenge.game)

    await run_in_parts(call, _ROWS_AT_ONCE, look)


def _taker(take: Take) -> ui.Entry:
    mark, colour = _MARKS[take.verdict]
    said = f"{take.taker.name}: {mark.lower()}, {take.summary or 'not finished'}."
    return ui.Entry([ink(mark, colour), take.taker.name, take.summary], said)


async def _running_scores(call: Call, game: Game | None) -> None:
    async def look(part: Part) -> ui.Screen:
        found = await call.read(rivalries.of_player, call.player.id, part.to_read, part.skipped)
        entries = [_rivalry(*each) for each in part.shown(found)]
        empty = "You have no rivals yet. Take a challenge, or leave one."
        table = ui.Table(_SCORE_COLUMNS, entries, empty=empty)
        return ui.Screen("Rivals", [table], part.actions(found), banner="Rivals", game=game)

    await run_in_parts(call, _ROWS_AT_ONCE, look)


def _rivalry(rival: Rival, score: Score) -> ui.Entry:
    bar = b""
    if decided := score.wins + score.losses:
        won = round(_BAR_CELLS * score.wins / decided)
        bar = ink("█" * won, kit.GREEN) + ink("░" * (_BAR_CELLS - won), kit.RED)
    figures = [str(figure) for figure in (score.wins, score.losses, score.draws)]
    return ui.Entry([rival.name, *figures, bar], f"{rival.name}. {score.sentence}")
