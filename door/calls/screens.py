"""A screen, written once for the three displays.

Most screens need no more than `door.lobby.prompts` (tell, confirm, ask, choose) and
`door.lobby.lists` (pick, leaf_through), which suit themselves to the display. Any other gives
`call.show` a `Screen`, in a loop with `call.key`:

    def page(cells: int) -> Page: ...  # cells is kit.WIDTH or kit.NARROW

    while True:
        call.show(fitted(page, lambda: spoken("Wall", lines, "[W] Write  [Q] Back")))
        if await call.key() in BACK:
            return

Only the view in use is called. `call.key` gives "" after a resize, so the loop draws again. A click
on any `[K] Key` is that key. In plain text a typed line is a key too: `w` or `write` is "w", and an
empty line is "enter". Showing a narration again says only its new lines, so a timer costs nothing.

A large screen keeps its views apart, as `Screen(wide, narrow, plain)`: see `door.lobby.menu_views`.
"""

from collections.abc import Callable, Iterable

from msgspec import Struct

from door import kit
from door.calls.console import Console
from door.kit import Narration, Page, Palette, TextField
from door.terminal.controls import labelled_keys


class Screen(Struct, frozen=True):
    wide: Callable[[], Page]
    narrow: Callable[[], Page]
    plain: Callable[[], Narration]
    field: TextField | None = None  # what is being typed into
    hub: bool = False  # callers keep coming back to it, so in plain text they hear only what is new

    def page(self, cells: int) -> Page:
        return self.wide() if cells == kit.WIDTH else self.narrow()

    def show_on(self, console: Console, palette: Palette, trail: tuple[str, ...]) -> None:
        if console.display == "plain":
            narration = self.plain()
            console.narrate(narration, (trail, narration.prompt), self.field, self.hub)
        else:
            masked = self.field is not None and self.field.masked
            console.show(self.page(console.cells), palette, trail, masked)


def fitted(page: Callable[[int], Page], plain: Callable[[], Narration]) -> Screen:
    """A screen whose one function draws it at either width."""
    return Screen(lambda: page(kit.WIDTH), lambda: page(kit.NARROW), plain)


def fixed(page: Page) -> Screen:
    """A page that has no other views. It is cut at the narrow edge, or read out row by row."""
    return fitted(
        lambda _: page,
        lambda: spoken(page.title, (kit.plain(row).strip() for row in page.rows), page.keys),
    )


def spoken(prompt: str, lines: Iterable[str], keys: str) -> Narration:
    """These lines, then the choices in `keys`. The prompt names the screen, so keep it steady."""
    choices = list(labelled_keys(keys))
    offer = ", ".join(f"{name} {label}".strip() for name, label in choices)
    return Narration(
        status=[*filter(None, lines), *[f"{offer}."] * bool(offer)],
        prompt=prompt,
        commands=[f"{name}: {label}" for name, label in choices],
    )
