"""A caller's challenges: those that wait for them, those they left, and those they took."""

from collections.abc import Awaitable, Callable
from functools import partial

from msgspec import Struct

from door import kit
from door.calls.call import Call
from door.kit import Game, ink
from door.lobby.lists import Item, Menu, leaf_through, paragraph, pick
from door.lobby.prompts import BACK, cell, counted
from door.lobby.rivals import taking
from door.lobby.rivals.leaving import leave_one
from door.lobby.trouble import despite_trouble
from door.store.db.transaction import Transaction
from door.store.rivals import challenges, leaving, rivalries, takes
from door.store.rivals.challenges import Challenge
from door.store.rivals.leaving import Candidate
from door.store.rivals.rivalries import Rival, Score
from door.store.rivals.takes import Take

_PAST, _PAST_READ_OUT = 20, 4
_MOST_ROWS = 100
_MARKS = {
    1: ("Won", kit.LIGHT_GREEN),
    0: ("Drew", kit.GREY),
    -1: ("Lost", kit.LIGHT_RED),
    None: ("Playing", kit.CYAN),
}

_Entry = tuple[Item, Callable[[], Awaitable[object]]]


class _Seen(Struct, frozen=True):
    waiting: list[Challenge]
    past: list[tuple[Challenge, Take | Score]]  # their try at it, or how their own has done
    may_leave: int
    latest: Candidate | None


def _look(tx: Transaction, player: int, games: list[Game], most_past: int) -> _Seen:
    def load(ids: list[int]) -> list[Challenge]:
        return [*filter(None, (challenges.get(tx, each, player) for each in ids))]

    past = {*challenges.left_by(tx, player, games), *challenges.taken_by(tx, player, games)}
    return _Seen(
        load(challenges.open_to(tx, player, games)),
        [
            (each, takes.of_player(tx, each, player) or takes.counts(tx, each.id))
            for each in load(sorted(past, reverse=True)[:most_past])
        ],
        leaving.left_today(tx, player),
        next(iter(leaving.candidates(tx, player, games)), None),
    )


async def challenges_page(call: Call, game: Game | None = None, just_played: bool = False) -> None:
    """Those of one game, or of all."""
    games = [game] if game else call.host.open_games()
    invited = just_played

    async def visit() -> bool:
        nonlocal invited, just_played
        call.do("Looking at challenges")
        if just_played:
            just_played = False
            await leave_one(call, games)
            return False
        if not invited:
            invited = True  # only once, in case its bot fails
            await taking.invite_the_house(call, games)
        most_past = _PAST_READ_OUT if call.console.narrator else _PAST
        seen = await call.read(_look, call.player.id, games, most_past)
        entries: list[_Entry] = [(_open(c), partial(taking.take, call, c)) for c in seen.waiting]
        keys = {"l": len(entries), "s": len(entries) + 1}
        entries.append((_leave(seen), partial(leave_one, call, games)))
        entries.append((_SCORES, partial(_running_scores, call, game)))
        entries += [_past(call, *each) for each in seen.past]
        offered = "[L] Leave one  [S] Scores" * (call.console.display != "narrow")
        menu = Menu("Rivals", [i for i, _ in entries], "Open", keys=offered, place="Challenges")
        key, chosen = "", 0
        while key not in ("enter", *keys, *BACK):
            key, chosen = await pick(call, menu, chosen, game)
        if key not in BACK:
            await entries[keys.get(key, chosen)][1]()
        return key not in BACK

    await despite_trouble(call, visit, game)


def _item(mark: tuple[str, int], challenge: Challenge, who: str, about: str, note: str) -> Item:
    title, accent = challenge.game.title, challenge.game.palette.accent
    wide = cell(mark[0], 9, mark[1]) + cell(title, 15, accent) + ink(who, kit.WHITE)
    return Item(
        f"{mark[0]}: {title}, {who}. {about[:1].upper()}{about[1:]}. {note}".strip(),
        [kit.spread(wide, ink(f" {about}"), 74), kit.blank(9) + ink(note, kit.CYAN)],
        [cell(mark[0], 8, mark[1]) + ink(who, kit.WHITE), ink(f" {title}: ", accent) + ink(about)],
    )


def _open(challenge: Challenge) -> Item:
    days = "Today only." if challenge.days_left == 1 else f"Open for {challenge.days_left} days."
    mark = ("For you" if challenge.to else "For all", kit.YELLOW)
    note = f'"{challenge.line}"' if challenge.line else days
    return _item(mark, challenge, challenge.challenger.name, challenge.summary, note)


def _past(call: Call, challenge: Challenge, how: Take | Score) -> _Entry:
    if isinstance(how, Take):
        name, about = challenge.challenger.name, how.summary or "not finished"
        item = _item(_MARKS[how.verdict], challenge, name, about, f"Theirs: {challenge.summary}.")
        return item, partial(taking.take, call, challenge)
    takers = how.wins + how.losses + how.draws
    if takers and challenge.to:
        note = "It held." if how.wins else "They beat it." if how.losses else "It was a draw."
    elif takers:
        note = f"It has beaten {how.wins} of {counted(takers, 'taker')}."
    else:
        note = "Nobody has taken it yet." if challenge.days_left else "It closed untaken."
    whom = f"for {challenge.to.name if challenge.to else 'anyone'}"
    item = _item(("Yours", kit.LIGHT_CYAN), challenge, whom, challenge.summary, note)
    return item, partial(_takers, call, challenge)


def _action(label: str, note: str, short: str) -> Item:
    name = kit.marked(label, kit.WHITE)
    said = f"{label[4:]}. {note}"
    return Item(said, [name, kit.blank(4) + ink(note, kit.CYAN)], [name, ink(f" {short}")])


def _leave(seen: _Seen) -> Item:
    left = f"{seen.may_leave} left today."
    if not seen.may_leave:
        return _action("[L] Leave a challenge", "You have left all of today's.", left)
    note = "Finish a game, and then leave its deal for someone to beat."
    if seen.latest:
        note = f"Your latest game is {seen.latest.game.title}: {seen.latest.summary}."
    return _action("[L] Leave a challenge", f"{note} {left}" if seen.latest else note, left)


_SCORES = _action("[S] Running scores", "How you stand against each rival.", "You against each.")


async def _takers(call: Call, challenge: Challenge) -> None:
    items = [paragraph(f"Your {challenge.game.title} game: {challenge.summary}.", kit.CYAN)]
    items.append(paragraph(""))
    found = await call.read(takes.of_challenge, challenge, _MOST_ROWS)
    for take in found:
        mark, colour = _MARKS[take.verdict]
        name, about = cell(mark, 8, colour) + ink(take.taker.name, kit.WHITE), ink(take.summary)
        items.append(
            Item(
                f"{take.taker.name}: {mark.lower()}, {take.summary or 'not finished'}.",
                [kit.blank(3) + kit.spread(name, about, kit.WIDTH - 6)],
                [ink(" ") + name, kit.blank(9) + about],
            )
        )
    items += [paragraph("Nobody has taken it.")] * (not found)
    await leaf_through(call, "Takers", items, challenge.game)


async def _running_scores(call: Call, game: Game | None) -> None:
    found = await call.read(rivalries.of_player, call.player.id, _MOST_ROWS)
    heads = f"{'Against':<34}{'Won':>4}{'Lost':>5}{'Drawn':>6}"
    narrow_heads = f" {'Against':<23}{'Won':>4}{'Lost':>5}{'Drew':>5}"
    items = [Item("", [kit.blank(3) + ink(heads, kit.CYAN)], [ink(narrow_heads, kit.CYAN)])]
    items += [_rivalry(*each) for each in found]
    empty = [paragraph("You have no rivals yet. Take a challenge, or leave one.")]
    await leaf_through(call, "Rivals", items if found else empty, game)


def _rivalry(rival: Rival, score: Score) -> Item:
    wins, losses = (
        ink(f"{score.wins:>4}", kit.LIGHT_GREEN),
        ink(f"{score.losses:>5}", kit.LIGHT_RED),
    )
    share = round(20 * score.wins / max(1, score.wins + score.losses))
    rope = ink("█" * share, kit.GREEN) + ink("░" * (20 - share), kit.RED)
    wide = cell(rival.name, 34, kit.WHITE) + wins + losses + ink(f"{score.draws:>6}    ")
    return Item(
        f"{rival.name}. {score.sentence}",
        [kit.blank(3) + wide + (rope if score.wins or score.losses else b"")],
        [ink(" ") + cell(rival.name, 23, kit.WHITE) + wins + losses + ink(f"{score.draws:>5}")],
    )
