"""The shaft in section: its strata, and everyone on the ladder."""

from collections.abc import Sequence
from itertools import pairwise

from msgspec import Struct

from door import kit
from door.descent.rules import in_feet
from door.kit import Row, ink, on


class Stratum(Struct, frozen=True):
    name: str
    top: int  # in hundredths of the way to the bottom
    colour: int
    grain: str  # the glyphs that its rock is made of
    find: Row  # what is lodged in it, here and there


class Climber(Struct, frozen=True):
    feet: int
    name: str
    note: str
    token: str
    colour: int
    is_you: bool = False


STRATA = (
    Stratum("Topsoil", 0, kit.BROWN, "░░▒░ ░", ink("⌠", kit.LIGHT_GREEN | on(kit.BROWN))),
    Stratum("Red clay", 8, kit.RED, "~ ░≈ ░", ink("∞", kit.WHITE | on(kit.RED))),
    Stratum("Chalk", 22, kit.GREY, "░ ∙░ ·", ink("§", kit.BROWN | on(kit.GREY))),
    Stratum("Wet slate", 40, kit.CYAN, "─═ ─▬ ", ink("≈", kit.WHITE | on(kit.CYAN))),
    Stratum("Crystal", 60, kit.MAGENTA, "/\\ ░/ ", ink("♦", kit.LIGHT_CYAN | on(kit.MAGENTA))),
    Stratum("Bedrock", 80, kit.BLUE, "▒▓░▒▒▓", ink("■", kit.YELLOW | on(kit.BLUE))),
)
_BOTTOM = Stratum("The bottom", 100, kit.BLACK, " ", b"")
_EYES = "YYY.......YYY YYYYY...YYYYY .YYYY...YYYY. ............."
_LEAST_NAME = 12
_LADDER = ink(" ╟─╢ ", kit.BROWN)


def stratum_at(feet: int, bottom: int) -> Stratum:
    return [each for each in (*STRATA, _BOTTOM) if each.top * bottom <= feet * 100][-1]


def shaft(climbers: Sequence[Climber], bottom: int, lit_to: int, cells: int) -> list[Row]:
    """The climbers come from the top down. Rock below the stratum at `lit_to` is dim."""
    wide = cells > kit.NARROW
    left = 12 if wide else 3
    rows = [_surface(left, cells)]
    for depth, climber in _places(climbers, bottom, kit.HEIGHT - 1 - 2):
        stratum, is_first = stratum_at(depth, bottom), climber is None
        lit = stratum.top <= stratum_at(lit_to, bottom).top
        row = kit.overlay([_rock(stratum, len(rows), lit, cells)], left, 0, [_LADDER])
        if isinstance(climber, Climber):
            row = kit.overlay(row, left, 0, [_plate(climber, cells - left - wide)])
        elif is_first:
            row = _label(row, stratum, depth, lit, left, wide)
        rows += row
    eyes = kit.picture(_EYES)
    return kit.overlay(rows, max(0, left - 4), len(rows), eyes)


def _places(
    climbers: Sequence[Climber], bottom: int, height: int
) -> list[tuple[int, Climber | str | None]]:
    """A depth for each row, with who is there: None begins a stratum, and "" is bare rock.

    Everyone gets a row, and the rows left over go to the widest gaps.
    """
    places: list[tuple[int, Climber | str | None]] = [
        (-(-each.top * bottom // 100), None) for each in (*STRATA, _BOTTOM)
    ]
    places = sorted([*places, *((each.feet, each) for each in climbers)], key=lambda at: at[0])
    while len(places) < height:
        gaps = [below[0] - above[0] for above, below in pairwise(places)]
        widest = gaps.index(max(gaps))
        places.insert(widest + 1, (places[widest][0] + gaps[widest] // 2, ""))
    return places


def _surface(left: int, cells: int) -> Row:
    floor = ink("▄" * cells, kit.GREY)
    return kit.overlay([floor], left - 1, 0, [ink("█", kit.BROWN) + _LADDER + ink("▄")])[0]


def _rock(stratum: Stratum, y: int, lit: bool, cells: int) -> Row:
    if stratum is _BOTTOM:
        return kit.blank(cells)
    chance, row = kit.Random(y), b""
    for _ in range(cells):
        glyph = chance.choice(stratum.grain)
        if not lit:
            row += ink("▒" if glyph in "▒▓≈═/" else "░", stratum.colour)
        elif chance.randrange(30) == 0:
            row += stratum.find
        else:
            row += ink(glyph, kit.BLACK | on(stratum.colour))
    return row


def _label(
    row: list[Row], stratum: Stratum, depth: int, lit: bool, left: int, wide: bool
) -> list[Row]:
    if stratum is _BOTTOM:
        return kit.overlay(row, left + 6, 0, [ink(f"The bottom, {in_feet(depth)}", kit.YELLOW)])
    name = ink(f" {stratum.name} ", kit.WHITE) if lit else ink(" ? ", kit.GREY)
    return kit.overlay(row, 0 if wide else kit.NARROW - kit.width(name), 0, [name])


def _plate(climber: Climber, cells: int) -> Row:
    """The token on the ladder, and its owner's name beside it."""
    paper = on(kit.BLUE) if climber.is_you else 0
    rung = ink("►╟" if climber.is_you else " ╟", kit.YELLOW if climber.is_you else kit.BROWN)
    rung += ink(climber.token, climber.colour) + ink("╢ ", kit.BROWN)
    note = f" ({climber.note})" * bool(climber.note)
    if len(note) + min(len(climber.name), _LEAST_NAME) + len(in_feet(climber.feet)) + 8 > cells:
        note = ""  # only a caller's title is long enough to crowd out their name
    tail = ink(note, kit.GREY | paper)
    tail += ink(f" {in_feet(climber.feet)} ", kit.WHITE | paper)
    name = ink(f" {climber.name}" if climber.is_you else climber.name, climber.colour | paper)
    return rung + name[: 2 * (cells - kit.width(rung + tail))] + tail
