"""The few lines that a board shows at logon, about what waits for its caller in the door."""

import textwrap

from door import kit
from door.base.visit import Visit
from door.dropfiles import Caller
from door.kit import Row, ink
from door.store.db.transaction import Transaction
from door.store.players import awaiting
from door.store.players.awaiting import Awaiting
from door.terminal.narrator import in_ascii
from door.upkeep.display_files import as_ansi, as_text

MOST_LINES = 3

_LABEL = "Trapdoor: "


def notices_for(tx: Transaction, caller: Caller, visit: Visit, columns: int) -> bytes:
    """Encode the notices for the caller's terminal. `columns` is 0 if its width is unknown."""
    assert visit.vouched
    spelt = kit.showable if caller.ansi else in_ascii
    sentences = [spelt(each) for each in _sentences(awaiting.for_caller(tx, visit.vouched))]
    if not sentences:
        return b""
    columns = caller.size[0] if caller.size else columns
    rows = _rows(sentences, kit.NARROW if 0 < columns <= kit.WIDTH else kit.WIDTH)
    lines = as_ansi(rows) if caller.ansi else as_text(rows)
    return lines.decode("cp437").encode() if caller.utf8 else lines


def _sentences(waits: Awaiting) -> list[str]:
    """Say what waits for the caller, beginning with what will be lost soonest."""
    said = [f"Your {game.title} game waits." for game in waits.games[:1]]
    if waits.turns:
        said.append(f"It is your turn at {_some(waits.turns, 'table')}.")
    if waits.streak:
        said.append(f"Your {waits.streak}-day streak ends today.")
    if len(waits.challenges) == 1:
        [challenge] = waits.challenges
        said.append(f"{challenge.challenger.name} challenges you at {challenge.game.title}.")
    elif waits.challenges:
        said.append(f"{len(waits.challenges)} challenges wait for you.")
    if waits.answers:
        said.append("The sysop has answered you.")
    if len(said) > MOST_LINES:
        said[MOST_LINES - 1 :] = [f"{len(said) - MOST_LINES + 1} more things wait for you."]
    if waits.other_news:
        said.append("There is news for you.")
    return [sentence.replace("!.", "!") for sentence in said[:MOST_LINES]]


def _some(count: int, noun: str) -> str:
    return f"a {noun}" if count == 1 else kit.counted(count, noun)


def _rows(sentences: list[str], cells: int) -> list[Row]:
    """A long sentence runs on into any spare row, and is otherwise cut short."""
    lines: list[str] = []
    margin = " " * len(_LABEL) if cells == kit.WIDTH else ""
    for number, sentence in enumerate(sentences, 1):
        lines += textwrap.wrap(
            sentence,
            cells,
            initial_indent=margin if lines else _LABEL,
            subsequent_indent=margin,
            max_lines=MOST_LINES - len(lines) - (len(sentences) - number),
            placeholder="...",
        )
    first = ink(_LABEL, kit.YELLOW) + ink(lines[0].removeprefix(_LABEL), kit.LIGHT_CYAN)
    return [first, *(ink(line, kit.LIGHT_CYAN) for line in lines[1:])]
