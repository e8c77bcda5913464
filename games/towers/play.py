"""A play goes from stage to stage, and each stage can be drawn at either width or spoken."""

from collections.abc import Sequence

from door import kit
from games.towers import plain
from games.towers.menu import Menu
from games.towers.one_keyboard import OneKeyboardGame
from games.towers.ranked import RankedGame
from games.towers.room import RoomGame
from games.towers.seen import Seen
from games.towers.setting_up import SettingUp

_NOT_A_COMMAND = "That does nothing just now. Type ? for what does."


class TowersPlay:
    def __init__(self, start: kit.Start) -> None:
        self._start, self._seen = start, Seen(start.progress)
        self._reply: Sequence[str] = ()
        self.stage: Menu | SettingUp | OneKeyboardGame | RankedGame | RoomGame = Menu(start)
        if start.mode:
            self.stage = RoomGame(start, self._seen)
        elif start.table:
            self.stage = RankedGame(start, start.table, self._seen)

    def handle(self, event: kit.Event) -> Sequence[kit.Request]:
        if isinstance(event, kit.Command):
            return self._obey(event)
        start, seen = self._start, self._seen
        if isinstance(event, kit.TableChanged) and isinstance(self.stage, Menu):
            self.stage = RankedGame(start, event.table, seen)
        stage = self.stage
        requests = stage.handle(event)
        if isinstance(stage, Menu) and stage.chose_one_keyboard:
            self.stage = SettingUp(start.name, start.content, seen)
        elif isinstance(stage, SettingUp) and stage.ready:
            self.stage = OneKeyboardGame(stage.names, stage.piles, seen, start.seed)
        return requests

    def _obey(self, command: kit.Command) -> Sequence[kit.Request]:
        told = self.stage.spoken()
        if not (key := plain.key_for(told, command.text)):
            self._reply = told.readings.get(command.text.casefold(), [_NOT_A_COMMAND])
            return []
        requests = self.handle(kit.Key(command.at, key))
        self._reply = [notice] if (notice := self.stage.spoken().notice) else []
        return requests

    def draw(self) -> kit.Page:
        return self.stage.page(kit.WIDTH)

    def draw_narrow(self) -> kit.Page:
        return self.stage.page(kit.NARROW)

    def narrate(self) -> kit.Narration:
        return plain.narration(self.stage.spoken(), self._reply)
