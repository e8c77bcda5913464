"""The two sides of a challenge face to face: before it is taken, and with its verdict."""

from collections.abc import Sequence
from functools import cache

from msgspec import Struct

from door import kit
from door.calls.screens import Screen, fitted, spoken
from door.descent.art import portrait
from door.kit import Page, Row, ink
from door.lobby.art import banner
from door.lobby.prompts import counted, wrapped
from door.store.rivals.challenges import Challenge
from door.store.rivals.rivalries import HOUSE, Score
from door.store.rivals.takes import Take

_CALLER = (
    "....wwYYww.... ...wwwYYwww... ..wwwwwwwwww.. ....RkRRkR.... "
    "....RRRRRR.... ..##########.. .R.########.R. ....##..##...."
)
_VERSUS = "Y...Y..YYY Y...Y.Y... R...R..RR. .R.R.....R ..r...rrr."
_VERDICTS = {1: "You win", 0: "A draw", -1: "You lose"}

Words = Sequence[tuple[str, int]]


class _Side(Struct, frozen=True):
    name: str
    drawing: str
    colour: int
    summary: str
    is_winner: bool = False


def briefing(you: str, challenge: Challenge, score: Score) -> Screen:
    title, name = challenge.game.title, challenge.challenger.name
    days = challenge.days_left
    closes = "It closes tonight." if days == 1 else f"It is open for {counted(days, 'day')}."
    terms = "One free try at the same deal. The top bar shows their pace and yours."
    words = [*_line(challenge), (f"{score.sentence} {closes}", kit.CYAN), (terms, kit.GREY)]
    said = [f"{name} challenges you at {title}: {challenge.summary}.", *(text for text, _ in words)]
    said[-1] = "One free try at the same deal. You will hear their pace as you go."
    sides = (_you(you, "to play"), _challenger(challenge))
    return _screen(title, "Challenge", sides, words, said, "[Enter] Take it  [Q] Not now")


def verdict(challenge: Challenge, take: Take, score: Score) -> Screen:
    assert take.verdict is not None
    heading = _VERDICTS[take.verdict]
    ours = _you(take.taker.name, take.summary, take.verdict > 0)
    theirs = _challenger(challenge, take.verdict < 0)
    words = [(score.sentence, kit.YELLOW)]
    if challenge.challenger.player:
        words.append((f"{theirs.name} hears how it went.", kit.GREY))
    else:
        words.append(("A house rival can challenge you once a day.", kit.GREY))
    said = [f"{heading}. You: {ours.summary}. {theirs.name}: {theirs.summary}.", score.sentence]
    return _screen(heading, "Verdict", (ours, theirs), words, said, "[Enter] Continue")


def _line(challenge: Challenge) -> Words:
    house = HOUSE.get(challenge.challenger.house)
    line = house.dare if house else challenge.line
    return [(f'"{line}"', kit.WHITE)] if line else []


def _you(name: str, summary: str, is_winner: bool = False) -> _Side:
    return _Side(name, _caller_in("g"), kit.LIGHT_GREEN, summary, is_winner)


def _challenger(challenge: Challenge, is_winner: bool = False) -> _Side:
    house = HOUSE.get(challenge.challenger.house)
    drawing, colour = (house.drawing, house.colour) if house else (_caller_in("c"), kit.LIGHT_CYAN)
    return _Side(challenge.challenger.name, drawing, colour, challenge.summary, is_winner)


def _caller_in(colour: str) -> str:
    return _CALLER.replace("#", colour)


def _screen(
    heading: str, title: str, sides: tuple[_Side, _Side], words: Words, said: list[str], keys: str
) -> Screen:
    def page(cells: int) -> Page:
        wide = cells == kit.WIDTH
        text = [
            kit.centre(row, cells)
            for line, colour in words
            for row in (*[b""] * (not wide), *wrapped(line, cells - 1, colour))
        ]
        rows = [*banner(heading, cells), b"", *_facing(sides, cells), *[b""] * wide, *text]
        return Page(rows[: kit.HEIGHT], keys, title)

    return fitted(page, lambda: spoken(title, said, keys))


def _facing(sides: tuple[_Side, _Side], cells: int) -> list[Row]:
    wide = cells == kit.WIDTH
    each = 32 if wide else 19
    left, right = (_panel(side, each, 2 if wide else 1) for side in sides)
    rows = [
        kit.spread(ink(" " * wide) + one, other + ink(" " * wide), cells)
        for one, other in zip(left, right, strict=True)
    ]
    if wide:
        return kit.overlay(rows, (cells - 9) // 2, 4, _versus())
    return kit.overlay(rows, each, 3, [ink("v", kit.YELLOW)])


@cache
def _versus() -> list[Row]:
    return kit.picture(_VERSUS)


def _panel(side: _Side, cells: int, scale: int) -> list[Row]:
    """The winner's has a mark as well as a colour."""
    inner, lines = cells - 4, 3 - scale

    def text(words: str, colour: int) -> list[Row]:
        return [*wrapped(words, inner, colour), b"", b""][:lines]

    rows = [*portrait(side.drawing, scale), *text(side.name, side.colour)]
    rows += text(side.summary, kit.WHITE)
    border, mark = (kit.YELLOW, "♦ Winner ♦") if side.is_winner else (kit.DARK_GREY, "")
    return kit.box([kit.centre(row, inner) for row in rows], cells, border, mark)
