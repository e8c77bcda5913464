"""The Descent's box in the lobby."""

from msgspec import Struct

from door import kit, ui
from door.descent.game import DESCENT
from door.kit import Row, ink
from door.lobby.descent import wording
from door.lobby.summaries import Podium, streak_text
from door.store.db.transaction import Transaction
from door.store.descent import climbs, rivals, rooms, tries
from door.store.descent.climbs import Climb
from door.store.descent.rivals import Place
from door.store.descent.tries import Day


class Notice(Struct, frozen=True):
    """The foot of the box, which is the same for everyone."""

    podium: list[Place]  # yesterday's
    twists: list[str]  # today's, which stand in for a podium that nobody filled


class Summary(Struct, frozen=True):
    day: Day
    climb: Climb
    notice: Notice

    @property
    def state(self) -> str:
        return f"{kit.counted(self.day.left, 'room')} open" if self.day.left else self.day.total

    @property
    def week(self) -> str:
        return f"Week: {wording.week_score(self.climb.week)}"


def read_notice(tx: Transaction) -> Notice:
    podium = rivals.podium(tx, tx.today - 1)
    twists = [] if podium else [twist.title for twist in rooms.twists(tx, tx.today).values()]
    return Notice(podium, twists)


def read_summary(tx: Transaction, player: int, notice: Notice) -> Summary | None:
    """None if the Descent is switched off or has no rooms."""
    if not (day := tries.day_of(tx, player)).rooms:
        return None
    return Summary(day, climbs.climb_of(tx, player), notice)


def box(seen: Summary, go_down: ui.Action, is_wide: bool) -> ui.Box:
    def way_in(cells: int) -> list[Row]:
        return [kit.marked(f"{go_down.mark} {seen.state}", kit.WHITE)]

    inside = [ui.Art(way_in, shows=[go_down]), streak_text(seen.climb.streak.days)]
    if not is_wide:
        return ui.Box(DESCENT.title, inside)
    if not seen.climb.is_new:
        inside.append(ui.Text(seen.week, said=""))
    podium, twists = seen.notice.podium, seen.notice.twists
    if podium:
        places = [
            (None if place.rival else place.rank, place.name, f"{place.lanterns} ♦")
            for place in podium
        ]
        inside.append(Podium(places))
    elif twists:
        inside.append(ui.Text("Today's twists", kit.CYAN, said=""))
        inside += [ui.Text(ink(f"* {each}", wording.TWIST_COLOUR), said="") for each in twists]
    return ui.Box(DESCENT.title, inside, fills=True)


def sentence(seen: Summary) -> str:
    if seen.climb.is_new:
        return ""
    return f"Your streak is {wording.streak(seen.climb.streak)}. {seen.week}."
