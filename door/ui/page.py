"""A screen as one page: its blocks, or a dialog over the page before it, and its keys."""

from msgspec.structs import replace

from door import kit
from door.kit import Page
from door.terminal.controls import LobbyPage
from door.ui import layout
from door.ui.actions import Action
from door.ui.blocks import labelled
from door.ui.containers import Stack
from door.ui.drawing import Area, Drawing, links_to, padded, stacked
from door.ui.legend import buttons, legend
from door.ui.place import Place


def full_page(place: Place, cells: int) -> LobbyPage:
    screen, area, foot_rows = place.screen, _area(place, cells), 0
    wanted = place.page
    while True:  # keys that spill from the bar take rows, which may change the pages and the keys
        pages = layout.pages_of(place, replace(area, height=kit.HEIGHT - foot_rows))
        place.page = wanted
        place.count_pages(len(pages))
        body = pages[place.page]
        place.in_sight = body.entries or range(0)
        listed, on_the_page = _listed(place), {link.key for link in body.links}
        keys = legend([action for action in listed if action.key not in on_the_page], area)
        if len(keys.foot.rows) <= foot_rows:
            break
        foot_rows = len(keys.foot.rows)
    body = replace(body, rows=padded(body.rows, kit.HEIGHT - len(keys.foot.rows)))
    whole = stacked([body, keys.foot])
    return LobbyPage(
        whole.rows,
        keys.bar,
        f"{screen.title} {place.page + 1}/{place.pages}" if place.pages > 1 else screen.title,
        whole.cursor,
        private=screen.private or place.field is not None,
        buttons=buttons(listed),
        links=[*whole.links, *keys.bar_links],
        ice=screen.ice,
        copy=screen.copy,
    )


def dialog_page(place: Place, behind: Page, cells: int) -> LobbyPage:
    """Draw a dialog over a page. Its choices are in the box, and in the bar if they fit."""
    screen, area, listed = place.screen, _area(place, cells), _listed(place)
    inside = layout.dialog_area(area)
    drawing = Stack(screen.blocks).draw(inside)
    if not place.field:
        drawing = stacked([drawing, _choices(listed, inside)])
    drawing = layout.in_a_dialog(drawing, behind.rows, area)
    keys = legend(listed, area)
    if keys.foot.rows:
        keys = legend([replace(action, label="", short="") for action in listed], area)
    return LobbyPage(
        drawing.rows,
        keys.bar,
        behind.title,
        drawing.cursor,
        private=behind.private or place.field is not None,
        buttons=buttons(listed),
        links=[*drawing.links, *keys.bar_links],
    )


def _choices(actions: list[Action], area: Area) -> Drawing:
    """Draw the choices on one row if they fit, and otherwise on a row each."""
    names = [labelled(action, area, kit.GREY) for action in actions]
    if kit.width(line := kit.ink("  ").join(names)) <= area.text_cells:
        names = [line]
    rows = [b"", *(kit.blank(area.margin) + name for name in names)]
    return Drawing(rows, links_to(actions, rows))


def _area(place: Place, cells: int) -> Area:
    wide = cells == kit.WIDTH
    return Area(
        cells, kit.HEIGHT, place.screen.palette, wide, 3 if wide else 1, chosen=place.chosen
    )


def _listed(place: Place) -> list[Action]:
    return [action for action in place.actions(plain=False) if action.listed]
