"""The game as the caller meets it: keys in, requests out, and which screen is up."""

from collections.abc import Sequence
from enum import Enum, auto

from door import kit
from games.trapped import progress, rules, view
from games.trapped.attempt import Attempt
from games.trapped.content import Stage
from games.trapped.help import refusal
from games.trapped.packs import MAX_MOVES
from games.trapped.rules import Move

MOVE_KEYS = {
    "left": Move.WALK_LEFT,
    "right": Move.WALK_RIGHT,
    "up": Move.CLIMB,
    "down": Move.LIFT,
    " ": Move.ACT,
    "w": Move.LADDER_UP,
    "s": Move.LADDER_DOWN,
    "a": Move.TURN_LEFT,
    "d": Move.TURN_RIGHT,
}
_LOOKS = {"left": (-3, 0), "right": (3, 0), "up": (0, -2), "down": (0, 2)}
_LOOK_TURNS = {"left": Move.TURN_LEFT, "right": Move.TURN_RIGHT}
_LIST_STEPS = {
    "up": -1,
    "down": 1,
    "left": -view.LIST_ROWS,
    "right": view.LIST_ROWS,
    "pgup": -view.LIST_PAGE,
    "pgdn": view.LIST_PAGE,
}
_SELECT, _BACK = ("enter", " "), ("q", "esc")
_MAIN_ITEMS = ("Choose a level", "Enter a password", "Hall of fame", "Quit")
_LEVEL_ITEMS = ("Resume", "Restart", "Main menu")
_BLAST_MILLISECONDS = 200
_FANFARE = "T180O3L16CEG>C8<G>C4"


class Screen(Enum):
    MAIN_MENU = auto()
    LEVEL_LIST = auto()
    PASSWORD = auto()
    LEVEL = auto()
    LEVEL_MENU = auto()


class Trapped:
    def __init__(self, start: kit.Start) -> None:
        self.stages: Sequence[Stage] = start.content
        self.saved = progress.read(start.progress)
        self.stored = progress.write(self.saved)
        keys = [stage.level.key for stage in self.stages]
        self._resume(keys.index(self.saved.current) if self.saved.current in keys else 0)
        self.screen, self.chosen = Screen.MAIN_MENU, 0
        self.field = kit.TextField(5)
        self.begun = self.looking = False
        self.note = ""
        self.blast: int | None = None
        self.requests: list[kit.Request] = []

    @property
    def stage(self) -> Stage:
        return self.stages[self.index]

    def handle(self, event: kit.Event) -> Sequence[kit.Request]:
        self.requests = []
        self.blast = None
        if isinstance(event, kit.Left):
            self._save()
        elif isinstance(event, kit.Key):
            _KEY_HANDLERS[self.screen](self, event.name.lower())
            if self.blast is not None:
                self.requests.append(kit.Wake(event.at + _BLAST_MILLISECONDS))
        return self.requests

    def draw(self) -> kit.Page:
        stage, fewest = self.stage, self.saved.fewest
        if self.screen is Screen.MAIN_MENU:
            verb = "Continue" if self.attempt.moves else "Play"
            items = (f"{verb} {stage.label}: {stage.level.name}", *_MAIN_ITEMS)
            solved = [fewest[each.level.key] for each in self.stages if each.level.key in fewest]
            return view.main_menu(items, self.chosen, solved, len(self.stages))
        if self.screen is Screen.LEVEL_LIST:
            return view.level_list(self.stages, self.chosen, fewest, self._is_open)
        if self.screen is Screen.PASSWORD:
            return view.password_page(self.field)
        best = fewest.get(stage.level.key)
        page = view.level_page(stage, self.attempt, best, self.note, self.looking, self.blast)
        if self.screen is Screen.LEVEL_MENU:
            return view.level_menu(page, stage, _LEVEL_ITEMS, self.chosen)
        return page

    def _main_menu_key(self, key: str) -> None:
        picked = self._pick(key, 1 + len(_MAIN_ITEMS))
        if picked == 0:
            self._open(self.index)
        elif picked == 1:
            self._show(Screen.LEVEL_LIST, self.index)
        elif picked == 2:
            self.field = kit.TextField(5)
            self._show(Screen.PASSWORD)
        elif picked == 3:
            self.requests.append(kit.ShowHall(progress.HALL.key))
        elif picked == 4 or key in _BACK:
            self.requests.append(kit.Exit())

    def _level_list_key(self, key: str) -> None:
        self.chosen = max(0, min(self.chosen + _LIST_STEPS.get(key, 0), len(self.stages) - 1))
        if key in _SELECT and self._is_open(self.stages[self.chosen]):
            self._open(self.chosen)
        elif key in _BACK:
            self._show(Screen.MAIN_MENU)

    def _password_key(self, key: str) -> None:
        typed = self.field.text
        if key == "esc" or (key == "enter" and not typed):
            self._show(Screen.MAIN_MENU)
        elif key == "enter":
            passwords = [stage.level.password for stage in self.stages]
            if typed in passwords:
                self._open(passwords.index(typed))
            else:
                self._open(0)
                self._restart()
                self.note = "No level has that password, so here is the first."
        elif len(key) > 1:
            self.field.press(key)
        elif key.isascii() and key.isalpha():
            self.field.press(key.upper())

    def _level_menu_key(self, key: str) -> None:
        picked = self._pick(key, len(_LEVEL_ITEMS))
        if picked == 1 or key == "r":
            self._restart()
        elif picked == 2:
            self._leave_level()
        elif picked == 0 or key in ("m", *_BACK):
            self._show(Screen.LEVEL)

    def _level_key(self, key: str) -> None:
        if key in ("m", "esc"):
            self._show(Screen.LEVEL_MENU)
        elif key == "q":
            self._leave_level()
        elif key == "r":
            self._restart()
        elif self.attempt.position.escaped:
            if key in _SELECT:
                self._go_on()
        elif key in ("u", "backspace"):
            self.note = ""
            self.attempt.undo()
        elif key == "v":
            self.looking = not self.looking
            self.attempt.follow()
        elif self.looking and key in _LOOKS:
            self.attempt.scroll(*_LOOKS[key])
            if key in _LOOK_TURNS:
                self.attempt.make(_LOOK_TURNS[key])
        elif key in MOVE_KEYS:
            self._move(MOVE_KEYS[key])

    def _move(self, move: Move) -> None:
        before = self.attempt.position
        if not self.attempt.make(move):
            full = len(self.attempt.moves) == MAX_MOVES
            self.note = "Out of moves: undo or restart." if full else refusal(before, move)
            return
        self.note = ""
        self.attempt.follow()
        if not self.begun:
            self.begun = True
            self.requests.append(kit.Begin())
        if move is Move.ACT and before.tiles[before.player + before.facing] in rules.BOMBS:
            self.blast = before.player + 2 * before.facing
        if self.attempt.position.escaped:
            self._solved()

    def _solved(self) -> None:
        level, moves = self.stage.level, len(self.attempt.moves)
        outcome = f"solved {self.stage.label}"
        first_time = level.key not in self.saved.fewest
        result = kit.Result({"moves": moves}, outcome, won=first_time, tags=(level.key,))
        self.requests += [kit.Record(result), kit.Sound(_FANFARE)]
        self.begun = self.looking = False
        self.saved.fewest = progress.lower_of(self.saved.fewest, {level.key: moves})
        over = moves - level.par
        verdict = f"{abs(over)} {'over' if over > 0 else 'under'} par" if over else "right on par"
        self.note = f"Out in {moves} moves, {verdict}."
        if self._next() == self.index:
            self.note += " That was the last door of this set!"
        self._unlock(self._next())
        self._save()

    def _next(self) -> int:
        """The index of the level after this one in its pack, or its own if it is the last."""
        after = self.index + 1
        return after if after < len(self.stages) and self.stages[after].number > 1 else self.index

    def _go_on(self) -> None:
        if self._next() == self.index:
            self._leave_level()
            self._show(Screen.LEVEL_LIST, self.index)
        else:
            self._open(self._next())

    def _resume(self, index: int) -> None:
        level = self.stages[index].level
        self.index = index
        self.attempt = Attempt(level, self.saved.moves.get(level.key, ""))

    def _open(self, index: int) -> None:
        if index != self.index:
            self._resume(index)
        self.looking, self.note = False, ""
        self.attempt.follow()
        self._unlock(index)
        self._save()
        self._show(Screen.LEVEL)

    def _restart(self) -> None:
        self._end_play()
        self.attempt.restart()
        self._open(self.index)

    def _leave_level(self) -> None:
        self._end_play()
        if self.attempt.position.escaped:
            self._resume(self._next())
        self._save()
        self._show(Screen.MAIN_MENU)

    def _end_play(self) -> None:
        if self.begun:
            self.begun = False
            self.requests.append(kit.Record(kit.Result(outcome=f"tried {self.stage.label}")))

    def _is_open(self, stage: Stage) -> bool:
        return stage.number == 1 or stage.level.key in self.saved.opened

    def _unlock(self, index: int) -> None:
        if not self._is_open(self.stages[index]):
            self.saved.opened.append(self.stages[index].level.key)

    def _save(self) -> None:
        solved = self.attempt.position.escaped
        self.saved.current = self.stages[self._next() if solved else self.index].level.key
        self.saved.moves.pop(self.stage.level.key, None)
        if self.attempt.moves and not solved:
            self.saved.moves[self.stage.level.key] = self.attempt.moves
        if (written := progress.write(self.saved)) != self.stored:
            self.stored = written
            self.requests.append(kit.Save(written))

    def _show(self, screen: Screen, chosen: int = 0) -> None:
        self.screen, self.chosen = screen, chosen

    def _pick(self, key: str, items: int) -> int | None:
        """Move a menu's bar, and give the item under it if the key selects."""
        self.chosen = (self.chosen + (key == "down") - (key == "up")) % items
        return self.chosen if key in _SELECT else None


_KEY_HANDLERS = {
    Screen.MAIN_MENU: Trapped._main_menu_key,
    Screen.LEVEL_LIST: Trapped._level_list_key,
    Screen.PASSWORD: Trapped._password_key,
    Screen.LEVEL: Trapped._level_key,
    Screen.LEVEL_MENU: Trapped._level_menu_key,
}
