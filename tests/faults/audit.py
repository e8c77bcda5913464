"""What must be true of the database once every process has gone, however it went."""

import re
from collections import Counter, defaultdict

from door.calls import recovering
from door.calls.host import Host
from door.calls.switchboard import Switchboard
from door.store.db import schema
from door.store.halls import rebuilding
from door.store.journals import ending


async def audit(site, bots=()):
    """Check the database, and give the number of plays in it."""
    await _start_the_next_process(site)
    assert site.rows(schema.nodes) == [], "a node is stuck"
    assert site.rows(schema.processes) == [], "a dead process is still listed"
    plays = sorted(site.rows(schema.plays))
    assert all(play.ended_at for play in plays), "a play is still open"
    slots = Counter((play.player_id, play.game, play.slot_day, play.slot_number) for play in plays)
    assert len(slots) == len(plays), "a slot was spent twice"
    _check_results(site, plays, bots)
    _check_standings(site)
    assert "Traceback" not in site.logs(), site.logs()
    return len(plays)


async def _start_the_next_process(site):
    """It finds the others dead, and scores the games that they held."""
    host = Host(site.open_store())
    switchboard = Switchboard(host, server=False, after_commit=lambda *_: None)
    await switchboard.start()
    while await recovering.score_some(host) or await host.database.read(_has_overdue):
        await host.database.write(ending.end_overdue)
    await switchboard.stop()


def _has_overdue(tx):
    return any(ending.is_overdue(tx, row) for row in tx.all(schema.journals.select()))


def _check_results(site, plays, bots):
    names = {player.id: player.name for player in site.rows(schema.players)}
    # A table enters the score so far after each turn.
    results = [r for r in site.rows(schema.results) if r.document["outcome"] != "still playing"]
    assert sorted(result.play_id for result in results) == [play.id for play in plays]
    documents = {result.play_id: result.document for result in results}
    stored = defaultdict(str)
    for play in plays:
        result = documents[play.id]
        score = result.get("figures", {}).get("score", 0)
        stored[names[play.player_id]] += f"{play.game} {result['outcome'].split()[0]} {score};"
    for bot in bots:
        theirs = stored[bot.name]
        assert re.fullmatch(bot.expected, theirs), f"{bot.name} saw {bot.expected}, not {theirs}"


def _check_standings(site):
    def listed():
        return sorted(site.rows(schema.standings), key=lambda row: row[:5])

    kept = listed()
    for game in site.games.values():
        for player in site.rows(schema.players):
            site.write(rebuilding.rebuild, game, player.id)
    assert kept == listed(), "the standings differ from a rebuild"
