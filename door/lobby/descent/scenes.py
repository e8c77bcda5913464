"""Screens that are a picture and a few words."""

from collections.abc import Callable, Sequence

from door import kit
from door.calls.screens import Screen, fitted, spoken
from door.descent import art
from door.descent.house_rivals import HouseRival
from door.kit import Page, Row
from door.lobby.descent.wording import centred

_CONTINUE = "[Enter] Continue"


def _scene(
    title: str, picture: Callable[[int], list[Row]], words: Sequence[tuple[str, int]], keys: str
) -> Screen:
    def page(cells: int) -> Page:
        gap = [b""] * (cells == kit.WIDTH)
        text = [row for line, colour in words for row in (*gap, *centred(line, cells, colour))]
        rows = [*picture(cells)[: kit.HEIGHT - len(text)], *text]
        return Page([b""] * ((kit.HEIGHT - len(rows)) // 2) + rows, keys, title)

    return fitted(page, lambda: spoken(title, (line for line, _ in words), keys))


def rival_passed(rival: HouseRival) -> Screen:
    def picture(cells: int) -> list[Row]:
        rows = art.portrait(rival.drawing, 3 if cells == kit.WIDTH else 2)
        return [*(kit.centre(row, cells) for row in rows), b""]

    words = (
        (f"You pass the {rival.name}, a house rival.", kit.WHITE),
        (f'"{rival.passed}"', rival.colour),
        (f"Your new title is {rival.title}.", kit.YELLOW),
    )
    return _scene("A new title", picture, words, _CONTINUE)


def the_bottom() -> Screen:
    words = ((f"At the bottom lives {art.DWELLER}.", kit.YELLOW), (art.DWELLER_STORY, kit.GREY))
    return _scene("The bottom", art.dweller, words, _CONTINUE)


def dealing() -> Screen:
    return _scene("One moment", _unlit, [("Dealing...", kit.WHITE)], "")


def _unlit(cells: int) -> list[Row]:
    return [*art.lanterns(0, cells), b""]


def digging() -> Screen:
    words = [("This room is still being dug. It will open in a few seconds.", kit.WHITE)]
    return _scene("One moment", _unlit, words, "[Q] Back")
