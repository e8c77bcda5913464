"""Plays journals again, with this board's own copy of each game and its shipped content."""

from functools import cache
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from door import RELEASE, kit
from door.calls.host import digest_of
from door.catalog import Games
from door.catalog.guard import HookFailed
from door.interbbs import journals
from door.interbbs.core import items
from door.interbbs.core.items import Played, SetAside, Standing
from door.interbbs.store.places import Scored
from door.replays.rebuilding import Rebuilding
from door.replays.runs import Pacer
from door.store.all_boards import Spell
from door.store.descent.rooms import Dealing, RoomKey
from door.store.halls import folding
from door.store.journals import pace
from door.store.journals.entries import CannotRebuild
from door.store.journals.journals import Journal
from door.store.plays.plays import UNFINISHED
from door.store.rivals.challenges import Run

_LARGEST_FIGURE = 2**53


class Case(Struct, frozen=True):
    """An item to check, with what this board knows of its deal."""

    item: items.WithPlay
    spell: Spell
    challenge: Run | None = None  # for a `Take`, the challenge that was tried


class Verdict(Struct, frozen=True):
    """What the referee found on playing a `Case` again."""

    scored: Scored
    is_variant: bool
    run: Run | None = None  # a challenge's ghost


class OwnPlay(Struct, frozen=True):
    """One of this board's plays, as it is stored."""

    journal: Journal
    day: int
    at: int


class Ready(Struct, frozen=True):
    """One of this board's plays, fit to send."""

    played: Played
    scored: Scored
    deal: bytes  # a digest of its setup


class _Replayed(Struct, frozen=True):
    scored: Scored
    plays: int  # how many plays the journal began; `scored` is the last of them
    events: list[kit.Event]  # up to the one that gave that result
    is_unfinished: bool  # the game would have gone on
    run: Run | None  # its ghost, if that was asked for


class Referee:
    """Plays journals again. `judge` and `make_ready` raise `SetAside` for one that will not do."""

    def __init__(self, games: Games) -> None:
        self._games = games
        self._content = cache(self._load_content)
        self._room = cache(self._deal_room)

    def judge(self, case: Case) -> Verdict:
        """Check that an item's journal has the right deal, and gives the result that it claims."""
        played = case.item.played
        game = self._games.get(played.game)
        if game is None:
            raise SetAside("is of a game that this board lacks", Standing.OTHER_RELEASE)
        if game.rules_version != played.rules:
            raise SetAside(f"is under other rules of {game.title}", Standing.OTHER_RELEASE)
        try:
            return self._judge(game, case)
        except (CannotRebuild, HookFailed, SetAside) as fault:
            if played.release != RELEASE:  # its deals or its content may honestly differ
                raise SetAside(
                    "cannot be checked by this release", Standing.OTHER_RELEASE
                ) from None
            if isinstance(fault, SetAside):
                raise
            raise SetAside("has a journal that cannot be played") from None

    def make_ready(self, own: OwnPlay) -> Ready:
        """Cut one of our own journals down for sending, and score it as the others will."""
        heading = own.journal.heading
        game, start = self._games[heading.game], journals.start_in(heading.start)
        try:
            whole = self._replay(game, own.journal)
            events = whole.events
            if whole.is_unfinished:
                events = [*events, kit.Left(events[-1].at)]
            played = Played(
                game=game.name,
                rules=heading.rules,
                content=heading.content,
                release=RELEASE,
                day=own.day,
                at=own.at,
                opened_at=heading.at,
                start=journals.start_as_sent(start),
                lines=journals.lines_of(events, heading.at),
                result=UNFINISHED,
            )
            scored = self._replay(game, journals.journal_of(played, start.setup)).scored
        except CannotRebuild as fault:
            raise SetAside(f"cannot be played again: {fault}") from None
        played = self._without_progress(game, replace(played, result=scored.result), start)
        if len(played.lines) > items.JOURNAL_BYTES or len(played.start) > items.START_BYTES:
            raise SetAside("is too long to send")
        return Ready(played, scored, journals.digest_of_setup(start.setup))

    def _without_progress(self, game: kit.Game, played: Played, start: kit.Start) -> Played:
        """Leave out what the game remembers of the player, unless the result depends on it."""
        bare = replace(played, start=journals.start_as_sent(replace(start, progress={})))
        try:
            result = self._replay(game, journals.journal_of(bare, start.setup)).scored.result
        except CannotRebuild:
            return played
        return bare if result == played.result else played

    def _judge(self, game: kit.Game, case: Case) -> Verdict:
        item, start = case.item, journals.start_in(case.item.played.start)
        if start.table:
            raise SetAside("was played at a table")
        setup = self._rightful_setup(game, case, start)
        journal = journals.journal_of(item.played, setup)
        replayed = self._replay(game, journal, with_ghost=isinstance(item, items.Challenge))
        scored = replayed.scored
        if scored.result != item.played.result or not replayed.plays:
            raise SetAside("has a journal that does not give its result")
        figures = (scored.took, *scored.result.figures.values())
        if any(abs(figure) > _LARGEST_FIGURE for figure in figures):
            raise SetAside("has a figure that is too large")
        if replayed.plays > 1 and not isinstance(item, items.Best):
            raise SetAside("is a second try")
        if isinstance(item, items.RoomTry) and game.room and not scored.too_fast:
            scored = replace(scored, lanterns=game.room.lanterns(setup, scored.result))
        elif isinstance(item, items.Challenge) and (scored.too_fast or replayed.run is None):
            raise SetAside("is of a play that makes no challenge")
        return Verdict(scored, start.mode == "variant", replayed.run)

    def _rightful_setup(self, game: kit.Game, case: Case, start: kit.Start) -> kit.Setup:
        """Give the setup that the play should have had, and refuse one that had another deal."""
        item = case.item
        if isinstance(item, items.RoomTry):
            if game.room and game.name in case.spell.games:
                seed, setup, deal = self._room(
                    case.spell, RoomKey(item.day, item.make_up, game.name)
                )
                if (start.mode, start.seed, item.deal) == ("room", seed, deal):
                    return setup
            raise SetAside("has a deal that is not that day's")
        if run := case.challenge:
            if (start.mode, start.seed, start.setup) == ("challenge", int(run.seed, 16), run.setup):
                return run.setup
            raise SetAside("has a deal that is not that challenge's")
        if start.mode == "" and not (start.daily or start.setup):
            return {}
        if start.mode == "variant" and game.room and not start.daily:
            day = kit.Day(seed=start.seed, deck_seed=start.seed)
            dealt = game.room.as_variant().dealt(day, self._content(game.name)[0])
            if journals.digest_of_setup(dealt.setup) == journals.digest_of_setup(start.setup):
                return start.setup
        raise SetAside("has a deal that its game does not give")

    def _replay(self, game: kit.Game, journal: Journal, with_ghost: bool = False) -> _Replayed:
        rebuilding = Rebuilding(game, *self._content(game.name), journal)
        pacer = Pacer(rebuilding.guarded, game.challenge) if with_ghost and game.challenge else None
        events: list[kit.Event] = []
        result, plays = UNFINISHED, 0
        first, end = 0, None  # where in `events` the latest play begins, and ends if it has ended
        for event, requests in rebuilding.steps():
            if events and event.at < events[-1].at:
                raise CannotRebuild("its time runs backwards")
            events.append(event)
            if pacer:
                pacer.follow(event.at, requests)
            for request in requests:
                if isinstance(request, kit.Begin):
                    result, plays = UNFINISHED, plays + 1
                    first, end = len(events) - 1, None
                elif isinstance(request, kit.Record) and end is None:
                    result = folding.stored_result(folding.as_stored(request.result))
                    end = len(events) if request.final else None
        too_fast = pace.of_events(events[first:end]).too_fast
        scored = Scored(result, rebuilding.guarded.play_time(rebuilding.at), too_fast)
        run = None
        if pacer and pacer.result:
            run = pacer.run(rebuilding.start.seed, journal.heading.content)
        is_unfinished = end is None and not rebuilding.over
        return _Replayed(scored, plays, events[:end], is_unfinished, run)

    def _load_content(self, name: str) -> tuple[Any, str]:
        """Load a game's shipped content. Gives it and its digest."""
        if (load := self._games[name].content) is None:
            return None, ""
        content = load({})
        return content, digest_of({}, content)

    def _deal_room(self, spell: Spell, key: RoomKey) -> tuple[int, kit.Setup, bytes]:
        """Deal a room. Gives its seed, its setup as a caller gets it, and that setup's digest."""
        day, room = Dealing.of_league(spell, self._games).day_for(key), self._games[key.game].room
        assert room
        setup = room.dealt(day, self._content(key.game)[0]).setup
        return day.seed, journals.setup_as_stored(setup), journals.digest_of_setup(setup)
