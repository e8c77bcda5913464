"""The shaft: the caller, those near them, and the house rivals."""

from door import kit
from door.calls.call import Call
from door.calls.screens import Screen, fitted, spoken
from door.descent import art, shaft_art
from door.descent.awards import Look
from door.descent.game import DESCENT
from door.descent.house_rivals import HOUSE_RIVALS
from door.descent.rules import in_feet
from door.descent.shaft_art import Climber
from door.kit import Page, Row, ink
from door.lobby.descent import scenes, wording
from door.lobby.layout import filled
from door.lobby.prompts import BACK, choose, wrapped
from door.store.db.transaction import Transaction
from door.store.descent import awards, shaft
from door.store.descent.shaft import Position

_PANEL = 23


def _survey(tx: Transaction, player: int, name: str) -> tuple[Position, list[Climber]]:
    position = shaft.position(tx, player)

    def caller(feet: int, label: str, look: Look, is_you: bool) -> Climber:
        return Climber(feet, label, "you" if is_you else look.title, look.mark, look.ink, is_you)

    climbers = [
        Climber(rival.depth(position.course), rival.name, "computer", rival.token, rival.colour)
        for rival in HOUSE_RIVALS
    ]
    climbers += [
        caller(
            entry.standing.value, f"#{entry.rank} {entry.full_name}", look, entry.player == player
        )
        for entry, look in shaft.company(tx, position.own)
    ]
    if position.own is None:
        climbers.append(caller(0, name, awards.look_of(tx, player), True))
    # Of two at one depth, the one listed first got there first, so it stands lower.
    return position, sorted(climbers, key=lambda climber: -climber.feet)[::-1]


async def shaft_screen(call: Call) -> None:
    position, climbers = await call.read(_survey, call.player.id, call.player.name)
    keys = ["enter", *BACK, *"b" * position.at_the_bottom]
    while await choose(call, _screen(position, climbers), keys, DESCENT) == "b":
        await choose(call, scenes.the_bottom(), ("enter", " ", *BACK), DESCENT)


def _screen(position: Position, climbers: list[Climber]) -> Screen:
    keys = "[B] Visit the bottom  " * position.at_the_bottom + "[Q] Back"
    bottom = position.course.bottom

    def page(cells: int) -> Page:
        if cells != kit.WIDTH:
            return Page(shaft_art.shaft(climbers, bottom, position.feet, cells), keys, "Shaft")
        rows = shaft_art.shaft(climbers, bottom, position.feet, cells - _PANEL - 1)
        return Page(kit.overlay(rows, cells - _PANEL, 0, _panel(position)), keys, "The shaft")

    lines = [f"{position.season}. {wording.season_day(position)}. From the top:"]
    lines += [
        f"{each.name}{f' ({each.note})' * bool(each.note)}, {each.feet} feet." for each in climbers
    ]
    lines.append(f"You are in the {shaft_art.stratum_at(position.feet, bottom).name.lower()}.")
    lines += [wording.next_goal(position), f"The bottom is at {bottom} feet."]
    return fitted(page, lambda: spoken("The shaft", lines, keys))


def _panel(position: Position) -> list[Row]:
    inner, rival = _PANEL - 4, position.next_rival
    season = [
        ink(position.season, kit.WHITE),
        ink(wording.season_day(position)),
        b"",
        wording.figure("You", in_feet(position.feet), inner),
        wording.figure("Bottom", in_feet(position.course.bottom), inner),
    ]
    shown = rival or HOUSE_RIVALS[-1]
    words = wording.next_goal(position)
    ahead = [
        *(kit.centre(row, inner) for row in art.portrait(shown.drawing)),
        b"",
        *wrapped(words, inner, kit.LIGHT_CYAN),
        b"",
        *wrapped(
            f"The {shown.name} goes {in_feet(position.course.scaled(shown.pace))} a day."
            + (f" Pass it to be {shown.title}." if rival else " It is behind you."),
            inner,
            kit.GREY,
        ),
    ]
    return [
        *kit.box(season, _PANEL, kit.BROWN, "Season"),
        *kit.box(filled(ahead, kit.HEIGHT - 9), _PANEL, kit.BROWN, "House rival"),
    ]
