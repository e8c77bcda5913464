"""A screen: a title, blocks and actions."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from door.calls.shared_views import View
from door.kit import Game, Palette
from door.terminal.frame import PALETTE
from door.ui.actions import Action
from door.ui.drawing import Block


class Screen(Struct, frozen=True):
    title: str  # for the top bar
    blocks: Sequence[Block]
    actions: Sequence[Action] = ()
    banner: str = ""  # a word or two, in large letters above the blocks
    game: Game | None = None  # whose name and colours the frame has
    back: str = "Back"  # the label of Q and Esc. With none, they work but are not named.
    is_last: bool = False  # going back ends the call, so Esc asks first
    dialog: bool = False  # it stands in a box over the screen before it

    # It is looked at again after each action, and also:
    refresh: float | None = None  # after this many seconds with no key
    follows: View[Any] | None = None  # when this changes

    # In plain text:
    prompt: str = ""  # if the title will not do
    hint: str = ""  # said last, after the choices
    at_once: bool = False  # however long it is, it is not said in parts
    hub: bool = False  # callers keep coming back to it, so they hear only what is new

    private: bool = False  # it is never recorded or watched
    ice: bool = False  # the blink bit stands for a bright background
    copy: str = ""  # what a browser offers to copy

    @property
    def palette(self) -> Palette:
        return self.game.palette if self.game else PALETTE
