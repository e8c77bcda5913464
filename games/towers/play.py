"""The title menu, which hands the caller on to the original game or to a ranked table."""

from collections.abc import Sequence

from door.kit import (
    WHITE,
    YELLOW,
    Event,
    Exit,
    Key,
    Move,
    Opened,
    Page,
    Request,
    Sound,
    Start,
    TableChanged,
    blank,
    centre,
    heading,
    ink,
    pad,
)
from games.towers.art import TITLE_TUNE, title_picture
from games.towers.computers import COMPUTERS
from games.towers.match import Match
from games.towers.one_keyboard import OneKeyboardGame
from games.towers.ranked import RankedGame, refusal
from games.towers.rules import GameBoard, Player
from games.towers.seen import Seen
from games.towers.setting_up import SettingUp
from games.towers.view import PALETTE

_TITLE, _OPPONENTS, _SEATS = "How will you play?", "Against whom?", "A table for how many?"
_MENUS = {
    _TITLE: {
        "1": ("At one keyboard", "The original, for 2 to 4. Free and unranked."),
        "2": ("Against the computer", "Ranked. You type, and the door judges."),
        "3": ("Against other callers", "Ranked. Open a table, live or a turn a call."),
    },
    _OPPONENTS: {
        **{
            str(strength): (f"The {computer.name}", f"Knows {computer.knows} answers in 100.")
            for strength, computer in COMPUTERS.items()
        },
        "4": ("All three", "Only beating the Architect counts as a win."),
    },
    _SEATS: {
        "2": ("Two players", "Play starts when another caller sits down."),
        "3": ("Three players", "Starts when full, or sooner if you say so."),
        "4": ("Four players", "Starts when full, or sooner if you say so."),
    },
}


class TowersPlay:
    def __init__(self, start: Start) -> None:
        self._start, self._seen = start, Seen(start.progress)
        self._menu, self._notice = _TITLE, ""
        self.stage: SettingUp | OneKeyboardGame | RankedGame | None = None
        if start.table:
            self.stage = RankedGame(start, start.table, self._seen)

    def handle(self, event: Event) -> Sequence[Request]:
        if isinstance(event, TableChanged) and not self.stage:
            self.stage = RankedGame(self._start, event.table, self._seen)
        if stage := self.stage:
            requests = stage.handle(event)
            if isinstance(stage, SettingUp) and stage.ready:
                self.stage = OneKeyboardGame(stage.names, stage.piles, self._seen, self._start.seed)
            return requests
        if isinstance(event, Opened):
            return [Sound(TITLE_TUNE)]
        return self._choose(event.name.lower(), event.at) if isinstance(event, Key) else []

    def _choose(self, key: str, now: int) -> Sequence[Request]:
        menu, self._notice = self._menu, ""
        if key in ("q", "esc"):
            self._menu = _TITLE
            return [Exit()] if menu == _TITLE else []
        if key not in _MENUS[menu]:
            return []
        if menu == _SEATS:
            return [self._open_table(int(key), [], now)]
        if menu == _OPPONENTS:
            strengths = [int(key)] if int(key) in COMPUTERS else list(COMPUTERS)
            return [self._open_table(1 + len(strengths), strengths, now)]
        if key == "1":
            self.stage = SettingUp(self._start.name, self._start.content, self._seen)
        elif reason := refusal(self._start):
            self._notice = reason
        else:
            self._menu = _OPPONENTS if key == "2" else _SEATS
        return []

    def _open_table(self, size: int, strengths: Sequence[int], now: int) -> Move:
        start = self._start
        match = Match(
            seed=start.seed,
            size=size,
            answer_seconds=start.options.answer_seconds,
            wait_days=start.options.wait_days,
            board=GameBoard([], equal_turns=True),
        )
        match.sit(Player(start.name, seat=0), now)
        for strength in strengths:
            match.sit(Player(COMPUTERS[strength].name, strength=strength), now)
        return Move(match.state(), match.status(), sit=True)

    def draw(self) -> Page:
        if self.stage:
            return self.stage.draw()
        choices = _MENUS[self._menu]
        rows = [*title_picture(), b"", blank(1) + heading(self._menu, PALETTE, 77), b""]
        rows += [
            ink(f"   [{key}] ", YELLOW) + pad(ink(name, WHITE), 24) + ink(about)
            for key, (name, about) in choices.items()
        ]
        rows += [b"", centre(ink(self._notice, YELLOW))]
        return Page(rows, f"[{min(choices)}]-[{max(choices)}] Choose  [Q] Back")
