"""Where a caller is within a screen, and so which actions work now."""

from functools import partial

from door.ui.actions import Action, answer
from door.ui.blocks import Field
from door.ui.drawing import every_block
from door.ui.screen import Screen
from door.ui.table import Entry, Table

STAY = object()  # an action's result, if it only moved within the screen


class Place:
    table: Table | None  # the one that the caller chooses from
    field: Field | None

    def __init__(self, screen: Screen) -> None:
        self._take(screen)
        self.chosen = self.table.start if self.table else 0
        self.opened: Entry | None = None  # in plain text, it stands for the chosen entry
        self.page, self.pages = 0, 1  # in plain text these are parts
        self.in_sight = range(0)  # the table's entries, as it was last drawn

    def update(self, screen: Screen) -> None:
        """Take a fresh look at the same screen. The choice stays with its entry."""
        before = self.table
        self._take(screen)
        table = self.table
        if table and before:
            ids, chosen = [entry.id for entry in table.entries], before.entries[self.chosen].id
            if chosen is None:
                self.chosen = min(self.chosen, len(ids) - 1)
            elif chosen in ids:
                self.chosen = ids.index(chosen)
            else:
                self.chosen, self.page = table.start, 0
        elif table:
            self.chosen = table.start

    def _take(self, screen: Screen) -> None:
        self.screen, self.table, self.field = screen, None, None
        self._own_actions = [*screen.actions]
        for block in every_block(screen.blocks):
            self._own_actions += block.offers()
            if isinstance(block, Table) and block.action and block.entries:
                self.table = self.table or block
            elif isinstance(block, Field):
                self.field = block

    def count_pages(self, pages: int) -> None:
        self.pages, self.page = pages, min(self.page, pages - 1)

    def actions(self, plain: bool) -> list[Action]:
        """The actions that work now, in the bar's order. Of two with one key, the first counts."""
        own = self._own_actions
        if self.table:
            own = [*self._entry_actions(self.table, plain), *own]
        actions: dict[str, Action] = {}
        for action in (*self._page_turns(has_others=bool(own or self.table)), *own, self._back()):
            actions.setdefault(action.key, action)
        return list(actions.values())

    def _back(self) -> Action:
        label = self.screen.back
        if self.field:
            return Action("esc", label, answer(), listed=bool(label))
        return Action("q", label or "Back", answer(), also=("esc",), listed=bool(label))

    def _page_turns(self, has_others: bool) -> list[Action]:
        page, turns = self.page, []
        if page + 1 < self.pages:
            onward = ("right", "down", "pgdn", " ")
            label = "More" if self.table else "Next"
            turns.append(Action("enter", label, partial(self._turn_to, page + 1), also=onward))
        elif self.screen.back and (not has_others or (self.pages > 1 and not self.table)):
            turns.append(Action("enter", "Done", answer(), also=(" ",)))
        if page:
            back, turn = ("up", "pgup", "backspace"), partial(self._turn_to, page - 1)
            turns.append(Action("left", "Previous", turn, short="Prev", also=back))
        return turns

    def _entry_actions(self, table: Table, plain: bool) -> list[Action]:
        numbered = table.entries[0].key.isdecimal()
        actions = [
            Action(
                entry.key,
                entry.name,
                partial(self.open, place),
                entry.help,
                group=table.action,
                listed=plain or (numbered and len(entry.key) == 1),
            )
            for place, entry in enumerate(table.entries)
            if entry.key
        ]
        if not plain:
            return [*actions, *self._moves(table, named=not numbered)]
        if len(table.entries) == 1 and not numbered:  # nothing is marked as chosen in plain text
            actions.append(Action("enter", "", partial(self.open, 0), listed=False))
        return actions

    def _moves(self, table: Table, named: bool) -> list[Action]:
        """Moving the choice, and what can be done with the chosen entry."""
        chosen, last, sight = self.chosen, len(table.entries) - 1, self.in_sight
        steps = {"up": chosen - 1, "down": chosen + 1}
        jumps = {"pgup": sight.start - 1, "pgdn": sight.stop, "home": 0, "end": last}
        actions = []
        for key, place in (steps | jumps).items():
            listed = named and key in steps and last > 0
            move = partial(self._choose, place)
            label = "" if key in jumps else key.title()
            actions.append(Action(key, label, move, group="Choose", listed=listed))
        actions.append(Action("enter", table.action, partial(self.open, chosen), listed=named))
        return [*actions, *table.entries[chosen].actions]

    def _turn_to(self, page: int) -> object:
        self.page = page
        return STAY

    def _choose(self, place: int) -> object:
        assert self.table
        self.chosen = max(0, min(place, len(self.table.entries) - 1))
        return STAY

    def open(self, place: int) -> object:
        assert self.table
        self.chosen = place
        self.opened = entry = self.table.entries[place]
        return entry.run() if entry.run else STAY
