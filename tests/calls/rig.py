"""A whole board for one test: a server in this process, and doors in their own."""

import asyncio
import shutil
from contextlib import closing

from door.catalog import installed_games
from door.serve.server import Server
from door.settings import LiveSettings
from door.store.db.sessions import Store
from tests.calls.callers import PATIENCE, TRAPDOOR, Caller
from tests.clocks import FakeClock
from tests.dropfiles.writers import door_sys

_BASE = {
    "board": 'timezone = "UTC"\nmax_per_address = 0\nresume_minutes = 0',
    "telnet": "port = 0",
    "web": "enabled = false",
    "descent": "days_ahead = 0",
}


class Rig:
    def __init__(self, folder, template):
        self.folder, self.config = folder, folder / "sysop.toml"
        self.clock, self.games = FakeClock(), installed_games()
        self.servers, self.callers = [], []
        if template:
            (folder / "data").mkdir()
            shutil.copy(template, folder / "data" / "trapdoor.db")
        self.configure()

    def configure(self, **sections):
        """Each argument is a section's lines: `board="max_nodes = 1"`, `games_hurkle="..."`."""
        text = ""
        for name, lines in (_BASE | sections).items():
            keys = {line.split(" =")[0] for line in lines.splitlines()}
            kept = [
                line for line in _BASE.get(name, "").splitlines() if line.split(" =")[0] not in keys
            ]
            text += "\n".join([f"[{name.replace('_', '.')}]", *kept, lines, ""])
        self.config.write_text(text)

    def open_store(self):
        return Store(LiveSettings(self.config, self.games), self.games, self.clock)

    async def serve(self, for_doors=False, **sections):
        """Doors keep the real time, so set `clock` to a real `Clock` first if both will run."""
        if sections:
            self.configure(**sections)
        self.server = Server(self.open_store(), for_doors)
        self.servers.append(self.server)
        await self.server.start()
        return self.server

    async def stop(self, server):
        self.servers.remove(server)
        await server.stop()

    def dial(self, way="telnet", server=None, **terminal):
        return self._keep(Caller.dial((server or self.server).port(way), **terminal))

    def launch(self, *arguments, **options):
        command = [*TRAPDOOR, *map(str, arguments), "--config", str(self.config)]
        return self._keep(Caller.launch(command, **options))

    def door(self, *arguments, lines=None, **options):
        """Launch a door on a DOOR.SYS, with these numbered lines changed."""
        dropfile = self.folder / f"node{len(self.callers)}" / "DOOR.SYS"
        dropfile.parent.mkdir()
        dropfile.write_bytes(door_sys(lines))
        return self.launch("run", dropfile, *arguments, **options)

    def read(self, work, *arguments):
        with closing(self.open_store()) as store:
            return store.read(work, *arguments)

    def write(self, work, *arguments):
        with closing(self.open_store()) as store:
            return store.write(work, *arguments)

    def rows(self, table):
        return self.read(lambda tx: tx.all(table.select()))

    async def until(self, condition):
        """Wait for something that happens off the screen."""
        async with asyncio.timeout(PATIENCE):
            while not condition():
                await asyncio.sleep(0.02)

    async def pass_time(self, milliseconds):
        self.clock.advance(milliseconds)
        for server in self.servers:
            await server.switchboard.keep_time()

    async def close(self):
        for caller in self.callers:
            caller.finish()
        for server in list(self.servers):
            await self.stop(server)

    def _keep(self, caller):
        self.callers.append(caller)
        return caller
