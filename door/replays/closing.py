"""How a play ended, from its stored result: in words, and as a replay's closing frame."""

import textwrap

from door import kit
from door.kit import Game, Result, Row
from door.store.plays.plays import UNFINISHED
from door.store.plays.replays import Recent, Replay

_STRUCK = "Struck from the halls."
_LANTERNS = ("No lantern.", "One lantern.", "Two lanterns.", "Three lanterns.")


def in_words(result: Result | None, game: Game | None) -> str:
    """`result` is None for a play that goes on."""
    if result is None:
        return "Still playing."
    if result.outcome == UNFINISHED.outcome and not result.figures:
        return "Left unfinished, with no score."
    if game and game.describe and (words := game.describe(result)):
        return words
    figures = ", ".join(f"{name} {value:,}" for name, value in result.figures.items())
    outcome = result.outcome or "ended"
    outcome = outcome[0].upper() + outcome[1:]
    return f"{outcome}: {figures}." if figures else f"{outcome}."


def own_result(replay: Replay, game: Game | None) -> str:
    sentences = [in_words(replay.result, game)]
    if replay.lanterns is not None:
        sentences.append(_LANTERNS[replay.lanterns])
    if replay.struck:
        sentences.append(_STRUCK)
    return " ".join(sentences)


def listed_result(play: Recent, game: Game | None) -> str:
    """A result for a list. "Struck" comes first, as the end of a long line may be cut off."""
    words = in_words(play.result, game)
    return f"{_STRUCK} {words}" if play.struck else words


def others_results(replay: Replay, game: Game | None) -> list[str]:
    return [f"{name}: {in_words(result, game)}" for name, result in replay.opponents]


def closing_rows(replay: Replay, game: Game | None, cells: int) -> list[Row]:
    """The result has a page of its own, so that it covers no finished board."""

    def lines(text: str, colour: int) -> list[Row]:
        wrapped = textwrap.wrap(kit.showable(text), cells - 2)
        return [kit.centre(kit.ink(line, colour), cells) for line in wrapped]

    palette = game.palette if game else kit.Palette(kit.BLUE, kit.LIGHT_CYAN, kit.YELLOW)
    day = replay.ended_on
    others = [row for text in others_results(replay, game) for row in lines(text, kit.GREY)]
    words = [*lines(replay.name, kit.WHITE), *lines(own_result(replay, game), palette.highlight)]
    if others:
        words += [b"", *others]
    date = kit.ink(f" {day.day} {day:%B %Y} ", palette.accent)
    rule = kit.ink("─" * ((min(cells, 60) - 2 - kit.width(date)) // 2), kit.DARK_GREY)
    words += [b"", kit.centre(rule + date + rule, cells)]
    art = game and (game.art if cells == kit.WIDTH else game.narrow_art)
    rows = [*art(), b"", *words] if art else words
    rows = words if len(rows) > kit.HEIGHT else rows
    return [*[b""] * ((kit.HEIGHT - len(rows)) // 2), *rows][: kit.HEIGHT]
