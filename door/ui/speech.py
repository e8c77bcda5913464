"""A screen in plain text: its sentences, a part at a time, and then its choices."""

from collections.abc import Sequence

from door.kit import Narration
from door.ui.actions import Action
from door.ui.drawing import every_block, paged
from door.ui.place import Place
from door.ui.table import Table

_AT_ONCE = 12  # sentences, or entries of a table


def narration_of(place: Place) -> Narration:
    screen, parts = place.screen, _parts_of(place)
    place.count_pages(len(parts))
    lines = parts[place.page]
    actions = [action for action in place.actions(plain=True) if action.listed]
    hint = [screen.hint] if screen.hint else []
    if field := place.field:
        typed = [f"{slash_word(action)}: {action.note}" for action in actions if action.note]
        return Narration((), lines, field.label, [*lines, *typed, *hint])
    prompt = screen.prompt or screen.title or (screen.game.title if screen.game else "")
    if place.pages > 1:
        prompt += f", part {place.page + 1} of {place.pages}"
    offer, commands = _choices(place.table, actions)
    return Narration((), [*lines, *offer, *hint], prompt, commands)


def _parts_of(place: Place) -> list[list[str]]:
    """Divide a screen's sentences into parts. What is around a table is said with each."""
    screen, table = place.screen, place.table
    blocks = list(every_block(screen.blocks))
    if screen.hub or screen.at_once or place.field:
        return [[line for block in blocks for line in block.say() if line]]
    if table:
        entries = table.say()
        return [
            [
                line
                for block in blocks
                for line in (entries[first : first + _AT_ONCE] if block is table else block.say())
                if line
            ]
            for first in range(0, len(entries), _AT_ONCE)
        ]
    passages = [list(filter(None, each)) for block in blocks for each in block.passages()]
    return [
        [line for passage in part for line in passages[passage]]
        for part in paged([len(passage) for passage in passages], _AT_ONCE)
    ]


def _choices(table: Table | None, actions: Sequence[Action]) -> tuple[list[str], list[str]]:
    """The sentence that offers them, and the lines of help that a question mark gives."""
    keyed = {entry.key for entry in table.entries} if table else set()
    offers, helps = [], []
    if table and not all(entry.key for entry in table.entries):
        offers.append(f"A number {table.action}")
        helps.append(f"A number: {table.action}")
    if table:
        for_entries = {each.key: each for entry in table.entries for each in entry.actions}
        for action in actions:  # the screen's own action for that key will do
            for_entries.pop(action.key, None)
        for action in for_entries.values():
            offers.append(f"{action.key_name} and a number {action.label}")
            helps.append(f"{action.key_name} and a number: {action.label}")
    for action in actions:
        key = action.typed_key.title()
        if action.key not in keyed:  # an entry's key has been said with the entry
            offers.append(f"{key} {action.label}".strip())
        about = f"{action.label}. {action.note}" if action.note else action.label
        helps.append(f"{key}: {about}" if key else about)
    return [", ".join(offers) + "."] if offers else [], helps


def slash_word(action: Action) -> str:
    """How an action with a note is typed beside a field, where any other line would be text."""
    return "/" + (action.short or action.label).split()[0].lower()
