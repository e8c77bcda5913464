"""A game's instructions, a page at a time or read out a section at a time."""

import re

from door import kit
from door.calls.call import Call
from door.kit import Game
from door.lobby.lists import turn_pages

_DURING_PLAY = "In plain text you type commands. During play, a question mark lists them."


async def instructions(call: Call, game: Game) -> None:
    text = game.help or game.blurb
    await turn_pages(
        call,
        "Instructions",
        lambda cells: kit.help_pages(text, game.palette, cells),
        lambda: _sections(text),
        game,
    )


def _sections(text: str) -> list[list[str]]:
    """Paragraphs and the rows of tables become sentences, and diagrams are left out."""
    sections = []
    for section in filter(None, re.split(r"^(?=# )", text.strip(), flags=re.MULTILINE)):
        lines = re.sub(r"(?m)^([^\s#].*(?:\n[^\s#].*)*)", _joined, section).splitlines()
        bare = (re.sub(r"[][]|^# ", "", line).strip() for line in lines)
        rows = (re.sub(r"\s{2,}", ": ", line) for line in bare if re.search(r"[A-Za-z]{3}", line))
        sections.append([row + "." * row[-1].isalnum() for row in rows])
    return [[_DURING_PLAY, *first] for first in sections[:1]] + sections[1:]


def _joined(paragraph: re.Match[str]) -> str:
    return paragraph[0].replace("\n", " ")
