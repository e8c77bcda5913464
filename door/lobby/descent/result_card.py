"""The day's result card, laid out so that it can be copied from the screen."""

from door import kit
from door.calls.call import Call
from door.calls.screens import fitted, spoken
from door.descent import art
from door.descent.game import DESCENT
from door.descent.rules import FEET_PER_LANTERN
from door.kit import Page, ink
from door.lobby.descent.wording import centred
from door.lobby.ornaments import over_the_cellar
from door.lobby.prompts import BACK, choose
from door.store.descent import result_cards
from door.terminal.controls import LobbyPage

_KEYS = "[Enter] Continue"


async def result_card(call: Call) -> None:
    card = await call.read(result_cards.card_of, call.player.id)
    web = call.host.settings.web
    address = web.origins[0].rstrip("/") + card.path if web.enabled and web.origins else ""
    copy = "\n".join([*card.lines, address or card.path])
    lit, most = (feet // FEET_PER_LANTERN for feet in (card.day.feet, card.day.most_feet))
    hint = "Copy this into a message. It gives nothing away."

    def page(cells: int) -> Page:
        # Nothing stands beside the lines, since a terminal's selection would take that too.
        lines = [*card.lines, *(address[at : at + cells] for at in range(0, len(address), cells))]
        rule = ink("─" * cells, kit.BROWN)
        rows = [*art.lantern_string(lit, most, cells), *centred(hint, cells, kit.CYAN), rule]
        rows += [*(ink(line, kit.WHITE)[: 2 * cells] for line in lines), rule]
        rows = over_the_cellar(rows, cells)[: kit.HEIGHT]
        return LobbyPage(rows, _KEYS, "Result card", copy=copy)

    screen = fitted(page, lambda: spoken("Result card", [hint, *card.lines, address], _KEYS))
    await choose(call, screen, ("enter", " ", *BACK), DESCENT)
