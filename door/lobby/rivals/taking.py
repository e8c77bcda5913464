"""One challenge, from the challenger's dare to the verdict."""

import logging
import secrets
from functools import partial

from door import kit, ui
from door.base.errors import Refused
from door.calls.call import Call
from door.catalog.guard import HookFailed
from door.kit import Game
from door.kit.checks import GameMistake
from door.lobby.playing import play_once
from door.lobby.rivals import versus
from door.replays import runs
from door.store.plays.game_requests import Choice
from door.store.rivals import challenges, leaving, rivalries, takes
from door.store.rivals.challenges import Challenge, Run
from door.store.rivals.leaving import HouseOffer

log = logging.getLogger(__name__)

_BOT_GAMES = 3
_WORTH_RACING = 40  # of 100. A bot that falls sooner plays another deal.


async def take(call: Call, challenge: Challenge) -> None:
    """Offer a challenge and play it. If the caller has taken it already, show how it went."""
    game = challenge.game
    tried = await call.read(takes.of_player, challenge, call.player.id)
    if tried is None:
        await call.host.content(game)
        if challenge.run.content != call.host.content_digest(game):
            await call.write(challenges.withdraw, id=challenge.id)
            raise Refused(f"That challenge has closed, as the sysop has changed {game.title}.")
        score = await call.read(rivalries.score, call.player.id, challenge.challenger)
        briefing = versus.briefing(call.player.name, challenge, score)
        if not await ui.run(call, briefing):
            return
    if tried is None or tried.verdict is None:  # an open try is offered for resuming as it starts
        await play_once(call, game, Choice.of_challenge(challenge))
    await _show_verdict(call, challenge.id)


async def give_verdicts(call: Call, resumed: list[tuple[Game, Choice]]) -> None:
    for _, choice in resumed:
        if choice.challenge:
            await ui.attempt(call, partial(_show_verdict, call, choice.challenge))


async def _show_verdict(call: Call, challenge_id: int) -> None:
    """Show who won. The verdict is fetched by a write, which waits for the game's own writes."""
    if found := await call.write(takes.hear_verdict, call.player.id, challenge_id):
        challenge, tried = found
        score = await call.read(rivalries.score, call.player.id, challenge.challenger)
        await ui.run(call, versus.verdict(challenge, tried, score))


async def invite_the_house(call: Call, games: list[Game]) -> None:
    """If a house rival owes this caller a challenge, it plays one now."""
    if (offer := await call.read(leaving.house_offer, call.player.id, games)) is None:
        return
    ui.backdrop(
        call,
        ui.Screen("One moment", [ui.Text("Dealing...", centred=True)], banner="Rivals", back=""),
    )
    try:
        run = await _house_run(call, offer)
    except (GameMistake, HookFailed) as mistake:
        log.error("%s made a mistake for a house rival: %s", offer.game.name, mistake)
        raise Refused("The house rival could not play. The log tells the sysop why.") from None
    await call.write(leaving.leave_for_house, call.player.id, offer, run)


async def _house_run(call: Call, offer: HouseOffer) -> Run:
    game, host = offer.game, call.host
    content = await host.content(game)
    for _ in range(_BOT_GAMES):
        start = kit.Start(
            seed=secrets.randbits(128),
            options=host.settings.options(game),
            name=offer.rival.name,
            content=content,
            games_left=1,
            mode="challenge",
        )
        run = await runs.by_bot(game, start, host.content_digest(game), offer.rival.skill)
        if run.pace and run.pace[-1][1] >= _WORTH_RACING:
            break
    return run
