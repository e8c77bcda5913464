"""The room's screen: ten towers that rise as the questions harden, lit by right answers."""

from functools import lru_cache
from typing import TYPE_CHECKING

from door import kit
from door.kit import BLACK, BLUE, GREEN, LIGHT_GREEN, WHITE, WIDTH, YELLOW, Row, ink, on
from games.towers import panel, plain, reports
from games.towers.answering import seconds_left
from games.towers.colours import SHADES
from games.towers.offers import NEEDED, lanterns_for
from games.towers.panel import ANSWERING, BACK, QUIT, Action, Panel

if TYPE_CHECKING:
    from games.towers.room import RoomGame

QUITTING = "End your try here? Your right answers count."

_SKY = on(BLUE)
# `l` is a tower's lit side, `s` its shaded one and `o` a window.
_SHAPES = {
    7: ("...l... ..lls.. .lllss. llllsss", "l.l.s.s llllsss", ".llsss. .losos."),
    3: (".l. lls", "l.s", "lls los"),
}
_LANTERN = "..k.. .kkk. .fff. .fff. .kkk."
_MOON = ".WWW. WWW.. WW... WWW.. .WWW."
_STARS = ((3, 7), (9, 1), (14, 4), (24, 7), (63, 1), (67, 4), (77, 3), (1, 3), (37, 6))


def page(room: "RoomGame", cells: int) -> kit.Page:
    states = tuple(
        card.verdict or ("asked" if at < room.asked else "") for at, card in enumerate(room.cards)
    )
    return panel.page(_picture(states, room.shown, cells), _panel(room, cells), cells)


def _summary(room: "RoomGame") -> str:
    earned = ("no lantern", "one lantern", "two lanterns", "three lanterns")
    return f"{room.right} of {len(room.cards)} right: {earned[lanterns_for(room.right)]}."


def _opening(room: "RoomGame") -> str:
    return (
        f"Ten questions, the later ones harder, and {room.seconds} seconds for each."
        f" The first is on {room.cards[0].deck}."
    )


def _panel(room: "RoomGame", cells: int) -> Panel:
    shown = Panel(title="Practice" if room.practice else "Ten questions", actions=_actions(room))
    shown.notice = QUITTING if room.quitting else room.notice
    if not room.card:
        shown.lines = panel.wrapped(_opening(room), WHITE, cells)
        return shown
    shown.card, shown.revealed = room.card, not room.line
    number = f" Question {room.shown + 1}: " if cells == WIDTH else f" {room.shown + 1}. "
    shown.status = ink(number, WHITE) + ink(room.card.topic, SHADES[room.shown % 4][1])
    if room.line:
        shown.field = room.line.field
        shown.clock = seconds_left(room.deadline, room.now), room.seconds
    elif room.over:
        shown.aside = ink(f"{_summary(room)} ", YELLOW)
    else:
        shown.aside = ink(f"Next: {room.cards[room.asked].topic} ")
    return shown


def spoken(room: "RoomGame") -> plain.Spoken:
    told = plain.Spoken(actions=_actions(room), notice=room.notice, card=room.card)
    if room.quitting:
        told.prompt = f"{QUITTING} Yes or no"
    elif not room.card:
        told.status, told.prompt = [_opening(room)], "Press Enter to begin"
    else:
        told.status = [f"Question {room.shown + 1}. {room.card.topic}."]
        if room.line:
            told.ask(room.card, room.line.field, seconds_left(room.deadline, room.now))
            return told
        score = _summary(room) if room.over else f"{room.right} right out of {room.asked}."
        told.status += [room.card.text, plain.verdict(room.card), score]
        told.prompt = "Type quit" if room.over else "Press Enter for the next"
    return told


def _actions(room: "RoomGame") -> list[Action]:
    if room.line:
        return [*ANSWERING]
    if room.quitting:
        return [Action("y", "End it", "yes"), Action("n", "Play on", "no")]
    if room.over:
        look = [Action("b", "Before", "before"), Action("n", "Next", "next")]
        return [*look, *reports.actions(room.card, mine=True), Action("enter", "Done", "quit")]
    if not room.asked:
        return [Action("enter", "Begin", "begin"), BACK]
    return [Action("enter", "Next", "next"), *reports.actions(room.card, mine=True), QUIT]


@lru_cache(maxsize=128)
def _picture(states: tuple[str, ...], shown: int, cells: int) -> list[Row]:
    wide, right = cells == WIDTH, states.count("right")
    height, span = (32, 8) if wide else (22, 4)
    sketch = kit.Sketch(cells, height, BLUE)
    sketch.fill(0, 0, cells, 1, BLACK)
    sketch.fill(0, height - 4, cells, 4, kit.MAGENTA)
    if wide:
        sketch.stamp(3, 3, _MOON)
    for at, state in enumerate(states):
        _tower(sketch, at, state, span - 1)
    middles = [cells // 2 + step * (14 if wide else 11) for step in (-1, 0, 1)]
    for middle, needed in zip(middles, NEEDED, strict=True):
        flame = YELLOW if right >= needed else kit.DARK_GREY
        sketch.stamp(middle - 2, 1, _LANTERN, {"k": BLACK, "f": flame})
    rows = sketch.rows()
    for middle, needed in zip(middles, NEEDED, strict=True):
        label = ink(f"{needed} right", (YELLOW if right >= needed else kit.GREY) | _SKY)
        rows = kit.overlay(rows, middle - 3, 3, [label])
    for x, y in _STARS:
        if x < cells and rows[y][2 * x : 2 * x + 2] == ink("█", BLUE):
            rows = kit.overlay(rows, x, y, [ink("∙·"[x % 2], kit.LIGHT_CYAN | _SKY)])
    plates = [_plate(at, state, at == shown, span - 1) for at, state in enumerate(states)]
    return [*rows, ink("░" * cells, LIGHT_GREEN | on(GREEN)), kit.blank(1).join(plates)]


def _tower(sketch: kit.Sketch, at: int, state: str, cells: int) -> None:
    """Dark until it is answered, then lit or in ruins."""
    spire, battlements, storey = _SHAPES[cells]
    storeys = 2 + at * (6 if cells > 3 else 4) // 9
    shade, lit, _ = SHADES[at % 4]
    if state == "right":
        parts, colours = [spire, *[storey] * storeys], (lit, shade, BLACK)
    elif state in ("", "asked"):
        parts = [battlements, *[storey] * storeys]
        colours = (BLACK, BLACK, YELLOW if state else BLUE)
    else:
        rubble = ".l..... .ll..s. .llsss. lllosss" if cells > 3 else "l.. l.s lls"
        parts, colours = [rubble], (kit.DARK_GREY, kit.DARK_GREY, BLACK)
    drawing = " ".join(parts)
    top = sketch.height - len(drawing.split())
    sketch.stamp(at * (cells + 1), top, drawing, dict(zip("lso", colours, strict=True)))


def _plate(at: int, state: str, shown: bool, cells: int) -> Row:
    marks = {"": (str(at + 1), kit.GREY), "asked": ("?", YELLOW), "right": ("√", LIGHT_GREEN)}
    mark, colour = marks.get(state, ("x", kit.LIGHT_RED))
    return kit.centre(ink(f"[{mark}]" if shown and state else mark, colour), cells)
