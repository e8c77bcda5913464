"""Plays a game by seed, keys and time, holding it to the kit's rules."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, Self

import msgspec

from door import kit
from door.kit.checks import GameMistake, check_key_help, check_narration, check_page, check_requests

NOON = 1_800_014_400_000


def key_names(keys: str) -> list[str]:
    """Split `"ab<enter>"` into ["a", "b", "enter"]."""
    found = re.findall(r"<([\w-]+)>|(.)", keys, re.DOTALL)
    return [" " if name == "space" else name or character for name, character in found]


def as_stored(document: Any) -> Any:
    """A document as it comes back from the database: tuples are lists, and keys are text."""
    return msgspec.json.decode(msgspec.json.encode(document))


def standing(hall: kit.Hall, results: Iterable[kit.Result]) -> kit.Standing | None:
    """Where these results of one player leave them in a hall."""
    tally: kit.Tally = {}
    for result in results:
        tally = as_stored(hall.tally(tally, result))
    return hall.standing(tally)


class SharedTable:
    """Stands in for the database's table, between rehearsals."""

    def __init__(self) -> None:
        self.version = 0
        self.state: dict[str, Any] = {}
        self.status: kit.TableStatus | None = None
        self.sitters: list[Rehearsal] = []

    def seen_by(self, rehearsal: "Rehearsal") -> kit.Table:
        names = [sitter.name for sitter in self.sitters]
        seats = tuple(kit.Seat(number, name) for number, name in enumerate(names, 1))
        seat = names.index(rehearsal.name) if rehearsal.name in names else None
        return kit.Table(1, self.version, as_stored(self.state), seats, seat)


class Rehearsal:
    """One caller in one game. After every event, each of the game's displays is checked."""

    def __init__(
        self,
        game: kit.Game,
        seed: int = 1,
        name: str = "Zed",
        shelf: Mapping[str, str] | None = None,
        table: SharedTable | None = None,
        now: int = NOON,
        **start: Any,
    ) -> None:
        """`options` may be a dictionary. Other arguments go to `Start`."""
        self.game, self.name, self.now = game, name, now
        self.table = table or SharedTable()
        self.progress: kit.Progress = start.get("progress", {})
        self.requests: list[kit.Request] = []
        self.results: list[kit.Result] = []
        self.wake_at: int | None = None
        self.ended = False
        self.version = self.table.version  # the version that this caller last saw
        self._begun = False
        start["options"] = game.options(**start.get("options", {}))
        mode = start.get("mode", "")
        is_daily = start.get("daily", False) and mode != "practice"
        start.setdefault("secret", is_daily or mode in ("room", "challenge"))
        if game.content and "content" not in start:
            start["content"] = game.content(shelf or {})
        seen = self.table.seen_by(self) if self.version else None
        self.play: Any = game.start(kit.Start(seed=seed, name=name, table=seen, **start))
        self.send(kit.Opened(self.now))

    @classmethod
    def in_room(cls, game: kit.Game, day: kit.Day, mode: str = "room", **start: Any) -> Self:
        """Deal the game's room for a day, and go in."""
        assert game.room
        if game.content and "content" not in start:
            start["content"] = game.content({})
        setup = as_stored(game.room.dealt(day, start.get("content")).setup)
        return cls(game, day.seed, mode=mode, setup=setup, **start)

    @property
    def page(self) -> kit.Page:
        return _fitting(self.play.draw(), kit.WIDTH)

    @property
    def narrow_page(self) -> kit.Page:
        return _fitting(self.play.draw_narrow(), kit.NARROW)

    @property
    def narration(self) -> kit.Narration:
        narration: kit.Narration = self.play.narrate()
        check_narration(narration)
        return narration

    @property
    def text(self) -> str:
        """The screen without its colours: the title, the rows and the keys."""
        return _text(self.page)

    @property
    def narrow_text(self) -> str:
        return _text(self.narrow_page)

    @property
    def plain_text(self) -> str:
        """The reply to the last command, the whole status and the prompt."""
        said = self.narration
        return "\n".join([*said.reply, *said.status, said.prompt])

    def asked(self, kind: Any) -> list[Any]:
        """The requests of this class that have been granted."""
        return [request for request in self.requests if isinstance(request, kind)]

    def halls(self) -> dict[str, str]:
        """What each hall that the results so far enter would show, by its key."""
        room_halls = self.game.room.halls if self.game.room else ()
        placed = ((hall, standing(hall, self.results)) for hall in (*self.game.halls, *room_halls))
        return {hall.key: hall.show(place) for hall, place in placed if place}

    def press(self, keys: str, gap: int = 0) -> Self:
        """Type keys, `gap` milliseconds apart."""
        for name in key_names(keys):
            self.wait(gap)
            self.send(kit.Key(self.now, name))
        return self

    def command(self, *lines: str, gap: int = 0) -> Self:
        """Type lines in the plain display."""
        for line in lines:
            self.wait(gap)
            self.send(kit.Command(self.now, line))
        return self

    def click(self, x: int, y: int, right: bool = False, narrow: bool = False) -> Self:
        self.send(kit.Click(self.now, x, y, right, narrow))
        return self

    def wait(self, milliseconds: int) -> Self:
        until = self.now + milliseconds
        while self.wake_at is not None and self.wake_at <= until and not self.ended:
            self.now, self.wake_at = max(self.now, self.wake_at), None
            self.send(kit.Tick(self.now))
        self.now = until
        return self

    def drop(self, milliseconds: int, free: bool = False) -> Self:
        """Lose the line, and resume this much later. It is `free` if the board was stopped."""
        dropped_at, self.now = self.now, self.now + milliseconds
        if self.game.pauses:
            self.wake_at = None
            self.send(kit.Resumed(self.now, dropped_at, free))
        return self.wait(0)

    def run(self, bot: kit.Bot, skill: int, seed: int = 1) -> Self:
        """Let a bot play until there is a result, or it has no more keys."""
        for wait, key in bot(self.play, kit.Random(seed), skill):
            self.wait(wait)
            if key and not self.results:
                self.send(kit.Key(self.now, key))
            if self.results or self.ended:
                break
        return self

    def look(self) -> Self:
        """Take in the moves that others have made at the table."""
        if self.version != self.table.version:
            self.version = self.table.version
            self.send(kit.TableChanged(self.now, self.table.seen_by(self)))
        return self

    def leave(self) -> None:
        self.send(kit.Left(self.now))
        self.ended = True

    def send(self, event: kit.Event) -> None:
        if self.ended:
            return
        requests = self.play.handle(event)
        check_requests(requests)
        moves = any(isinstance(request, kit.Move) for request in requests)
        if not moves or self.version == self.table.version:
            for request in requests:
                self._grant(request)
        if moves:
            self.look()
        if not self.ended:
            self.views()

    def views(self) -> list[kit.Page | kit.Narration]:
        """The present state in each of the game's displays."""
        views = {"wide": "page", "narrow": "narrow_page", "plain": "narration"}
        return [getattr(self, views[display]) for display in self.game.displays]

    def _grant(self, request: kit.Request) -> None:
        self.requests.append(request)
        match request:
            case kit.Begin():
                self._begun = True
            case kit.Wake(at):
                self.wake_at = at
            case kit.Save(progress):
                self.progress = as_stored(progress)
            case kit.Record(result, seat, final):
                if not self._begun and not self.game.tables:
                    raise GameMistake("`Record` came with no play open; ask for `Begin` first")
                self._begun = not final
                (self if seat is None else self.table.sitters[seat]).results.append(result)
            case kit.Move(state, status, sit):
                self.table.state, self.table.status = as_stored(state), status
                self.table.version += 1
                if sit:
                    self.table.sitters.append(self)
            case kit.Again() | kit.Exit():
                self.ended = True
            case kit.PutDown() if not self._begun:
                self.ended = True


def _fitting(page: kit.Page, cells: int) -> kit.Page:
    """Refuse a page that does not fit. The door would cut it, and its author would want to know."""
    check_page(page)
    check_key_help(page.key_help)
    if len(page.rows) > kit.HEIGHT:
        raise GameMistake(f"the page has {len(page.rows)} rows, and there is room for {kit.HEIGHT}")
    for number, row in enumerate(page.rows):
        if kit.width(row) > cells or len(row) % 2:
            raise GameMistake(f"row {number} does not fit {cells} cells: {kit.plain(row)!r}")
    if len(page.keys) > cells - 2:
        raise GameMistake(f"the keys are longer than {cells - 2} characters: {page.keys!r}")
    if page.cursor and not (0 <= page.cursor[0] < cells and 0 <= page.cursor[1] < kit.HEIGHT):
        raise GameMistake(f"the cursor is off the page, at {page.cursor}")
    return page


def _text(page: kit.Page) -> str:
    return "\n".join([page.title, *(kit.plain(row).rstrip() for row in page.rows), page.keys])
