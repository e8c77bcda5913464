"""Before the original game: the players give their names and pick four categories."""

from collections.abc import Sequence
from math import ceil

from door.kit import (
    DARK_GREY,
    GREY,
    HEIGHT,
    LIGHT_RED,
    NARROW,
    WHITE,
    WIDTH,
    YELLOW,
    Event,
    Exit,
    Key,
    Page,
    Request,
    Row,
    TextField,
    blank,
    box,
    counted,
    heading,
    ink,
    pad,
)
from games.towers.art import PALETTE
from games.towers.board_view import chip, token
from games.towers.content import Deck, Library
from games.towers.one_keyboard import Pile
from games.towers.panel import Action, keyed_page, wrapped
from games.towers.plain import Spoken
from games.towers.rules import CATEGORIES, FEWEST_PLAYERS, MOST_PLAYERS
from games.towers.seen import Seen

NAME_LIMIT = 20
_ENTRY_LIMIT = 60
_COLUMNS, _LINES = 2, 7
_PER_PAGE = _COLUMNS * _LINES
_FIELD = 40
_UNCHOSEN = ink(" ···", DARK_GREY)
_TURNS = {"down": 1, "pgdn": 1, "up": -1, "pgup": -1}


class SettingUp:
    def __init__(self, caller: str, library: Library, seen: Seen) -> None:
        self.names: list[str] = []
        self.piles: list[Pile] = []
        self._caller, self._decks, self._seen = caller[:NAME_LIMIT], library.decks, seen
        self._naming = True
        self._picked: Deck | None = None  # waiting for its starting question
        self._field = TextField(_ENTRY_LIMIT)
        self._error, self._page = "", 0

    @property
    def ready(self) -> bool:
        return len(self.piles) == CATEGORIES

    @property
    def _pages(self) -> int:
        return max(1, ceil(len(self._decks) / _PER_PAGE))

    def handle(self, event: Event) -> Sequence[Request]:
        if not isinstance(event, Key):
            return []
        if event.name == "esc":
            return [Exit()]
        if event.name == "enter":
            entry, self._field = " ".join(self._field.text.split()), TextField(_ENTRY_LIMIT)
            if self._naming:
                self._error = self._name(entry)
            elif self._picked:
                self._error = self._start(self._picked, entry)
            else:
                self._error = self._pick(entry)
        elif event.name in _TURNS:
            self._page = (self._page + _TURNS[event.name]) % self._pages
        else:
            self._field.press(event.name)
        return []

    # Each of these three takes an entry, and returns what is wrong with it, if anything.

    def _name(self, entry: str) -> str:
        name = entry if self.names else entry or self._caller
        if not name and len(self.names) < FEWEST_PLAYERS:
            return "The game needs at least two players."
        if len(name) > NAME_LIMIT:
            return f"A name can have up to {NAME_LIMIT} characters."
        if name.casefold() in map(str.casefold, self.names):
            return f"{name} is already playing. Give another name."
        if name:
            self.names.append(name)
        self._naming = bool(name) and len(self.names) < MOST_PLAYERS
        return ""

    def _pick(self, entry: str) -> str:
        if not entry:
            return "Type a category's name or its number."
        wanted = entry.casefold()
        found = (
            [deck for deck in self._decks if deck.name.casefold() == wanted]
            or [deck for number, deck in enumerate(self._decks, 1) if str(number) == wanted]
            or [deck for deck in self._decks if deck.name.casefold().startswith(wanted)]
        )
        if not found:
            return f"There is no category {entry}."
        if len(found) > 1:
            return f"Several categories begin with {entry}."
        if not found[0].questions:
            return f"{found[0].name} has no questions yet."
        self._picked = found[0]
        return ""

    def _start(self, deck: Deck, entry: str) -> str:
        digits, size = entry.replace(",", ""), len(deck.questions)
        if entry and not (digits.isdecimal() and 1 <= int(digits) <= size):
            return f"Give a number from 1 to {size:,}."
        start = int(digits) - 1 if entry else self._seen.first_unseen(deck.name, size)
        # Two picks that start at the same question share a pile, or each would echo the other.
        same = (pile for pile in self.piles if pile.deck is deck and pile.start == start)
        self.piles.append(next(same, Pile(deck, start)))
        self._picked = None
        return ""

    def page(self, cells: int) -> Page:
        wide = cells == WIDTH
        rows = self._boxes() if wide else self._lists()
        rows += [blank(1) + heading("Categories installed", PALETTE, cells - 2)]
        rows += self._deck_rows(wide)
        if wide:
            rows.append(b"")
        ask, hint = self._prompt()
        rows += [*wrapped(ask, WHITE, cells), *wrapped(hint, GREY, cells)]
        room = min(_FIELD, cells - 4)
        cursor = 3 + self._field.column(room), len(rows)
        rows += [ink(" ► ", YELLOW) + self._field.draw(room)]
        rows += wrapped(self._error, LIGHT_RED, cells)
        page = keyed_page(rows[:HEIGHT], self._actions(), "At one keyboard", cells)
        page.cursor = cursor
        return page

    def spoken(self) -> Spoken:
        ask, hint = self._prompt()
        told = Spoken(actions=self._actions(), field=self._field, notice=self._error, prompt=ask)
        if not self._naming:
            listed = (f"{number}, {deck.name}" for number, deck in enumerate(self._decks, 1))
            told.status.append(f"Categories: {'; '.join(listed)}.")
        told.status.append(hint)
        return told

    def _actions(self) -> list[Action]:
        more = [Action("down", "More", "")] if self._pages > 1 else []
        return [Action("enter", "Accept", ""), *more, Action("esc", "Back", "quit")]

    def _players(self) -> list[Row]:
        names = [ink(f" {name}", WHITE) for name in self.names] + [_UNCHOSEN] * MOST_PLAYERS
        return [token(place) + names[place] for place in range(MOST_PLAYERS)]

    def _picks(self) -> list[Row]:
        picks = [ink(f" {pile.deck.name[:28]}", WHITE) + _from(pile) for pile in self.piles]
        picks += [_UNCHOSEN] * CATEGORIES
        return [chip(at) + picks[at] for at in range(CATEGORIES)]

    def _boxes(self) -> list[Row]:
        players = box(self._players(), 28, PALETTE.accent, "Players")
        picks = box(self._picks(), 48, PALETTE.accent, "Towers")
        pairs = zip(players, picks, strict=True)
        return [b"", *(blank(1) + left + blank(1) + right for left, right in pairs), b""]

    def _lists(self) -> list[Row]:
        """There is room only for the box that is being filled."""
        rows, title = (self._players(), "Players") if self._naming else (self._picks(), "Towers")
        return box(rows, NARROW, PALETTE.accent, title)

    def _deck_rows(self, wide: bool) -> list[Row]:
        first = self._page * _PER_PAGE
        entries = [
            ink(f"{number:4} ", YELLOW)
            + pad(ink(deck.name, WHITE), 24)
            + ink(f"{len(deck.questions):7,}  ")
            for number, deck in enumerate(self._decks[first : first + _PER_PAGE], first + 1)
        ]
        if not wide and len(entries) > _LINES:
            entries = [entry[2 : 2 * 20] for entry in entries]
        return [b"".join(entries[line::_LINES]) for line in range(_LINES)]

    def _prompt(self) -> tuple[str, str]:
        if self._naming:
            ask = f"What is player {len(self.names) + 1}'s name?"
            hints = (f"Enter alone for {self._caller}.", "Two to four can play.")
            hint = hints[len(self.names)] if len(self.names) < 2 else "Enter alone if that is all."
        elif deck := self._picked:
            size = len(deck.questions)
            ask = f"{deck.name[:30]} has {counted(size, 'question')}. Start from which?"
            hint = f"Enter alone for number {self._seen.first_unseen(deck.name, size) + 1}."
        else:
            ask = f"Which category for tower {len(self.piles) + 1}?"
            hint = "Its name or its number. You may pick one more than once."
        return ask, hint


def _from(pile: Pile) -> Row:
    return ink(f" from {pile.start + 1}")
