"""A player's card: depth, streak, days, bests, titles and badges, and the look that they unlock."""

from functools import partial

from msgspec import Struct

from door import kit, ui
from door.calls.call import Call
from door.descent import awards as named
from door.descent.awards import Award, Look
from door.descent.game import BEST_DAY, DEPTH, DESCENT, PERFECT_DAYS
from door.descent.rules import in_feet, in_lanterns
from door.kit import Row, ink
from door.lobby.descent import wording
from door.lobby.descent.calendar import Calendar, first_day_shown
from door.store.db.transaction import Transaction
from door.store.descent import awards, climbs, tries
from door.store.halls import halls, seasons, standings
from door.store.halls.halls import ALL_TIME
from door.store.players import players

_PARTS = {"t": "title", "c": "colour", "k": "token"}
_LEFT_CELLS = 39
_FIGURE = """
....####...... ...######..... ..########.... ...RRRRRR..... ...RkRRkR...w. ...RRRRRR..yyy
..########.YYY .##########YYY .R.######..yyy ...ww..ww.....
"""


class Card(Struct, frozen=True):
    name: str
    held: list[str]  # the awards' keys, the earliest first
    look: Look
    badges: list[Award]
    figures: list[tuple[str, str]]
    bests: list[ui.Entry]  # each game's first hall of single plays, for all time
    calendar: Calendar

    def count(self, listed: list[Award]) -> str:
        return f"{sum(award.key in self.held for award in listed)} of {len(listed)}"


def card_of(tx: Transaction, player: int) -> Card:
    games = [game for game in tx.games.values() if tx.settings.options(game).enabled]
    who, climb = players.get(tx, player), climbs.climb_of(tx, player)
    season = seasons.current(tx)
    race = halls.own(tx, DESCENT, DEPTH, season.id, player)
    figures = [
        ("Depth", in_feet(climb.feet)),
        ("Season", f"{in_lanterns(race.standing.value)}, #{race.rank}" if race else "not placed"),
        ("Streak", wording.streak(climb.streak)),
        ("Best streak", kit.counted(climb.streak.best, "day")),
        ("Best day", in_lanterns(standings.value_of(tx, DESCENT, BEST_DAY, ALL_TIME, player))),
        ("Perfect days", str(standings.value_of(tx, DESCENT, PERFECT_DAYS, ALL_TIME, player))),
    ]
    bests = []
    for game in games:
        hall = min(game.halls, key=lambda each: not each.single_play, default=None)
        if hall and (entry := halls.own(tx, game, hall, ALL_TIME, player)):
            cells: list[ui.Words] = [ink(game.title, game.palette.accent), hall.title, entry.shown]
            bests.append(ui.Entry(cells, f"{game.title}, {hall.title.lower()}: {entry.shown}."))
    played = tries.past_days(tx, player, first_day_shown(tx.today))
    span = range(min(tries.first_day_of(tx, player), tx.today), tx.today + 1)
    calendar = Calendar(span, played, climb.streak.saved)
    held, look = list(awards.held(tx, player)), awards.look_of(tx, player)
    return Card(who.name, held, look, named.badges(games), figures, bests, calendar)


async def player_card(call: Call) -> None:
    async def change(card: Card, part: str) -> None:
        names = named.choices(card.held)[part]
        if len(names) == 1:
            call.console.notify(f"You have no other {part} yet.")
        else:
            following = names[(names.index(getattr(card.look, part)) + 1) % len(names)]
            await call.write(awards.choose_look, call.player.id, part, following)

    async def look() -> ui.Screen:
        card = await call.read(card_of, call.player.id)
        actions = [ui.Action("b", "Badges", partial(ui.run, call, _badges_screen(card)))]
        for key, part in _PARTS.items():
            note = f"Change your {part}."
            actions.append(ui.Action(key, part.title(), partial(change, card, part), note))
        return ui.Screen("Your card", [_blocks(card)], actions, game=DESCENT, hub=True)

    await ui.run(call, look)


def _blocks(card: Card) -> ui.Block:
    look, colour = card.look, card.look.ink & 7
    said = [f"{card.name}, {look.title or 'with no title yet'}."]
    said.append(f"Your token is a {look.colour} {look.token}.")
    identity = [ui.Art(partial(_identity, card), said), ui.Facts(card.figures, spread=True)]
    left = [ui.Box("", identity, colour), ui.Box("Your days", [card.calendar], colour)]
    right: list[ui.Block] = []
    if card.bests:
        columns = [ui.Column(), ui.Column(grows=True, if_tight="drop")]
        columns.append(ui.Column(colour=kit.WHITE, right=True))
        right.append(ui.Box("Bests", [ui.Table(columns, card.bests)], colour))
    awarded = ui.Box("Titles and badges", [_Awards(card)], colour, fills=True)
    wide = ui.Columns(ui.Stack(left), ui.Stack([*right, awarded]), _LEFT_CELLS)
    return ui.ByWidth([wide], [*identity, ui.Heading("Your days"), card.calendar, *right])


def _identity(card: Card, cells: int) -> list[Row]:
    look = card.look
    words = [
        b"",
        ink(f"{look.mark} {card.name}", look.ink),
        ink(look.title or "No title yet", kit.YELLOW if look.title else kit.GREY),
        ink(f"Titles: {card.count([*named.TITLES])}"),
        ink(f"Badges: {card.count(card.badges)}"),
    ]
    picture = kit.picture(_FIGURE, kit.LEGEND | {"#": look.ink & 7})
    rows = (one + ink(" ") + other for one, other in zip(picture, words, strict=True))
    return [ui.shortened(row, cells) for row in rows]


class _Awards(ui.Block, frozen=True):
    """Titles and badges in two columns. If not all fit, the latest that were earned are kept."""

    card: Card

    def draw(self, area: ui.Area) -> ui.Drawing:
        by_key = {award.key: award for award in (*named.TITLES, *self.card.badges)}
        keys = [key for key in reversed(self.card.held) if key in by_key]
        keys += [key for key in by_key if key not in keys]
        names = [
            kit.pad(_award_name(award, self.card), area.cells // 2)
            for key, award in by_key.items()
            if key in keys[: 2 * area.height]
        ]
        rows = (len(names) + 1) // 2
        return ui.Drawing([b"".join(names[y::rows]) for y in range(rows)])

    def say(self) -> list[str]:
        every = (*named.TITLES, *self.card.badges)
        earned = ", ".join(award.title for award in every if award.key in self.card.held)
        return [f"You have earned: {earned or 'nothing yet'}."]


def _award_name(award: Award, card: Card) -> Row:
    if award.key in card.held:
        return ink("♦ ", award.colour) + ink(award.title, kit.WHITE)
    return ink(f"· {award.title}", kit.DARK_GREY)


def _badges_screen(card: Card) -> ui.Screen:
    def table(listed: list[Award]) -> ui.Table:
        entries = []
        for award in listed:
            said = f"{award.title}, {'earned' if award.key in card.held else 'not yet'}"
            entries.append(
                ui.Entry([_award_name(award, card), award.feat], f"{said}: {award.feat}")
            )
        return ui.Table([ui.Column(cells=21), ui.Column(if_tight="fold")], entries)

    blocks = [
        *(ui.Text(line, kit.LIGHT_CYAN) for line in named.next_unlocks(card.held)),
        ui.Heading("Titles"),
        table([*named.TITLES]),
        ui.Heading("Badges"),
        table(card.badges),
    ]
    return ui.Screen("Badges", blocks, game=DESCENT)
