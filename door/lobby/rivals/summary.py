"""What the lobby and a game's page say about challenges."""

from door import kit
from door.kit import Row, ink

KEY = "c"
LABEL = "[C] Challenges"


def note(waiting: int) -> tuple[str, int]:
    return (f"{waiting} waiting", kit.YELLOW) if waiting else ("None open", kit.DARK_GREY)


def row(waiting: int, highlight: int = kit.YELLOW) -> Row:
    label = kit.marked(LABEL, kit.WHITE, highlight)
    return label + ink(": ", kit.WHITE) + ink(*note(waiting)) if waiting else label


def sentences(waiting: int | None) -> list[str]:
    return [f"Challenges: {waiting} waiting."] if waiting else []
