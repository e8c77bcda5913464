"""Whom a player might challenge."""

from door.store.db.transaction import Transaction
from door.store.players import roster
from door.store.rivals import rivalries
from door.store.rivals.rivalries import Rival, Score
from door.store.talk import last_callers


def to_choose_from(
    tx: Transaction, player: int, wanted: str, most: int
) -> list[tuple[Rival, Score]]:
    """Those with `wanted` in their name, or else old rivals and then the latest callers."""
    if wanted:
        found = [each.id for each in roster.search(tx, wanted, most + 1) if not each.banned]
    else:
        found = [each.player for each, _ in rivalries.of_player(tx, player, most) if each.player]
        found = found[: most // 2] + [each.player for each in last_callers.latest(tx, most + 1)]
    others = [rivalries.rival(tx, each) for each in dict.fromkeys(found) if each != player]
    return [(each, rivalries.score(tx, player, each)) for each in others[:most]]
