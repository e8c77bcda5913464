"""What several of the Descent's screens say, and how they lay it out."""

import textwrap
from datetime import date

from door import kit
from door.descent import art
from door.descent.rules import counted, in_feet
from door.kit import Row, ink
from door.lobby.prompts import wrapped
from door.store.descent.shaft import Position
from door.store.descent.tries import Room
from door.terminal.displays import need_of

_STATES = {
    "undealt": ("digging", kit.DARK_GREY),
    "failed": ("closed", kit.DARK_GREY),
    "open": ("open", kit.LIGHT_GREEN),
    "playing": ("in play", kit.YELLOW),
}


def day_name(day: int) -> str:
    when = date.fromordinal(day)
    return f"{when:%a} {when.day} {when:%b}"


def room_title(game: kit.Game) -> str:
    return game.room.title if game.room else game.title


def state_row(room: Room) -> Row:
    if room.state != "taken":
        return ink(*_STATES[room.state])
    return art.pips(room.lanterns) + ink(f" {room.lanterns}", kit.WHITE)


def state_said(room: Room) -> str:
    if room.state == "taken":
        return counted(room.lanterns, "lantern")
    need = need_of(room.game, "plain")
    return f"needs {need}" if need else _STATES[room.state][0]


def depth_said(position: Position) -> str:
    if position.own is None:
        return "You are at the top of the shaft."
    return f"You are {in_feet(position.feet)} down, in place {position.own.rank} this season."


def next_goal(position: Position) -> str:
    """The nearest thing below the player."""
    rival, course = position.next_rival, position.course
    if rival and (position.at_the_bottom or rival.depth(course) < course.bottom):
        if gap := rival.depth(course) - position.feet:
            return f"The {rival.name} is {in_feet(gap)} below you."
        return f"You are level with the {rival.name}."
    if position.at_the_bottom:
        return "You have reached the bottom."
    return f"The bottom is {in_feet(course.bottom - position.feet)} below you."


def season_day(position: Position) -> str:
    course = position.course
    return f"Day {course.day}" + f" of {course.days}" * (not course.endless)


def figure(label: str, value: str, cells: int, note: str = "") -> Row:
    right = ink(f" {value}", kit.WHITE) + ink(f" {note}" * bool(note), kit.YELLOW)
    room = max(1, cells - kit.width(right))
    return kit.spread(ink(textwrap.shorten(label, room, placeholder="").rstrip(":")), right, cells)


def centred(text: str, cells: int, colour: int = kit.GREY) -> list[Row]:
    return [kit.centre(row, cells) for row in wrapped(text, min(cells - 2, 70), colour)]
