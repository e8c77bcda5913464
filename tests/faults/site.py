"""A board whose servers, like its doors, are real processes that can be killed."""

import asyncio
import re
import socket
import subprocess
import sys

from door.base import passwords
from door.base.clock import Clock
from door.store.players import players
from tests.calls.callers import PASSWORD, TRAPDOOR, Caller
from tests.calls.rig import Rig

SQLITE = "sqlite:///data/trapdoor.db"
# Waits a third of a second for a locked database.
IMPATIENT = (
    sys.executable,
    "-c",
    "from door.store.db import engines; engines.WAIT_SECONDS = 0.3; import door.__main__",
)


class Site(Rig):
    def __init__(self, folder, database=SQLITE, **sections):
        super().__init__(folder, template=None)
        self.clock, self.command, self.processes = Clock(), TRAPDOOR, []
        board = f'database = "{database}"\n{sections.pop("board", "")}'
        self.configure(board=board, **sections)

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        for process in self.processes:
            process.kill()
            process.wait()
        await self.close()

    def register(self, *handles):
        hashed = passwords.hash_password(PASSWORD)
        self.write(lambda tx: [players.register(tx, handle, hashed) for handle in handles])

    def spawn_server(self, **popen):
        log = self.folder / f"server{len(self.processes)}.log"
        with log.open("wb") as file:
            command = [*self.command, "serve", "--config", self.config]
            server = subprocess.Popen(command, stdin=subprocess.DEVNULL, stderr=file, **popen)
        server.log = log
        self.processes.append(server)
        return server

    async def port_of(self, server):
        """Wait until a server listens, and give its telnet port, or None if it has died."""
        while server.poll() is None:
            if listening := re.search(r"telnet is listening on .*:(\d+)\n", server.log.read_text()):
                return int(listening[1])
            await asyncio.sleep(0.02)
        return None

    async def start_server(self, **popen):
        server = self.spawn_server(**popen)
        server.port = await self.port_of(server)
        assert server.port, server.log.read_text()
        return server

    def call(self, port, source="127.0.0.1"):
        return self._keep(Caller(connect(port, source).detach()))

    def door_for(self, name, number, *arguments, **popen):
        return self.door(*arguments, lines={10: name, 26: number, 36: name}, **popen)

    def launch(self, *arguments, config=None, **popen):
        command = [*self.command, *arguments, "--config", config or self.config]
        return self._keep(Caller.launch(command, **popen))

    def logs(self):
        return "".join(path.read_text() for path in self.folder.rglob("*.log"))


def connect(port, source="127.0.0.1"):
    line = socket.create_connection(("127.0.0.1", port), source_address=(source, 0))
    line.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return line
