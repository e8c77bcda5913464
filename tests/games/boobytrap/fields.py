"""Fields laid out for tests."""

from games.boobytrap.grid import COLUMNS


def at(column, row):
    return row * COLUMNS + column


def mask(*squares):
    return sum(1 << square for square in set(squares))


def drawn(picture, marks):
    """The squares that show one of these marks, in a picture of the field's top left corner."""
    lines = enumerate(picture.split())
    return mask(*(at(x, y) for y, line in lines for x, mark in enumerate(line) if mark in marks))
