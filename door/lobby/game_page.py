"""A game's page: its picture, the caller's games left and their bests."""

from msgspec import Struct

from door import kit
from door.calls.call import Call
from door.kit import Game, Page, Row, ink
from door.lobby import online, options, tables
from door.lobby.art import banner
from door.lobby.feedback import feedback
from door.lobby.playing import play
from door.lobby.prompts import BACK, choose
from door.lobby.replay import own_replays
from door.lobby.scores import scores
from door.lobby.trouble import despite_trouble
from door.lobby.welcome import has_news, welcome
from door.store.db.transaction import Transaction
from door.store.halls import halls
from door.store.halls.halls import Entry
from door.store.players.calls import Arrival
from door.store.plays import allotments, daily
from door.store.plays.allotments import Allotment
from door.store.plays.tables import Listing, listed_for

_ART_ROWS = 13
_BOX_ROWS = kit.HEIGHT - _ART_ROWS - 2
_LEFT_WIDTH = 32
_KEYS = "[P] Play  [I] Instructions  [S] Scores  [R] Replays  [F] Feedback  [Q] Back"


class Overview(Struct, frozen=True):
    allotment: Allotment
    bests: list[Entry | None]  # for each hall
    leaders: list[Entry | None]
    daily: daily.Daily | None
    tables: list[Listing]


def overview(tx: Transaction, player: int, game: Game, level: int | None) -> Overview:
    places = [(hall, halls.main_period(tx, hall)) for hall in game.halls[: _BOX_ROWS // 2]]
    return Overview(
        allotments.allotment(tx, player, game, level),
        [halls.own(tx, game, hall, period, player) for hall, period in places],
        [next(iter(halls.top(tx, game, hall, period, 1)), None) for hall, period in places],
        daily.status(tx, player, game) if game.daily else None,
        [each for each in listed_for(tx, player) if each.game == game.name] if game.tables else [],
    )


async def game_page(call: Call, game: Game, arrival: Arrival | None = None) -> None:
    """With an `arrival`, this page is the whole door, so it also offers the lobby's screens."""
    unread = arrival if arrival and has_news(arrival) else None

    async def visit() -> bool:
        nonlocal unread
        call.do(f"Looking at {game.title}")
        call.host.refresh()
        seen = await call.read(overview, call.player.id, game, call.visit.level)
        extras = ["[N] News!"] * bool(unread) + ["[W] Who's on", "[O] Options"] * bool(arrival)
        keys = [*"pisrf", "enter", *BACK, *(extra[1].lower() for extra in extras)]
        keys += ["d"] * bool(game.daily) + ["t"] * game.tables
        match await choose(call, _page(game, seen, extras), keys, game):
            case "p" | "enter":
                await play(call, game)
            case "d":
                await play(call, game, is_daily=True)
            case "t":
                await tables.table_list(call, game)
            case "i":
                await instructions(call, game)
            case "s":
                await scores(call, game)
            case "r":
                await own_replays(call, game)
            case "f":
                await feedback(call, game)
            case "w":
                await online.who_is_online(call)
            case "o":
                await options.options(call)
            case "n" if unread:
                await welcome(call, unread)
                unread = None
            case _:
                return False
        return True

    if unread:
        due = "It is your turn at a table. " * bool(unread.tables_due)
        call.console.notify(f"{due}There is news since your last call: press N.")
    await despite_trouble(call, visit, game)


async def instructions(call: Call, game: Game) -> None:
    pages = kit.help_pages(game.help or game.blurb, game.palette)
    turns = {"left": -1, "up": -1, "pgup": -1, "backspace": -1}
    turns |= dict.fromkeys(("right", "down", "pgdn", " ", "enter"), 1)
    number = 0
    while number < len(pages):
        keys = f"[Enter] {'Next' if number + 1 < len(pages) else 'Done'}  "
        keys += "[Left] Previous  " * bool(number) + "[Q] Back"
        page = Page(pages[number], keys, f"Instructions {number + 1}/{len(pages)}")
        if (key := await choose(call, page, [*turns, *BACK], game)) in BACK:
            return
        number = max(0, number + turns[key])


def daily_line(status: daily.Daily, invitation: Row) -> Row:
    if status.own:
        return ink("Today: ") + ink(f"#{status.own.rank} with {status.own.shown}", kit.LIGHT_GREEN)
    return ink("Today's try is spent.") if status.tried else invitation


def _page(game: Game, seen: Overview, extras: list[str]) -> Page:
    art = (
        game.art()
        if game.art
        else [b""] * 4 + [*banner(game.title), b"", kit.centre(ink(game.blurb))]
    )
    rows = [*art, *[b""] * _ART_ROWS][:_ART_ROWS]
    colour = game.palette.bar or kit.GREY
    left = kit.box(_filled(_games(game, seen)), _LEFT_WIDTH, colour, "Your games")
    right = kit.box(_filled(_bests(game, seen)), kit.WIDTH - _LEFT_WIDTH, colour, "Your bests")
    rows += map(bytes.__add__, left, right)
    if extras:
        row = kit.marked(f" {'  '.join(extras)} ", kit.WHITE, game.palette.highlight)
        rows = kit.overlay(rows, kit.WIDTH - 2 - kit.width(row), kit.HEIGHT - 1, [row])
    return Page(rows, _KEYS)


def _filled(rows: list[Row]) -> list[Row]:
    return [*rows, *[b""] * _BOX_ROWS][:_BOX_ROWS]


def _games(game: Game, seen: Overview) -> list[Row]:
    def figure(label: str, value: object) -> Row:
        return ink(f"{label}: ") + ink(str(value), kit.WHITE)

    left = seen.allotment
    rows = [
        figure("Games left", "no limit" if left.today is None else left.today),
        figure("Make-up games", left.make_up),
        figure("Extra games", left.granted) if left.granted else b"",
    ]
    if game.daily and seen.daily:
        rows += [
            kit.marked(f"[D] {game.daily.title}", kit.WHITE, game.palette.highlight),
            daily_line(seen.daily, ink("One try, the same for all.")),
            figure("Days in a row", seen.daily.streak),
        ]
    if game.tables:
        rows.append(tables.summary(seen.tables))
    return rows


def _bests(game: Game, seen: Overview) -> list[Row]:
    inner = kit.WIDTH - _LEFT_WIDTH - 4
    rows = []
    for hall, best, leader in zip(game.halls, seen.bests, seen.leaders, strict=False):
        own = ink("not placed", kit.DARK_GREY)
        if best:
            own = ink(f" {best.shown}", kit.WHITE) + ink(f" #{best.rank}", game.palette.highlight)
        rows.append(kit.spread(ink(hall.title, game.palette.accent), own, inner))
        if leader is None:
            rows.append(ink("  Nobody is in this hall yet.", kit.DARK_GREY))
        elif leader == best:
            rows.append(ink("  You lead this hall."))
        else:
            rows.append(
                kit.spread(ink(f"  Led by {leader.full_name}"), ink(f" {leader.shown}"), inner)
            )
    return rows
