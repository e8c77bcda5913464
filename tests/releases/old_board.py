"""Opens a release's backup, and works on it only by commands and sockets, as its sysop would."""

import asyncio
import io
import json
import re
import subprocess
import zipfile
from contextlib import redirect_stdout
from datetime import datetime
from pathlib import Path

import sqlalchemy
from alembic import command
from alembic.config import Config

from door.sysop.cli import main
from tests.calls.callers import PATIENCE, Caller
from tests.dropfiles.writers import door_sys
from tests.releases.shifted import shifted_command

_MIGRATIONS = Path(__file__).parents[2] / "migrations"


class OldBoard:
    def __init__(self, release, folder):
        self.release, self.folder, self.config = release, folder, folder / "sysop.toml"
        self.backup = zipfile.ZipFile(io.BytesIO((release / "backup.zip").read_bytes()))
        self.manifest = json.loads(self.backup.read("manifest.json"))
        self.callers, self._server = [], None
        self.dropfile = folder / "DOOR.SYS"
        self.dropfile.write_bytes(door_sys())

    @property
    def soon_after_the_backup(self):
        return datetime.fromisoformat(self.manifest["made"]).timestamp() + 600

    def lay_in_place(self, postgresql=None):
        """As the release left it: nothing of today's has touched the database yet."""
        self.backup.extractall(self.folder, self.manifest["files"])
        database = Path(self.backup.extract("trapdoor.db", self.folder / "data"))
        if postgresql:
            self._write_settings(postgresql)
            _copy_to_postgresql(database, postgresql, self.manifest["schema"])
            database.unlink()

    def restore(self, postgresql=None):
        if postgresql:
            self._write_settings(postgresql)
        self.run("restore", self.release / "backup.zip")

    def run(self, *words):
        with redirect_stdout(io.StringIO()) as printed:
            try:
                main([*map(str, words), "--config", str(self.config)])
            except SystemExit as stopped:
                assert not stopped.code, f"trapdoor {words} failed"
        return printed.getvalue()

    def read(self, *words):
        return json.loads(self.run(*words, "--json"))

    async def serve(self):
        self._log = self.folder / "server.log"
        with self._log.open("wb") as log:
            self._server = subprocess.Popen(self.command("serve"), stderr=log)
        async with asyncio.timeout(PATIENCE):
            while not all(map(self.port, ("telnet", "web", "ssh", "rlogin"))):
                assert self._server.poll() is None, self._log.read_text()
                await asyncio.sleep(0.02)

    def port(self, way):
        found = re.search(rf"(?i){way} is listening on .*:(\d+)\D*\n", self._log.read_text())
        return found and int(found[1])

    def dial(self, way="telnet"):
        self.callers.append(Caller.dial(self.port(way)))
        return self.callers[-1]

    def door(self, *arguments):
        self.callers.append(Caller.launch(self.command("run", self.dropfile, *arguments)))
        return self.callers[-1]

    def close(self):
        for caller in self.callers:
            caller.finish()
        if self._server:
            self._server.kill()
            self._server.wait()

    def command(self, *words):
        self._deal_no_rooms_ahead()
        return shifted_command("door", *map(str, words), "--config", str(self.config))

    def _deal_no_rooms_ahead(self):
        """A dealer would still be at work on them long after the test had ended."""
        if "[descent]" not in (text := self.config.read_text()):
            self.config.write_text(f"{text}[descent]\ndays_ahead = 0\n")

    def _write_settings(self, database):
        text = self.backup.read("sysop.toml").decode()
        self.config.write_text(text.replace("[board]\n", f'[board]\ndatabase = "{database}"\n'))


def _copy_to_postgresql(database, url, revision):
    source, target = (
        sqlalchemy.create_engine(each, poolclass=sqlalchemy.NullPool)
        for each in (f"sqlite:///{database}", url)
    )
    with source.connect() as reader, target.begin() as writer:
        config = Config(attributes={"connection": writer})
        config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
        command.upgrade(config, revision)
        tables = sqlalchemy.MetaData()
        tables.reflect(reader)
        for table in tables.sorted_tables:
            rows = [dict(row) for row in reader.execute(table.select()).mappings()]
            if rows and table.name != "alembic_version":
                writer.execute(table.insert(), rows)
        sequence = sqlalchemy.text("SELECT setval(pg_get_serial_sequence(:name, 'id'), :seq)")
        used = reader.exec_driver_sql("SELECT * FROM sqlite_sequence WHERE seq > 0")
        for last in used.mappings():
            writer.execute(sequence, dict(last))
