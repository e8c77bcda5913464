"""The classic game: which screen is showing, and what each key does there."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from enum import Enum, auto

from door import kit
from games.trapped import level_view, menus, progress, wording
from games.trapped.attempt import Attempt
from games.trapped.campaign import Campaign
from games.trapped.content import Stage
from games.trapped.controls import BACK, FANFARE, SELECT, Controls, key_name

_LIST_STEPS = {
    "up": -1,
    "down": 1,
    "left": -menus.LIST_ROWS,
    "right": menus.LIST_ROWS,
    "pgup": -menus.LIST_PAGE,
    "pgdn": menus.LIST_PAGE,
}
_MAIN_ITEMS = ("Choose a level", "Enter a password", "Hall of fame", "Quit")
_LEVEL_ITEMS = ("Resume", "Restart", "Hint", "Main menu")


class Screen(Enum):
    MAIN_MENU = auto()
    LEVEL_LIST = auto()
    PASSWORD = auto()
    LEVEL = auto()
    LEVEL_MENU = auto()


class Trapped(ABC):
    """`play.ClassicPlay` adds the plain display, whose commands press these same keys."""

    def __init__(self, start: kit.Start) -> None:
        self.stages: Sequence[Stage] = start.content
        self.saved = progress.read(start.progress)
        self.campaign = Campaign(self.stages, self.saved)
        self.stored = progress.write(self.saved)  # the progress as the door last had it
        keys = [stage.level.key for stage in self.stages]
        self._resume(keys.index(self.saved.current) if self.saved.current in keys else 0)
        self.screen, self.chosen = Screen.MAIN_MENU, 0
        self.field = kit.TextField(5)
        self.begun = False  # a play is open, from a level's first move until it is left
        self.reply: Sequence[str] = ()
        self.requests: list[kit.Request] = []

    @property
    def stage(self) -> Stage:
        return self.stages[self.index]

    @property
    def attempt(self) -> Attempt:
        return self.controls.attempt

    @property
    def items(self) -> Sequence[str]:
        """The lines of the menu that is showing."""
        if self.screen is Screen.LEVEL_MENU:
            return _LEVEL_ITEMS
        verb = "Continue" if self.attempt.moves else "Play"
        return (f"{verb} {self.stage.label}: {self.stage.level.name}", *_MAIN_ITEMS)

    def handle(self, event: kit.Event) -> Sequence[kit.Request]:
        self.requests, self.reply = [], ()
        self.controls.blast = None
        if isinstance(event, kit.Left):
            self._save()
        elif isinstance(event, kit.Key):
            self.press(event.name.lower() if self.screen is Screen.PASSWORD else key_name(event))
        elif isinstance(event, kit.Click):
            self._click(event)
        elif isinstance(event, kit.Command):
            self.reply = self.obey(event.text)
        return self.requests + self.controls.wake_after_blast(event.at)

    def press(self, key: str) -> None:
        handlers = {
            Screen.MAIN_MENU: self._main_menu_key,
            Screen.LEVEL_LIST: self._level_list_key,
            Screen.PASSWORD: self._password_key,
            Screen.LEVEL: self._level_key,
            Screen.LEVEL_MENU: self._level_menu_key,
        }
        handlers[self.screen](key)

    def draw(self) -> kit.Page:
        return self._page(narrow=False)

    def draw_narrow(self) -> kit.Page:
        return self._page(narrow=True)

    @abstractmethod
    def obey(self, text: str) -> Sequence[str]:
        """Carry out a line of the plain display, and give the reply."""

    def _page(self, narrow: bool) -> kit.Page:
        if self.screen is Screen.MAIN_MENU:
            return menus.main_menu(self.items, self.chosen, self.campaign, narrow)
        if self.screen is Screen.LEVEL_LIST:
            return menus.level_list(self.campaign, self.chosen, narrow)
        if self.screen is Screen.PASSWORD:
            return menus.password_page(self.field, narrow)
        best, hinted = self.campaign.best(self.index), self.campaign.hint_taken(self.index)
        page = level_view.classic_page(self.controls, self.stage, best, hinted, narrow)
        if self.screen is Screen.LEVEL_MENU:
            return menus.level_menu(page, self.stage, self.items, self.chosen, narrow)
        return page

    def _click(self, click: kit.Click) -> None:
        if self.screen is Screen.LEVEL_LIST:
            picked, count = menus.level_at(click, self.chosen), len(self.stages)
        elif self.screen in (Screen.MAIN_MENU, Screen.LEVEL_MENU):
            picked = menus.item_at(click, in_level=self.screen is Screen.LEVEL_MENU)
            count = len(self.items)
        else:
            return
        if 0 <= picked < count:
            self.chosen = picked
            self.press("enter")

    def _main_menu_key(self, key: str) -> None:
        picked = self._pick(key)
        if picked == 0:
            self._open(self.index)
        elif picked == 1:
            self._show(Screen.LEVEL_LIST, self.index)
        elif picked == 2:
            self.field = kit.TextField(5)
            self._show(Screen.PASSWORD)
        elif picked == 3:
            self.requests.append(kit.ShowHall(progress.HALL.key))
        elif picked == 4 or key in BACK:
            self.requests.append(kit.Exit())

    def _level_list_key(self, key: str) -> None:
        self.chosen = max(0, min(self.chosen + _LIST_STEPS.get(key, 0), len(self.stages) - 1))
        if key in SELECT and self.chosen in self.campaign.open_levels():
            self._open(self.chosen)
        elif key in BACK:
            self._show(Screen.MAIN_MENU)

    def _password_key(self, key: str) -> None:
        typed = self.field.text
        if key == "esc" or (key == "enter" and not typed):
            self._show(Screen.MAIN_MENU)
        elif key == "enter":
            self.try_password(typed)
        elif len(key) > 1:
            self.field.press(key)
        elif key.isascii() and key.isalpha():
            self.field.press(key.upper())

    def try_password(self, typed: str) -> None:
        passwords = [stage.level.password for stage in self.stages]
        if typed in passwords:
            self._open(passwords.index(typed))
        else:
            self._open(0)
            self._restart()
            self.controls.note = "No level has that password, so here is the first."

    def _level_menu_key(self, key: str) -> None:
        picked = self._pick(key)
        if picked == 1 or key == "r":
            self._restart()
        elif picked == 2 or key == "h":
            self._show(Screen.LEVEL)
            self._level_key("h")
        elif picked == 3:
            self._leave_level()
        elif picked == 0 or key in ("m", *BACK):
            self._show(Screen.LEVEL)

    def _level_key(self, key: str) -> None:
        if key in ("m", "esc"):
            self._show(Screen.LEVEL_MENU)
        elif key == "q":
            self._leave_level()
        elif key == "r":
            self._restart()
        elif self.attempt.position.escaped:
            if key in SELECT:
                self._go_on()
        elif key == "h":
            self._hint()
        elif self.controls.press(key):
            if not self.begun:
                self.begun = True
                self.requests.append(kit.Begin())
            if self.attempt.position.escaped:
                self._solved()

    def _hint(self) -> None:
        self.controls.hint()
        if not self.campaign.hint_taken(self.index):
            self.campaign.take_hint(self.index)
            self._save()  # before the hint is seen, or hanging up would wipe the mark

    def _solved(self) -> None:
        moves, hinted = len(self.attempt.moves), self.campaign.hint_taken(self.index)
        result = self.campaign.solve(self.index, moves)
        self.requests += [kit.Record(result), FANFARE]
        self.begun = False
        self.controls.settle()
        self.controls.note = wording.against_par(moves, self.stage.level.par)
        if hinted:
            self.controls.note += " Hinted."
        if result.won and self.campaign.pack_is_solved(self.index):
            self.controls.note += " That was this set's last door!"
        self._save()

    def _go_on(self) -> None:
        after = self.campaign.next_after(self.index)
        if after == self.index:
            self._leave_level()
            self._show(Screen.LEVEL_LIST, self.index)
        else:
            self._open(after)

    def _resume(self, index: int) -> None:
        """Make a level the current one, with the moves that were saved for it."""
        level = self.stages[index].level
        self.index = index
        self.controls = Controls(level, self.saved.moves.get(level.key, ""))

    def _open(self, index: int) -> None:
        if index != self.index:
            self._resume(index)
        self.controls.settle()
        self.campaign.unlock(index)
        self._save()
        self._show(Screen.LEVEL)

    def _restart(self) -> None:
        self._end_play()
        self.controls.restart()
        self._open(self.index)

    def _leave_level(self) -> None:
        self._end_play()
        if self.attempt.position.escaped:
            self._resume(self.campaign.next_after(self.index))
        self._save()
        self._show(Screen.MAIN_MENU)

    def _end_play(self) -> None:
        if self.begun:
            self.begun = False
            self.requests.append(kit.Record(kit.Result(outcome=f"tried {self.stage.label}")))

    def _save(self) -> None:
        solved = self.attempt.position.escaped
        current = self.campaign.next_after(self.index) if solved else self.index
        self.saved.current = self.stages[current].level.key
        self.saved.moves.pop(self.stage.level.key, None)
        if self.attempt.moves and not solved:
            self.saved.moves[self.stage.level.key] = self.attempt.moves
        if (written := progress.write(self.saved)) != self.stored:
            self.stored = written
            self.requests.append(kit.Save(written))

    def _show(self, screen: Screen, chosen: int = 0) -> None:
        self.screen, self.chosen = screen, chosen

    def _pick(self, key: str) -> int | None:
        """Move a menu's bar, and give the item under it if the key selects."""
        self.chosen = (self.chosen + {"down": 1, "up": -1}.get(key, 0)) % len(self.items)
        return self.chosen if key in SELECT else None
