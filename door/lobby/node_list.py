"""The callers who are on, as a list to choose from. A crowd is read and drawn a part at a time."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from door.base.clock import MINUTE
from door.calls.call import Call
from door.calls.shared_views import View
from door.lobby.lists import Item, Menu, pick
from door.store.db.transaction import Transaction
from door.store.nodes import nodes
from door.store.nodes.nodes import Node

PART = 30
_MORE = "[M] More"


class _Part(Struct, frozen=True):
    nodes: list[Node]
    has_more: bool
    callers: int  # in all the parts
    minute: int  # so that the time that each has been on is kept fresh


def _part(tx: Transaction, after: int) -> _Part:
    found = nodes.online(tx, after, PART + 1)
    return _Part(found[:PART], len(found) > PART, nodes.count(tx), tx.now // MINUTE)


class NodeList:
    def __init__(
        self,
        call: Call,
        menu: Callable[[int], Menu],
        item: Callable[[Node], Item],
        listed: Callable[[Node], object] = lambda _: True,
        favoured: Callable[[Node], object] = lambda _: False,
    ) -> None:
        """`menu` is given the number of callers. The choice starts on the first `favoured`."""
        self._call, self._menu, self._item = call, menu, item
        self._listed, self._favoured = listed, favoured
        self._after = self._chosen = 0  # a node's number, and a node's id
        self._view: View[_Part] | None = None
        self._shown: _Part | None = None
        self._nodes: list[Node] = []
        self._items: list[Item] = []

    async def pick(self) -> tuple[str, Node | None]:
        """The next key, and the node that is chosen after it. Call it in a loop."""
        call = self._call
        view = self._view = self._view or await call.host.views.open(_part, self._after)
        # In plain text the list stays as it was read out, so that a number means the same caller.
        if self._shown is None or not call.console.narrator:
            self._show(view.value)
        assert self._shown
        menu = replace(self._menu(self._shown.callers), items=self._items)
        if self._after or self._shown.has_more:
            menu = replace(menu, keys=f"{menu.keys}  {_MORE}".strip())
        with view.followed_by(call.console):
            key, place = await pick(call, menu, self._place())
        node = self._nodes[place] if self._nodes else None
        if key and node:
            self._chosen = node.id
        if key == "m":
            self._after = self._shown.nodes[-1].number if self._shown.has_more else 0
        if key in ("m", "enter"):
            self.forget()
        return key, node

    def forget(self) -> None:
        """Read the list afresh at the next `pick`."""
        self._view = self._shown = None

    def _show(self, part: _Part) -> None:
        if part is not self._shown:
            self._shown = part
            self._nodes = list(filter(self._listed, map(self._as_it_is_now, part.nodes)))
            self._items = list(map(self._item, self._nodes))

    def _as_it_is_now(self, node: Node) -> Node:
        """The database may not have heard yet that this caller has left a game."""
        call = self._call
        return replace(node, doing=call.activity.doing, game="") if node.id == call.node else node

    def _place(self) -> int:
        """The choice follows a node, as others come and go."""
        ids = [node.id for node in self._nodes]
        favoured = (place for place, node in enumerate(self._nodes) if self._favoured(node))
        return ids.index(self._chosen) if self._chosen in ids else next(favoured, 0)
