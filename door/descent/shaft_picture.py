"""The shaft in section: its rock, what lies in it, and everyone on the ladder."""

from collections.abc import Sequence
from itertools import pairwise

from msgspec import Struct

from door import kit
from door.descent.rules import in_feet
from door.descent.story import Cavern, Find, Stratum, story
from door.kit import Row, ink, on

_LADDER = ink(" ╟─╢ ", kit.BROWN)
_FINDS_BEHIND = 3
_FOSSIL_ONE_IN = 30
_OWN_PLATE = kit.WHITE | on(kit.BLUE)  # whatever colour the player has chosen for their token
_UNKNOWN = Stratum("", "dark grey", "░  ░ ", "")


class Climber(Struct, frozen=True):
    feet: int
    name: str
    note: str  # left out if it would crowd the name
    token: str
    colour: int
    is_you: bool = False


Place = tuple[int, Climber | Find | None]  # a depth, and what is there: None is bare rock


def shaft(climbers: Sequence[Climber], feet: int, cells: int, height: int) -> list[Row]:
    """The picture for a player who is `feet` down. `climbers` are in order from the top."""
    left = 13 if cells > kit.NARROW else 0
    own_stratum, named = story().stratum_at(feet), None
    rows = [_surface(left, cells)] if len(story().reached(feet)) <= _FINDS_BEHIND else []
    for depth, thing in _places(climbers, feet, height - len(rows)):
        stratum = story().stratum_at(depth)
        if depth > feet and stratum != own_stratum:
            stratum = _UNKNOWN
        row = [rock(stratum, len(rows), cells, lit=depth <= feet)]
        if left and stratum not in (named, _UNKNOWN):
            row, named = kit.overlay(row, 0, 0, [ink(f" {stratum.name[: left - 2]} ")]), stratum
        if isinstance(thing, Climber):
            plate = _climber_plate(thing, cells - left)
        elif thing:
            plate = _find_plate(thing, thing.feet <= feet, cells - left)
        else:
            plate = _LADDER
        rows += kit.overlay(row, left, 0, [plate])
    return rows


def rock(stratum: Stratum, y: int, cells: int, lit: bool) -> Row:
    """Lit rock is its colour with a black grain, and the rest is the grain alone."""
    chance, row = kit.Random(y), b""
    for _ in range(cells):
        glyph = chance.choice(stratum.grain)
        if not lit:
            row += ink("░" if glyph in "▒▓ " else glyph, stratum.ink & 7 or stratum.ink)
        elif chance.randrange(_FOSSIL_ONE_IN) == 0:
            row += ink(stratum.fossil, kit.WHITE | on(stratum.ink))
        else:
            row += ink(glyph, _grain_colour(stratum) | on(stratum.ink))
    return row


def _grain_colour(stratum: Stratum) -> int:
    """No background is bright, so a bright rock has its brightness in the grain."""
    return stratum.ink if stratum.ink > kit.GREY else kit.BLACK


def _places(climbers: Sequence[Climber], feet: int, height: int) -> list[Place]:
    """Every climber gets a row, then the nearest finds. Rows left over go to the widest gaps."""
    next_cavern = next((cavern for cavern in story().caverns if cavern.feet > feet), None)
    wanted = [story().next_find(feet), next_cavern, *story().reached(feet)[::-1][:_FINDS_BEHIND]]
    finds = list({find.key: find for find in wanted if find}.values())
    places: list[Place] = [(find.feet, find) for find in finds[: height - len(climbers)]]
    places += [(climber.feet, climber) for climber in climbers]
    places.sort(key=lambda place: place[0])
    bare = [0] * (len(places) - 1)  # the rows of rock under each place but the last
    gaps = [below[0] - above[0] for above, below in pairwise(places)]
    for _ in range(height - len(places)):
        # The square root keeps one far-off caller from taking all the room.
        bare[max(range(len(gaps)), key=lambda at: gaps[at] ** 0.5 / (bare[at] + 1))] += 1
    spaced = []
    for place, gap, count in zip(places, gaps, bare, strict=False):
        spaced.append(place)
        spaced += [(place[0] + gap * step // (count + 1), None) for step in range(1, count + 1)]
    return [*spaced, places[-1]]


def _surface(left: int, cells: int) -> Row:
    return kit.overlay([ink("▄" * cells, kit.GREEN)], left, 0, [_LADDER])[0]


def _climber_plate(climber: Climber, cells: int) -> Row:
    """The token on the ladder, and its owner's name beside it."""
    if climber.is_you:
        rung = ink("►╟", kit.YELLOW)
        name_ink = note_ink = feet_ink = _OWN_PLATE
    else:
        rung, name_ink = ink(" ╟", kit.BROWN), _legible(climber.colour)
        note_ink, feet_ink = kit.GREY, kit.WHITE
    rung += ink(climber.token, climber.colour) + ink("╢", kit.BROWN)
    name, depth = ink(f" {climber.name}", name_ink), ink(f" {in_feet(climber.feet)} ", feet_ink)
    note = ink(f" ({climber.note})", note_ink) if climber.note else b""
    fitting = (rung + name + tail for tail in (note + depth, depth, b""))
    return next((row for row in fitting if kit.width(row) <= cells), (rung + name)[: 2 * cells])


def _legible(colour: int) -> int:
    return {kit.LIGHT_BLUE: kit.LIGHT_CYAN, kit.BROWN: kit.YELLOW}.get(colour, colour)


def _find_plate(find: Find, is_reached: bool, cells: int) -> Row:
    is_cavern = isinstance(find, Cavern)
    if is_reached:
        name = ink(f"{'▲' if is_cavern else '■'} {find.name} ", kit.LIGHT_CYAN)
    else:
        name = ink("? A hollow sound " if is_cavern else "? Something glints ", kit.YELLOW)
    plate = _LADDER + name + ink(f"{in_feet(find.feet)} ", kit.CYAN)
    return plate if kit.width(plate) <= cells else _LADDER + name
