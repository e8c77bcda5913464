"""Plays a game with no line and no database, holding it to the kit's rules."""

import re

import msgspec

from door import kit

NOON = 1_800_014_400_000


def key_names(keys):
    """`"ab<enter>"` as ["a", "b", "enter"]."""
    found = re.findall(r"<([\w-]+)>|(.)", keys, re.DOTALL)
    return [" " if name == "space" else name or character for name, character in found]


def as_stored(document):
    return msgspec.json.decode(msgspec.json.encode(document))


def standing(hall, results):
    tally = {}
    for result in results:
        tally = as_stored(hall.tally(tally, result))
    return hall.standing(tally)


class SharedTable:
    """Stands in for the database's table, between rehearsals."""

    def __init__(self):
        self.version, self.state, self.status = 0, {}, None
        self.sitters = []

    def seen_by(self, rehearsal):
        names = [sitter.name for sitter in self.sitters]
        seats = tuple(kit.Seat(number, name) for number, name in enumerate(names, 1))
        seat = names.index(rehearsal.name) if rehearsal.name in names else None
        return kit.Table(1, self.version, as_stored(self.state), seats, seat)


class Rehearsal:
    def __init__(self, game, seed=1, name="Zed", shelf=None, table=None, now=NOON, **start):
        """`options` may be a dictionary. Other arguments go to `Start`."""
        self.game, self.name, self.now = game, name, now
        self.table = table or SharedTable()
        self.version = self.table.version
        self.progress = start.get("progress", {})
        self.requests, self.results = [], []
        self.wake_at, self.ended = None, False
        start["options"] = game.options(**start.get("options", {}))
        if game.content and "content" not in start:
            start["content"] = game.content(shelf or {})
        seen = self.table.seen_by(self) if self.version else None
        self.play = game.start(kit.Start(seed=seed, name=name, table=seen, **start))
        self.send(kit.Opened(self.now))

    @property
    def page(self):
        page = self.play.draw()
        assert len(page.rows) <= kit.HEIGHT
        assert all(len(row) % 2 == 0 and kit.width(row) <= kit.WIDTH for row in page.rows)
        assert len(page.keys) <= kit.WIDTH - 2
        if page.cursor:
            assert 0 <= page.cursor[0] < kit.WIDTH and 0 <= page.cursor[1] < kit.HEIGHT
        return page

    @property
    def text(self):
        page = self.page
        return "\n".join([page.title, *(kit.plain(row).rstrip() for row in page.rows), page.keys])

    def asked(self, kind):
        return [request for request in self.requests if isinstance(request, kind)]

    def press(self, keys, gap=0):
        """Type keys, `gap` milliseconds apart."""
        for name in key_names(keys):
            self.wait(gap)
            self.send(kit.Key(self.now, name))
        return self

    def click(self, x, y, right=False):
        self.send(kit.Click(self.now, x, y, right))

    def wait(self, milliseconds):
        until = self.now + milliseconds
        while self.wake_at is not None and self.wake_at <= until and not self.ended:
            self.now, self.wake_at = max(self.now, self.wake_at), None
            self.send(kit.Tick(self.now))
        self.now = until
        return self

    def look(self):
        """Take in the moves that others have made at the table."""
        if self.version != self.table.version:
            self.version = self.table.version
            self.send(kit.TableChanged(self.now, self.table.seen_by(self)))
        return self

    def leave(self):
        self.send(kit.Left(self.now))
        self.ended = True

    def send(self, event):
        if self.ended:
            return
        requests = list(self.play.handle(event))
        moves = any(isinstance(request, kit.Move) for request in requests)
        if not moves or self.version == self.table.version:
            for request in requests:
                self._grant(request)
        if moves:
            self.look()
        if not self.ended:
            assert self.page

    def _grant(self, request):
        self.requests.append(request)
        match request:
            case kit.Wake(at):
                self.wake_at = at
            case kit.Save(progress):
                self.progress = as_stored(progress)
            case kit.Record(result, seat):
                (self if seat is None else self.table.sitters[seat]).results.append(result)
            case kit.Move(state, status, sit):
                self.table.state, self.table.status = as_stored(state), status
                self.table.version += 1
                if sit:
                    self.table.sitters.append(self)
            case kit.Again() | kit.Exit():
                self.ended = True
