"""A caller's display and character set: kept for each kind of terminal, and checked for size."""

from door.calls.console import Console
from door.store.players.players import Player, TerminalChoice
from door.terminal.dialects import ANSI, COMMODORE
from door.terminal.displays import NARROW_COLUMNS, ROWS, has_plain_name, is_narrow

_KINDS_KEPT = 12
_PROBE_SECONDS = 0.6
_SILENT = "silent"


async def recall(console: Console, player: Player) -> bool:
    """Apply the player's stored choices, except where the caller chose before logging in.

    True means that they did choose something, which should now be stored.
    """
    traits = console.traits
    is_new = traits.chosen_display is not None or traits.chosen_utf8 is not None
    if not player.terminals:
        return is_new
    await console.probing.wait_for_replies(_PROBE_SECONDS)  # a door does not wait for it otherwise
    kept = _choice_for(console, player.terminals)
    # A direct caller has had to be understood already, in order to log in.
    if kept.get("commodore") and traits.is_through_a_board and traits.may_be_old_machine:
        console.choose.dialect(COMMODORE)
    if traits.chosen_utf8 is None:
        console.choose.utf8(kept["utf8"])
    console.choose.rate(kept.get("rate"))
    if traits.chosen_display is None and kept["display"]:
        console.choose.display(kept["display"])
    return is_new


def _choice_for(console: Console, choices: list[TerminalChoice]) -> TerminalChoice:
    """Find what the player chose on this kind of terminal.

    A new kind that cannot tell us its character set gets that of the last such one.
    """
    kind, utf8 = _kind(console), None
    for choice in choices:
        if choice["kind"] == kind:
            return choice
        if _SILENT in choice["kind"].split(", ") and console.traits.reported_utf8 is None:
            utf8 = choice["utf8"]
    return TerminalChoice(kind=kind, display=None, utf8=utf8)


def with_this_terminal(console: Console, player: Player) -> list[TerminalChoice]:
    kind = _kind(console)
    others = [each for each in player.terminals or () if each["kind"] != kind]
    this = TerminalChoice(
        kind=kind, display=console.traits.chosen_display, utf8=console.traits.chosen_utf8
    )
    if console.traits.chosen_dialect is COMMODORE:
        this["commodore"] = True
    if console.traits.chosen_rate:
        this["rate"] = console.traits.chosen_rate
    return [*others, this][-_KINDS_KEPT:]


def _kind(console: Console) -> str:
    """Name the kind of terminal by what it says of itself, whatever the caller chose."""
    traits, name = console.traits, console.line.terminal_name or "unnamed"
    if traits.dialect is not traits.chosen_dialect and traits.dialect is not ANSI:
        return name
    if has_plain_name(name) or not traits.ansi:  # it is asked nothing unless they choose pictures
        return f"{name}, plain"
    if traits.is_through_a_board:  # which may give one name for all of its callers
        name = "unnamed"
    answer = {True: "utf-8", False: "cp437", None: _SILENT}[console.traits.reported_utf8]
    return f"{name}, {answer}, small" if is_narrow(console.traits.size) else f"{name}, {answer}"


async def goes_on_at_this_size(console: Console) -> bool:
    """Tell a caller whose screen is too small what is needed, and let them go on anyway."""
    columns, rows = console.traits.size or (NARROW_COLUMNS, ROWS)
    if console.narrator or (columns >= NARROW_COLUMNS and rows >= ROWS):
        return True
    console.say(
        f"This door's pictures need a screen of {NARROW_COLUMNS} by {ROWS} or more."
        f" Yours measures {columns} by {rows}: make it larger, or press P for plain text."
    )
    console.say("Go on anyway? (Y/N/P)")
    while (key := (await console.input.key()).lower()) not in ("y", "enter", "p", "n", "q"):
        pass
    if key == "p":
        console.choose.display("plain")
    return key not in ("n", "q")
