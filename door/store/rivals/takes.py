"""A player's one try at a challenge, and its verdict."""

from typing import Any

from msgspec import Struct
from sqlalchemy import func, select

from door.base.errors import Refused
from door.base.reasons import Reason
from door.kit import Game, Result
from door.store.db import schema
from door.store.db.schema import plays, takes
from door.store.db.transaction import Transaction
from door.store.descent.tries import result_of
from door.store.nodes import signals
from door.store.players import news
from door.store.rivals import challenges, rivalries
from door.store.rivals.challenges import Challenge, summary_of
from door.store.rivals.rivalries import Rival

SLOT_DAY = -2  # of a taker's play, which no allotment counts

_FOR_THE_TAKER = {1: "You won", 0: "You drew", -1: "You lost"}
_FOR_THE_CHALLENGER = {1: "beat", 0: "drew with", -1: "lost to"}


class Take(Struct, frozen=True):
    taker: Rival
    verdict: int | None  # 1 if the taker won, -1 if they lost, and None until it is over
    summary: str


def check_may_take(tx: Transaction, player: int, game: Game, challenge: int) -> None:
    if not tx.settings.challenges.enabled:
        raise Refused(Reason.CHALLENGES_OFF)
    if tx.get(takes, challenge_id=challenge, player_id=player):
        raise Refused(Reason.CHALLENGE_TRIED)
    row = tx.get(schema.challenges, id=challenge, game=game.name, rules_version=game.rules_version)
    if row is None or row.end_day <= tx.today:
        raise Refused(Reason.CHALLENGE_CLOSED)
    if row.player_id == player or row.to_id not in (None, player):
        raise Refused(Reason.CHALLENGE_FOR_ANOTHER)


def next_slot_number(tx: Transaction, player: int, game: Game) -> int:
    highest = select(func.max(plays.c.slot_number))
    theirs = highest.filter_by(player_id=player, game=game.name, slot_day=SLOT_DAY)
    return (tx.value(theirs) or 0) + 1


def begin(tx: Transaction, player: int, challenge: int, play: int) -> None:
    tx.insert(takes, challenge_id=challenge, player_id=player, play_id=play)
    tx.delete(schema.notices, player_id=player, topic=f"{news.CHALLENGED} {challenge}")


def settle(tx: Transaction, play: Any, result: Result) -> None:
    """Give the verdict, in the write that ends the taker's play. A too-fast play loses."""
    take = tx.get(takes, play_id=play.id)
    challenge = take and challenges.get(tx, take.challenge_id, take.player_id)
    if not challenge:
        return
    offer, verdict = challenge.game.challenge, -1 if play.too_fast else 0
    if offer and not play.too_fast:
        verdict = rivalries.verdict_of(offer.merit(result), offer.merit(challenge.result))
    tx.update(takes, {"play_id": play.id}, verdict=verdict)
    rivalries.enter(tx, take.player_id, challenge.challenger, verdict)
    _tell_both(tx, challenge, _take(tx, challenge.game, tx.get(takes, play_id=play.id)))
    if verdict > 0:
        title, topic = challenge.game.title, f"win {challenge.game.name}"
        news.post(tx, take.player_id, f"won a challenge at {title}", play.id, topic)


def of_player(tx: Transaction, challenge: Challenge, player: int) -> Take | None:
    row = tx.get(takes, challenge_id=challenge.id, player_id=player)
    return _take(tx, challenge.game, row) if row else None


def of_challenge(tx: Transaction, challenge: Challenge, most: int, skipped: int) -> list[Take]:
    query = select(takes).filter_by(challenge_id=challenge.id).order_by(takes.c.play_id.desc())
    return [_take(tx, challenge.game, row) for row in tx.all(query.limit(most).offset(skipped))]


def counts(tx: Transaction, challenge: int) -> rivalries.Score:
    """A challenge's wins, losses and draws, from the challenger's side."""
    query = select(takes.c.verdict, func.count()).filter_by(challenge_id=challenge)
    found = dict(tx.all(query.group_by(takes.c.verdict)))
    return rivalries.Score(*(found.get(verdict, 0) for verdict in (-1, 1, 0)))


def hear_verdict(tx: Transaction, player: int, challenge_id: int) -> tuple[Challenge, Take] | None:
    """Give a taker their verdict, or None if there is none yet, and clear their notice of it."""
    challenge = challenges.get(tx, challenge_id, player)
    take = challenge and of_player(tx, challenge, player)
    if not (challenge and take) or take.verdict is None:
        return None
    tx.delete(schema.notices, player_id=player, topic=f"challenge {challenge_id}")
    return challenge, take


def _take(tx: Transaction, game: Game, row: Any) -> Take:
    summary = "" if row.verdict is None else summary_of(game, result_of(tx, row.play_id))
    return Take(rivalries.rival(tx, row.player_id), row.verdict, summary)


def _tell_both(tx: Transaction, challenge: Challenge, take: Take) -> None:
    """Leave a notice for each player. The taker's is cleared once they see the verdict."""
    taker, other, title = take.taker.player, challenge.challenger, challenge.game.title
    assert taker and take.verdict is not None
    score, topic = rivalries.score(tx, taker, other), f"challenge {challenge.id}"
    text = f"challenged you at {title}. {_FOR_THE_TAKER[take.verdict]}. {score.sentence}"
    if other.house:  # a player's name is put in when the notice is read
        text = f"{other.name} {text}"
    news.notify(tx, taker, topic, text, about=other.player)
    if other.player:
        text = f"{_FOR_THE_CHALLENGER[take.verdict]} your {title} challenge: {take.summary}."
        text += f" {score.reversed.sentence}"
        so_far = counts(tx, challenge.id)
        if so_far.meetings > 1:
            text += f" It has beaten {so_far.wins} of {so_far.meetings} takers."
        news.notify(tx, other.player, topic, text, about=taker)
        signals.send_to_player(tx, other.player, signals.RIVAL_NEWS, f"{take.taker.name} {text}")
