"""Leaving a challenge: a caller's from one of today's plays, or a house rival's."""

from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec import Struct
from sqlalchemy import Integer, String, bindparam, exists, func, select

from door.base.errors import Refused
from door.base.reasons import Reason
from door.descent.house_rivals import HouseRival
from door.kit import Game
from door.store import all_boards
from door.store.board_tags import shown_name
from door.store.db.schema import challenges, journal_plays, players, plays
from door.store.db.transaction import Transaction
from door.store.halls.folding import stored_result
from door.store.nodes import signals
from door.store.players import news, roster
from door.store.plays.allotments import DAILY_NUMBER
from door.store.plays.modes import VARIANT
from door.store.plays.plays import LAST_RESULT, UNFINISHED
from door.store.rivals import rivalries
from door.store.rivals.challenges import Run, on_offer, open_to, summary_of
from door.store.rivals.rivalries import Rival, Score
from door.store.talk import last_callers, saying, voices

_PLAYS_SEARCHED = 30
_PLAYER, _TODAY = bindparam("player", type_=Integer), bindparam("today", type_=Integer)
_GAMES = bindparam("games", type_=String, expanding=True)
_LEFT_TODAY = select(func.count()).select_from(challenges).filter_by(player_id=_PLAYER, day=_TODAY)
_FROM_THE_HOUSE = (
    select(challenges.c.id)
    .filter_by(to_id=_PLAYER, end_day=bindparam("end_day"), player_id=None)
    .limit(1)
)
_LATEST = select(plays.c.id).filter_by(player_id=_PLAYER).order_by(plays.c.id.desc())
_CANDIDATES = (
    select(plays, LAST_RESULT.label("document"))
    .where(plays.c.id.in_(_LATEST.limit(_PLAYS_SEARCHED).correlate(None)))
    .where(plays.c.day == _TODAY, plays.c.game.in_(_GAMES), ~plays.c.struck)
    .where(plays.c.mode.in_(("", VARIANT)), plays.c.slot_number > DAILY_NUMBER)
    .where(~plays.c.too_fast)
    .where(plays.c.ended_at.is_not(None), ~exists().where(challenges.c.play_id == plays.c.id))
    .where(exists().where(journal_plays.c.play_id == plays.c.id))
    .order_by(plays.c.id.desc())
)


class Candidate(Struct, frozen=True):
    """A play of today's that could be left."""

    play: int
    game: Game
    at: int
    summary: str
    seen: bool  # by someone else, which rules it out


class HouseOffer(Struct, frozen=True):
    rival: HouseRival
    game: Game


def left_today(tx: Transaction, player: int) -> int:
    """How many more challenges the player may leave today."""
    theirs: int = tx.value(_LEFT_TODAY, player=player, today=tx.today)
    return max(0, tx.settings.challenges.per_day - theirs)


def candidates(tx: Transaction, player: int, games: Sequence[Game]) -> list[Candidate]:
    """Today's plays that could be left, the latest first. A daily or a room is everyone's deal."""
    offered = {game.name: game for game in on_offer(tx, games)}
    rows = tx.all(_CANDIDATES, player=player, today=tx.today, games=list(offered))
    found = []
    for row in rows:
        game, result = offered[row.game], stored_result(row.document or {})
        if result.outcome != UNFINISHED.outcome:
            found.append(Candidate(row.id, game, row.ended_at, summary_of(game, result), row.seen))
    return found


def check_may_leave(tx: Transaction, player: int, play: int) -> Candidate:
    if not left_today(tx, player):
        raise Refused(Reason.CHALLENGES_ALL_LEFT)
    found = candidates(tx, player, list(tx.games.values()))
    if (candidate := next((each for each in found if each.play == play), None)) is None:
        raise Refused(Reason.TOO_LATE_TO_LEAVE)
    if candidate.seen:
        raise Refused(Reason.DEAL_SEEN)
    return candidate


def opponents(tx: Transaction, player: int, wanted: str, most: int) -> list[tuple[Rival, Score]]:
    """The players with `wanted` in their name, or else old rivals and then the latest callers."""
    if wanted:
        travels = bool(all_boards.current(tx) and tx.get(players, id=player).travels)
        matches = roster.search(tx, wanted, most + 1, afar_too=travels)
        names = {p.id: shown_name(tx, p.name, p.board) for p in matches if not p.banned}
    else:
        met = [rival for rival, _ in rivalries.of_player(tx, player, most)]
        names = dict([(rival.player, rival.name) for rival in met if rival.player][: most // 2])
        names |= {each.player: each.name for each in last_callers.latest(tx, most + 1)}
    others = [each for each in names if each != player][:most]
    scores = rivalries.scores_against(tx, player, others)
    return [(Rival(each, "", names[each]), scores.get(each, Score())) for each in others]


def leave(tx: Transaction, player: int, play: int, run: Run, to: int | None, line: str) -> int:
    game = check_may_leave(tx, player, play).game
    if to is not None:
        _check_may_challenge(tx, player, to, game)
    days = tx.settings.challenges.days_open
    challenge = _insert(tx, game, run, days, player_id=player, house="", to_id=to, play_id=play)
    remark = saying.with_challenge(tx, player, challenge, line) if line else None
    announce(tx, challenge, game, remark)
    return challenge


def announce(tx: Transaction, challenge: int, game: Game, remark: int | None) -> None:
    row = tx.get(challenges, id=challenge)
    player, to = row.player_id, row.to_id
    if to is None:
        news.post(tx, player, f"challenges anyone at {game.title}", row.play_id, topic="challenge")
    elif not voices.has_muted(tx, to, player):
        text = f"challenges you at {game.title}."
        news.notify(tx, to, f"{news.CHALLENGED} {challenge}", text, about=player, remark=remark)
        signals.send_to_player(
            tx, to, signals.RIVAL_NEWS, f"{rivalries.rival(tx, player).name} {text}"
        )


def _check_may_challenge(tx: Transaction, player: int, to: int, game: Game) -> None:
    other = tx.get(players, id=to, banned=False)
    if to == player or other is None or (other.afar and not tx.get(players, id=player).travels):
        raise Refused(Reason.NOT_CHALLENGEABLE)
    if other.afar and not all_boards.are_default_rules(game, tx.settings.options(game)):
        raise Refused(Reason.HOUSE_RULES)


def house_offer(tx: Transaction, player: int, games: Sequence[Game]) -> HouseOffer | None:
    """The challenge that a house rival owes this player: one a day, if they have no other."""
    if (game := _house_game(tx, player, games)) is None or open_to(tx, player, games):
        return None
    return HouseOffer(rivalries.next_house_rival(tx, player), game)


def _house_game(tx: Transaction, player: int, games: Sequence[Game]) -> Game | None:
    playable = [game for game in on_offer(tx, games) if game.challenge and game.challenge.bot]
    if not (playable and tx.settings.challenges.house_rivals):
        return None
    if tx.value(_FROM_THE_HOUSE, player=player, end_day=tx.today + 1):
        return None
    return playable[(tx.today + player) % len(playable)]


def leave_for_house(tx: Transaction, player: int, offer: HouseOffer, run: Run) -> None:
    if house_offer(tx, player, [offer.game]):  # or another of their calls was quicker
        _insert(tx, offer.game, run, 1, house=offer.rival.key, to_id=player)


def waiting_for(tx: Transaction, player: int, games: Sequence[Game]) -> int | None:
    """How many challenges wait for a player, counting one that a house rival owes them.

    None means that these games offer no challenges.
    """
    if not on_offer(tx, games):
        return None
    return len(open_to(tx, player, games)) or int(_house_game(tx, player, games) is not None)


def _insert(tx: Transaction, game: Game, run: Run, days: int, **who: Any) -> int:
    return tx.insert(
        challenges,
        game=game.name,
        rules_version=game.rules_version,
        day=tx.today,
        end_day=tx.today + days,
        at=tx.now,
        run=msgspec.to_builtins(run),
        **who,
    )
