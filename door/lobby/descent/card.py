"""A player's card: depth, titles, streak, bests and badges, and the look that they unlock."""

from msgspec import Struct

from door import kit
from door.calls.call import Call
from door.calls.screens import Screen, fitted, spoken
from door.descent import awards as named
from door.descent.awards import Award, Look
from door.descent.game import BEST_DAY, DEPTH, DESCENT, PERFECT_DAYS
from door.descent.rules import counted, in_feet
from door.kit import Page, Row, ink
from door.lobby.descent.wording import figure
from door.lobby.layout import filled
from door.lobby.lists import Item, leaf_through, paragraph, subheading
from door.lobby.prompts import BACK, cell, choose, wrapped
from door.store.db.transaction import Transaction
from door.store.descent import awards, shaft
from door.store.descent.shaft import Position
from door.store.halls import halls, standings
from door.store.halls.halls import ALL_TIME
from door.terminal.controls import buttons_for

_PARTS = {"t": "title", "c": "colour", "k": "token"}
_KEYS = "[B] Badges  [T] Title  [C] Colour  [K] Token  [Q] Back"
_LEFT_WIDTH = 37
_FIGURE = """
....####...... ...######..... ..########.... ...RRRRRR..... ...RkRRkR...w. ...RRRRRR..yyy
..########.YYY .##########YYY .R.######..yyy ...ww..ww.....
"""


class _Card(Struct, frozen=True):
    name: str
    position: Position
    held: list[str]
    look: Look
    badges: list[Award]
    figures: list[tuple[str, str]]
    bests: list[tuple[str, str]]  # each game's first hall of single plays, for all time


def _card(tx: Transaction, player: int, name: str) -> _Card:
    games = [game for game in tx.games.values() if tx.settings.options(game).enabled]
    position, bests = shaft.position(tx, player), []
    if best_day := halls.own(tx, DESCENT, BEST_DAY, ALL_TIME, player):
        bests.append(("Best day", best_day.shown))
    for game in games:
        hall = min(game.halls, key=lambda each: not each.single_play, default=None)
        if hall and (entry := halls.own(tx, game, hall, ALL_TIME, player)):
            bests.append((f"{game.title}: {hall.title.lower()}", entry.shown))
    figures = [
        ("Depth", in_feet(position.feet) + (f" #{position.own.rank}" if position.own else "")),
        ("All seasons", in_feet(standings.value_of(tx, DESCENT, DEPTH, ALL_TIME, player))),
        ("Days in a row", str(position.streak)),
        ("Perfect days", str(standings.value_of(tx, DESCENT, PERFECT_DAYS, ALL_TIME, player))),
    ]
    held, look = list(awards.held(tx, player)), awards.look_of(tx, player)
    return _Card(name, position, held, look, named.badges(games), figures, bests)


async def player_card(call: Call) -> None:
    while True:
        card = await call.read(_card, call.player.id, call.player.name)
        key = await choose(call, _screen(card), ("b", "enter", *_PARTS, *BACK), DESCENT)
        if key == "b":
            await leaf_through(call, "Badges", _feats(card), DESCENT)
        elif part := _PARTS.get(key):
            names = named.choices(card.held)[part]
            if len(names) == 1:
                call.console.notify(f"You have no other {part} yet.")
                continue
            following = names[(names.index(getattr(card.look, part)) + 1) % len(names)]
            await call.write(awards.choose_look, call.player.id, part, following)
        else:
            return


def _award_row(award: Award, card: _Card, cells: int) -> Row:
    if award.key in card.held:
        return ink("♦ ", award.colour) + cell(award.title, cells - 2, kit.WHITE)
    return cell(f"· {award.title}", cells, kit.DARK_GREY)


def _count(listed: list[Award], card: _Card) -> str:
    return f"{sum(award.key in card.held for award in listed)} of {len(listed)}"


def _feats(card: _Card) -> list[Item]:
    def item(award: Award) -> Item:
        said = f"{award.title}, {'earned' if award.key in card.held else 'not yet'}: {award.feat}"
        feat = [kit.blank(3) + row for row in wrapped(award.feat, kit.NARROW - 4, kit.GREY)]
        wide = kit.blank(3) + _award_row(award, card, 22) + ink(award.feat)
        return Item(said, [wide], [ink(" ") + _award_row(award, card, 22), *feat])

    return [
        *(paragraph(line, kit.LIGHT_CYAN) for line in named.next_unlocks(card.held)),
        subheading("Badges", DESCENT.palette),
        *map(item, card.badges),
        subheading("Titles", DESCENT.palette),
        *map(item, named.TITLES),
    ]


def _identity(card: _Card, cells: int) -> list[Row]:
    look = card.look
    words = [
        b"",
        ink(f"{look.mark} {card.name}", look.ink),
        ink(look.title or "No title yet", kit.YELLOW if look.title else kit.DARK_GREY),
        ink(f"Titles: {_count([*named.TITLES], card)}"),
        ink(f"Badges: {_count(card.badges, card)}"),
    ]
    picture = kit.picture(_FIGURE, kit.LEGEND | {"#": look.ink & 7})
    rows = [one + ink(" ") + other for one, other in zip(picture, words, strict=True)]
    return [*rows, b"", *(figure(label, value, cells) for label, value in card.figures)]


def _screen(card: _Card) -> Screen:
    def page(cells: int) -> Page:
        width, colour = _LEFT_WIDTH if cells == kit.WIDTH else cells, card.look.ink & 7
        bests = [figure(label, value, width - 4) for label, value in card.bests]
        left = [
            *kit.box(_identity(card, width - 4), width, colour, card.position.season),
            *kit.box(filled(bests or [ink("None yet.")], kit.HEIGHT - 14), width, colour, "Bests"),
        ]
        if cells != kit.WIDTH:
            left[-2] = kit.overlay(left[-2:], 2, 0, [kit.marked("[T] Title [C] Colour [K] Token")])[
                0
            ]
            return Page(left, "[B] Badges  [Q] Back", "Card", buttons=buttons_for(_KEYS))
        inner = cells - width - 4
        titles = _two_abreast([*named.TITLES], card, inner)
        # If they do not all fit, those earned come first.
        room = 2 * (kit.HEIGHT - len(titles) - 4)
        shown = sorted(card.badges, key=lambda each: each.key not in card.held)[:room]
        badges = _two_abreast([each for each in card.badges if each in shown], card, inner)
        right = [
            *kit.box(titles, inner + 4, colour, "Titles"),
            *kit.box(filled(badges, room // 2), inner + 4, colour, "Badges"),
        ]
        return Page([*map(bytes.__add__, left, right)], _KEYS, "Your card")

    look, earned = card.look, [each.title for each in card.badges if each.key in card.held]
    lines = [f"{card.name}, {look.title or 'with no title yet'}."]
    lines.append(f"Your token is a {look.colour} {look.token}.")
    lines += [f"{label}: {value}." for label, value in (*card.figures, *card.bests)]
    lines.append(f"{counted(len(earned), 'badge')}{': ' * bool(earned)}{', '.join(earned)}.")
    return fitted(page, lambda: spoken("Your card", lines, _KEYS))


def _two_abreast(listed: list[Award], card: _Card, cells: int) -> list[Row]:
    half = -(-len(listed) // 2)
    rows = [_award_row(award, card, cells // 2) for award in listed]
    return [b"".join(rows[at::half]) for at in range(half)]
