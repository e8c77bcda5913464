"""What a caller can do on a screen, and how a key or a typed word chooses it."""

import re
from collections.abc import Callable, Sequence
from itertools import chain

from msgspec import Struct

ANY_KEY = "any key"  # in `also`, for every key that no other action has

_KEY_NAMES = {" ": "Space", "pgup": "PgUp", "pgdn": "PgDn"}
_COMMON_WORDS = {"": "enter", "quit": "q", "back": "q", "yes": "y", "no": "n", "space": " "}


class Leave(Struct, frozen=True):
    """An action returns this to close its screen. Whoever showed the screen gets `answer`."""

    answer: object = None


LEAVE = Leave()


def answer(value: object = None) -> Callable[[], Leave]:
    """The `run` of an action that only closes its screen, with this answer."""
    return lambda: Leave(value)


class Action(Struct, frozen=True):
    """The key bar, clicks, touch buttons, spoken choices and help are all made from these."""

    key: str  # as `kit.Key` names it, in lower case
    label: str
    run: Callable[[], object]  # a plain function or an async one
    note: str = ""  # what it is for, in a sentence
    short: str = ""  # the label at 40 columns, if the usual one is too long
    also: Sequence[str] = ()  # other keys that do the same
    group: str = ""  # neighbours in one group share this label, as in "[Left] [Right] Hall"
    listed: bool = True  # False for a shortcut that is named nowhere

    @property
    def key_name(self) -> str:
        return _KEY_NAMES.get(self.key, self.key.title())

    @property
    def mark(self) -> str:
        return f"[{self.key_name}]"

    @property
    def typed_key(self) -> str:
        """What stands for it on a typed line. An arrow key has nothing but its label."""
        if self.key == "enter":
            return self.key
        return next((key for key in (self.key, *self.also) if len(key.strip()) == 1), "")


CONTINUE = Action("enter", "Continue", answer(True), also=(" ",))


def for_key(actions: Sequence[Action], key: str) -> Action | None:
    candidates = chain(
        (action for action in actions if action.key == key),
        (action for action in actions if key in action.also),
        (action for action in actions if ANY_KEY in action.also),
    )
    return next(candidates, None)


def for_word(actions: Sequence[Action], word: str) -> Action | None:
    """Find an action by its key, or else by how its label begins, or else by any word of it."""
    candidates = [action for action in actions if word and action.typed_key == word]
    if len(word) > 1:
        whole_word = re.compile(rf"(?<!\w){re.escape(word)}(?!\w)", re.IGNORECASE)
        candidates += [action for action in actions if whole_word.match(action.label)]
        candidates += [action for action in actions if whole_word.search(action.label)]
    if key := _COMMON_WORDS.get(word):
        candidates += [action for action in actions if key in (action.key, action.typed_key)]
    return candidates[0] if candidates else None
