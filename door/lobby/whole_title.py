"""A sysop's title picture on a page of its own, when a prompt or the news would cover its foot."""

from door import kit
from door.base.clock import SECOND
from door.calls.call import Call
from door.lobby.title import own_title, title_page

_LONGEST_LOOK = 8 * SECOND


async def show_whole_title(call: Call, foot: int) -> None:
    """A letter or digit ends it and is kept, so a caller who knows the way need not wait."""
    console, settings = call.console, call.host.settings
    until = console.now() + _LONGEST_LOOK
    while console.display == "wide" and len(own_title(settings).rows) > kit.HEIGHT - foot:
        call.show(title_page(settings, [], "[Enter] Go on"))
        if not (console.events or console.ending):
            await console.wait((until - console.now()) / SECOND)
        if console.events:
            if getattr(console.events[0], "name", " ") in ("enter", "esc", " "):
                console.events.popleft()
            return
        if console.ending or console.now() >= until:
            return
