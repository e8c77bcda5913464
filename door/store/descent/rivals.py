"""What the house rivals won in a day's rooms, and the podium that they help to fill."""

from msgspec import Struct

from door.descent import rules
from door.descent.game import DESCENT, LANTERNS
from door.descent.house_rivals import HOUSE_RIVALS, HouseRival
from door.store.db.transaction import Transaction
from door.store.descent import rooms
from door.store.descent.rooms import DealtRoom
from door.store.halls import halls

PODIUM = 3


class RivalDay(Struct, frozen=True):
    rival: HouseRival
    rooms: dict[str, int]  # its lanterns, by the game's name

    @property
    def feet(self) -> int:
        return rules.day_feet(rules.room_feet(each, False) for each in self.rooms.values())

    @property
    def lanterns(self) -> int:
        return self.feet // rules.FEET_PER_LANTERN


class Place(Struct, frozen=True):
    rank: int
    name: str  # a house rival's says that it is the computer's
    lanterns: int
    rival: HouseRival | None = None
    player: int | None = None


def in_room(room: DealtRoom) -> list[tuple[HouseRival, int]]:
    """Each house rival with its lanterns in this room. It is empty if they did not play it."""
    return [(rival, each.lanterns) for rival, each in zip(HOUSE_RIVALS, room.rivals, strict=False)]


def results(tx: Transaction, day: int) -> list[RivalDay]:
    """Each house rival's day, the weakest first. It is empty if they played no room that day."""
    played = {name: room.rivals for name, room in rooms.of_day(tx, day).items() if room.rivals}
    if not played:
        return []
    return [
        RivalDay(rival, {name: tries[place].lanterns for name, tries in played.items()})
        for place, rival in enumerate(HOUSE_RIVALS)
    ]


def podium(tx: Transaction, day: int) -> list[Place]:
    """Callers come first, and the best of the house rivals fill the places that are left."""
    places = [
        Place(entry.rank, entry.full_name, entry.standing.value, player=entry.player)
        for entry in halls.top(tx, DESCENT, LANTERNS, halls.daily_period(day), PODIUM)
    ]
    if len(places) < PODIUM:
        for each in sorted(results(tx, day), key=lambda each: -each.lanterns):
            places.append(Place(len(places) + 1, each.rival.full_name, each.lanterns, each.rival))
    return places[:PODIUM]
