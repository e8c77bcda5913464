"""How a room went."""

from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from door import kit, ui
from door.calls.call import Call
from door.descent import art, rules
from door.descent import awards as named
from door.descent.awards import Award
from door.descent.game import DESCENT
from door.descent.house_rivals import HouseRival
from door.descent.rules import MOST_LANTERNS, in_feet
from door.kit import Game, Row, ink
from door.lobby.descent import wording
from door.store.db.transaction import Transaction
from door.store.descent import awards, climbs, rivals, rooms, tries
from door.store.descent.climbs import Climb
from door.store.descent.rooms import RoomKey
from door.store.descent.tries import Day, Room
from door.store.halls import seasons

_LIGHTING_SECONDS = 0.3
_FIGURES_CELLS = 46
_VERDICTS = ("Still dark.", "A glimmer.", "A good light.", "Blazing!")
_TOO_FAST = "Your keys came faster than hands can type, or were too many to check. No lantern."


class Outcome(Struct, frozen=True):
    day: Day
    room: Room
    missed: str
    climb: Climb
    earned: list[Award]
    rivals: list[tuple[HouseRival, int]]  # their lanterns in the same room
    past_season: str  # its name, if the room was begun before that season's last midnight

    @property
    def gain(self) -> int:
        """The feet that the day would lose without this room."""
        others = (room.feet for room in self.day.rooms if room is not self.room)
        return self.day.feet - rules.day_feet(others)


def outcome_of(tx: Transaction, player: int, game: Game, day_number: int) -> Outcome:
    day = tries.day_of(tx, player, day_number)
    room = day.room_of(game) or Room(game, "failed")
    deal, missed = rooms.load(tx, RoomKey(day.day, room.made_up, game.name)), ""
    if room.too_fast:
        missed = _TOO_FAST
    elif room.play and deal and game.room and game.room.missed:
        missed = game.room.missed(deal.setup, tries.result_of(tx, room.play))
    keys = {award for award, play in awards.held(tx, player).items() if play == room.play}
    season = seasons.get(tx, room.season) if room.season else None
    return Outcome(
        day=day,
        room=room,
        missed=missed,
        climb=climbs.climb_of(tx, player),
        earned=[each for each in (*named.TITLES, *named.badges([game])) if each.key in keys],
        rivals=rivals.in_room(deal) if deal else [],
        past_season=season.name if season and season.is_over(tx.today) else "",
    )


async def show_earning(call: Call, outcome: Outcome) -> None:
    """The lanterns are lit one by one, unless a key hurries them."""
    lit = 0

    async def lighting() -> ui.Screen | None:
        nonlocal lit
        if lit == outcome.room.lanterns:
            return None
        lit += 1
        hurry = replace(ui.CONTINUE, also=(ui.ANY_KEY,))
        screen = _screen(outcome, [ui.Art(partial(art.lanterns, lit - 1))])
        return replace(screen, actions=[hurry], refresh=_LIGHTING_SECONDS)

    if not call.console.narrator:
        await ui.run(call, lighting)
    news = [
        ui.Text(_goal(outcome), kit.LIGHT_CYAN, centred=True),
        ui.Text(_new_awards(outcome.earned), kit.LIGHT_GREEN, centred=True),
    ]
    await ui.run(call, _screen(outcome, [*_result(outcome), *news]))


async def show_again(call: Call, outcome: Outcome) -> None:
    """What was new when the room was taken is no longer announced."""
    await ui.run(call, _screen(outcome, _result(outcome)))


def _screen(outcome: Outcome, blocks: list[ui.Block]) -> ui.Screen:
    title = outcome.room.game.title
    return ui.Screen(title, blocks, [ui.CONTINUE], game=DESCENT, back="", prompt="Lanterns")


def _result(outcome: Outcome) -> list[ui.Block]:
    room, day = outcome.room, outcome.day
    verdict = f"{_VERDICTS[room.lanterns]} {room.lanterns} of {MOST_LANTERNS} lanterns."
    figures = [
        ("This room", _gain(outcome)),
        (wording.day_name(day.day) if day.make_up else "Today", day.total),
        ("Your depth", in_feet(outcome.climb.feet)),
    ]
    box = ui.Box("", [ui.Facts(figures, spread=True)], kit.BROWN)
    indent = (kit.WIDTH - _FIGURES_CELLS) // 2
    blocks: list[ui.Block] = [
        ui.Art(partial(art.lanterns, room.lanterns), optional=True),
        ui.ByWidth([ui.Gap()]),
        ui.Text(verdict, kit.YELLOW, centred=True),
        ui.Text(outcome.missed, kit.WHITE, centred=True),
        ui.ByWidth([ui.Gap()]),
        ui.Columns(box, ui.Stack([]), _FIGURES_CELLS, indent),
    ]
    if outcome.rivals:
        scores = ", ".join(f"{rival.name} {lanterns}" for rival, lanterns in outcome.rivals)
        said = [f"The computer's rivals in this room: {scores}."]
        blocks.append(ui.Art(partial(_rivals_rows, outcome), said))
    return [*blocks, ui.ByWidth([ui.Gap()])]


def _goal(outcome: Outcome) -> str:
    if outcome.past_season:
        return f"It counted for the season just ended: {outcome.past_season}."
    climb, day = outcome.climb, outcome.day
    goal = wording.next_goal(climb)
    have_just_moved = climb.week.days and day.taken == 1 and not day.make_up
    if climb.next_rival and have_just_moved:  # or they seem to have leapt
        goal = f"The rivals have taken all of today's rooms. {goal}"
    return f"{goal} {wording.next_find(climb)}"


def _rivals_rows(outcome: Outcome, cells: int) -> list[Row]:
    scores = (ink(f"{each.name} ", each.colour) + art.pips(lit) for each, lit in outcome.rivals)
    return ui.flowed([ink("Computer:"), *scores], ink("  "), cells)


def _new_awards(earned: list[Award]) -> str:
    by_kind: dict[str, list[str]] = {}
    for award in earned:
        by_kind.setdefault(award.kind, []).append(award.title)
    return " ".join(
        f"New {kit.noun_for(len(titles), kind)}: {', '.join(titles)}."
        for kind, titles in by_kind.items()
    )


def _gain(outcome: Outcome) -> str:
    if not outcome.room.feet:
        return "no deeper"
    if outcome.gain == outcome.room.feet:
        return f"{in_feet(outcome.gain)} deeper"
    if outcome.gain:
        return f"{in_feet(outcome.gain)} over your weakest"
    return "outside your best four"
