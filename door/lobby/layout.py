"""Helps to lay out a narrow page, whose key bar cannot hold every key."""

from collections.abc import Iterable, Sequence

from door import kit
from door.kit import Palette, Row, ink
from door.terminal.controls import Link, LobbyPage, buttons_for


def filled(rows: Sequence[Row], height: int) -> list[Row]:
    """Exactly this many rows."""
    return [*rows, *[b""] * height][: max(0, height)]


def flowed(pieces: Iterable[Row], gap: Row, cells: int = kit.NARROW) -> list[Row]:
    """As many whole pieces on each row as fit, in its middle."""
    rows: list[Row] = []
    for piece in pieces:
        if rows and kit.width(rows[-1] + gap + piece) <= cells:
            rows[-1] += gap + piece
        else:
            rows.append(piece)
    return [kit.centre(row, cells) for row in rows]


def key_rows(keys: Sequence[str], palette: Palette) -> list[Row]:
    return flowed((kit.marked(key, kit.GREY, palette.highlight) for key in keys), ink("  "))


def narrow_page(
    rows: Sequence[Row],
    more: Sequence[str],
    bar: str,
    palette: Palette,
    title: str = "",
    links: Sequence[Link] = (),
) -> LobbyPage:
    """The keys in `more` stand at the foot of the page, above those in the bar."""
    foot = key_rows(more, palette)
    rows = [*filled(rows, kit.HEIGHT - len(foot)), *foot]
    return LobbyPage(rows, bar, title, buttons=buttons_for("  ".join([*more, bar])), links=links)
