"""The Descent's page in each display."""

from msgspec import Struct
from msgspec.structs import replace

from door import kit
from door.calls.screens import Screen, spoken
from door.descent import art
from door.descent.awards import Look
from door.descent.game import DESCENT
from door.descent.rules import ROOMS_COUNTED, counted, in_feet
from door.descent.shaft_art import stratum_at
from door.kit import Narration, Page, Row, ink
from door.lobby.descent import wording
from door.lobby.descent.wording import figure
from door.lobby.layout import filled
from door.lobby.lists import link
from door.lobby.prompts import cell, listed, window, wrapped
from door.store.descent.shaft import Position
from door.store.descent.tries import Day
from door.terminal.controls import Link, LobbyPage, buttons_for

ROOM_ROWS = 5
_LEFT_WIDTH = 48
_NO_ROOMS = "No game here offers a room."
_MORE = "[S] Shaft  [C] Card  [R] Result  [H] Halls  [I] Help"


class Overview(Struct, frozen=True):
    day: Day
    position: Position
    look: Look
    days_to_make_up: int


def screen(seen: Overview, chosen: int, extras: list[str]) -> Screen:
    return Screen(
        lambda: _wide(seen, chosen, extras),
        lambda: _narrow(seen, chosen, extras),
        lambda: _plain(seen, extras),
        hub=True,
    )


def _room_rows(day: Day, chosen: int, cells: int, titled: bool) -> list[Row]:
    rows = []
    for place in window(chosen, len(day.rooms), ROOM_ROWS):
        game = day.rooms[place].game
        about = cell(f"[{place + 1}]" * (place < 9), 4, kit.YELLOW)
        about += cell(game.title, 15, game.palette.accent) + ink(wording.room_title(game) * titled)
        row = kit.spread(about, ink(" ") + wording.state_row(day.rooms[place]), cells - 2)
        rows.append(listed(row, place == chosen, DESCENT.palette, cells=cells))
    return filled(rows or [ink(_NO_ROOMS)], ROOM_ROWS)


def _total(day: Day, cells: int) -> Row:
    rule = "Your best four count" if len(day.rooms) > ROOMS_COUNTED else "Today"
    return kit.spread(ink(f" {rule}"), ink(f" {day.total} ", kit.YELLOW), cells)


def _past_keys(seen: Overview) -> str:
    days = f" {counted(seen.days_to_make_up, 'day')}" * bool(seen.days_to_make_up)
    return f"[M] Make up{days}"


def _room_keys(day: Day) -> str:
    count = min(9, len(day.rooms))
    return f"[1-{count}] Room  " if count > 1 else "[1] Room  " * count


def _links(seen: Overview, chosen: int, top: int, cells: int) -> list[Link]:
    places = window(chosen, len(seen.day.rooms), ROOM_ROWS)
    return [replace(link(y, place), cells=cells) for y, place in enumerate(places, top)]


def _standing_title(look: Look) -> str:
    return f"{look.mark} {look.title or 'Your descent'}"


def _standing(seen: Overview, cells: int) -> list[Row]:
    position = seen.position
    rank = f"#{position.own.rank}" if position.own else ""
    return [
        figure("Depth", in_feet(position.feet), cells, rank),
        figure("Days in a row", str(position.streak), cells),
    ]


def _wide(seen: Overview, chosen: int, extras: list[str]) -> Page:
    stratum = stratum_at(seen.position.feet, seen.position.course.bottom)
    rows, inner = (
        art.stairway(seen.day.doorways, kit.WIDTH, seen.look.ink, stratum.colour),
        kit.WIDTH - _LEFT_WIDTH - 4,
    )
    left = [*_room_rows(seen.day, chosen, _LEFT_WIDTH - 4, True), b""]
    left.append(_total(seen.day, _LEFT_WIDTH - 4))
    goal = wrapped(wording.next_goal(seen.position), inner, kit.LIGHT_CYAN)
    right = [
        *filled([*_standing(seen, inner), figure("Stratum", stratum.name, inner), *goal], 5),
        kit.marked(_past_keys(seen), kit.WHITE if seen.days_to_make_up else kit.GREY),
        kit.marked("[P] Practice"),
    ]
    boxes = (
        kit.box(left, _LEFT_WIDTH, kit.BROWN, f"Rooms for {wording.day_name(seen.day.day)}"),
        kit.box(right, inner + 4, kit.BROWN, _standing_title(seen.look)),
    )
    links = _links(seen, chosen, len(rows) + 1, _LEFT_WIDTH)
    rows = [*rows, *map(bytes.__add__, *boxes)]
    if extras:
        row = kit.marked(f" {'  '.join(extras)} ", kit.WHITE)
        rows = kit.overlay(rows, 2, kit.HEIGHT - 1, [row])
    keys = f"{_room_keys(seen.day)}{_MORE}  [Q] Back"
    return LobbyPage(rows, keys, wording.season_day(seen.position), links=links)


def _narrow(seen: Overview, chosen: int, extras: list[str]) -> Page:
    cells = kit.NARROW
    rows = art.stairway(seen.day.doorways, cells)
    links = _links(seen, chosen, len(rows) + 1, cells)
    rows = [
        *rows,
        kit.heading(wording.day_name(seen.day.day), DESCENT.palette, cells),
        *_room_rows(seen.day, chosen, cells, False),
        _total(seen.day, cells),
        kit.heading(_standing_title(seen.look), DESCENT.palette, cells),
        *(ink(" ") + row for row in _standing(seen, cells - 2)),
        ink(f" {wording.next_goal(seen.position)}", kit.LIGHT_CYAN),
        kit.marked(f" {_past_keys(seen)}  [P] Practice"),
        kit.marked(" [C] Card [R] Result [H] Halls [I] Help"),
        kit.marked(" ".join(extras)),
    ]
    keys = f"{_room_keys(seen.day)}[S] Shaft  [Q] Back"
    buttons = buttons_for(
        f"{_room_keys(seen.day)}{_MORE}  {_past_keys(seen)}  [P] Practice  [Q] Back"
    )
    return LobbyPage(rows, keys, buttons=buttons, links=links)


def _plain(seen: Overview, extras: list[str]) -> Narration:
    day = seen.day
    lines = [f"The rooms for {wording.day_name(day.day)}. Your best four count."]
    lines += [
        f"{number}. {room.game.title}, {wording.room_title(room.game)}: {wording.state_said(room)}."
        for number, room in enumerate(day.rooms, 1)
    ] or [_NO_ROOMS]
    lines.append(f"You have {day.total} today.")
    lines += [wording.depth_said(seen.position), wording.next_goal(seen.position)]
    keys = [_MORE, _past_keys(seen), "[P] Practice", *extras, "[Q] Back"]
    return spoken(DESCENT.title, lines, "  ".join(["[A number] Room", *keys]))
