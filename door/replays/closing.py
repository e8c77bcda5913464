"""How a play ended, from its stored result: in words, and as a replay's closing frame."""

from door import kit
from door.kit import Game, Result, Row
from door.store.plays.plays import UNFINISHED
from door.store.plays.replays import Recent, Replay
from door.terminal import frame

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
    outcome = kit.capitalised(result.outcome or "ended")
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

    rows = _closing_words(replay, game, cells)
    if game and (art := game.art if cells == kit.WIDTH else game.narrow_art):
        with_art = [*art(), b"", *rows]
        if len(with_art) <= kit.HEIGHT:
            rows = with_art
    above = [b""] * ((kit.HEIGHT - len(rows)) // 2)
    return [*above, *rows][: kit.HEIGHT]


def _closing_words(replay: Replay, game: Game | None, cells: int) -> list[Row]:
    palette = game.palette if game else frame.PALETTE
    rows = kit.centred_lines(replay.name, kit.WHITE, cells)
    rows += kit.centred_lines(own_result(replay, game), palette.highlight, cells)
    if others := others_results(replay, game):
        rows.append(b"")
        for text in others:
            rows += kit.centred_lines(text, kit.GREY, cells)
    day = replay.ended_on
    date = kit.ink(f" {day.day} {day:%B %Y} ", palette.accent)
    rule = kit.ink("─" * ((min(cells, 60) - 2 - kit.width(date)) // 2), kit.DARK_GREY)
    return [*rows, b"", kit.centre(rule + date + rule, cells)]
