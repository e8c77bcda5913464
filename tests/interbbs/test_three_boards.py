"""Three real installations: one with only doors and binkd, one by HTTP, and one between them."""

import asyncio
import shutil
import socket
import subprocess

import pytest

from games.hurkle.rules import MIDDLE, hide, walk
from tests.calls.callers import PATIENCE, TRAPDOOR, Caller
from tests.calls.conftest import SEED
from tests.calls.doors import FIXED_DOOR, LOBBY
from tests.dropfiles.writers import door_sys
from tests.web.proxies import free_port

LAIR = hide(SEED)
DECOY = (1, 1) if LAIR != (1, 1) else (2, 1)
NEWS = r"Amy( \(ATTIC\))? beat the ghost of Zed( \(ACME\))? at Hurkle"
BINKD = """
log {folder}/binkd.log
domain test {folder}/bso 1
address {address}@test
sysname Test
location Test
sysop Test
nodeinfo TCP,BINKP
listen 127.0.0.1:{port}
inbound {folder}/in
inbound-nonsecure {folder}/in
temp-inbound {folder}/partial
node {neighbour}@test 127.0.0.1:{port} password c {folder}/out
"""


class Installation:
    def __init__(self, folder, template, settings):
        self.folder, self.config = folder, folder / "sysop.toml"
        for name in ("data", "in", "out", "bso", "partial"):
            (folder / name).mkdir(parents=True)
        shutil.copy(template, folder / "data" / "trapdoor.db")
        board = f'[board]\nname = "{folder.name.title()}"\n[descent]\ndays_ahead = 0\n'
        self.config.write_text(board + settings)
        self.processes, self.callers = [], []

    async def types(self, *words):
        command = [*TRAPDOOR, *words, "--config", self.config]
        ran = await asyncio.to_thread(subprocess.run, command, capture_output=True, text=True)
        assert ran.returncode == 0, ran.stderr
        return ran.stdout

    def start(self, *command):
        self.processes.append(subprocess.Popen(command, stderr=subprocess.DEVNULL))

    def mailer(self, address, neighbour, port):
        config = self.folder / "binkd.conf"
        facts = {"address": address, "neighbour": neighbour, "port": port}
        config.write_text(BINKD.format(folder=self.folder, **facts))
        return config

    def call(self, name):
        dropfile = self.folder / f"node{len(self.callers)}" / "DOOR.SYS"
        dropfile.parent.mkdir()
        dropfile.write_bytes(door_sys({10: name, 36: name}))
        command = [*FIXED_DOOR, "run", str(dropfile), "--config", str(self.config)]
        self.callers.append(Caller.launch(command))
        return self.callers[-1]

    def close(self):
        for caller in self.callers:
            caller.finish()
        for process in self.processes:
            process.terminate()
            process.wait()


@pytest.fixture
async def install(tmp_path, _sqlite_template):
    made = []

    def install(name, settings):
        made.append(Installation(tmp_path / name, _sqlite_template, settings))
        return made[-1]

    yield install
    for installation in made:
        installation.close()


async def until(condition):
    async with asyncio.timeout(3 * PATIENCE):
        while not condition():
            await asyncio.sleep(0.1)


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


async def reach_the_lobby(caller):
    await caller.sees(r"Welcome")
    await caller.sees(LOBBY, after="<enter>")


async def take_part(caller):
    await caller.sees(r"now plays in Night Owls[\s\S]*Stay out")
    caller.type("<enter>")
    await reach_the_lobby(caller)


async def hang_up(caller):
    caller.hang_up()
    await caller.exit_status()


async def read_the_paper(caller):
    await caller.sees(r"Paper", after="0")
    await caller.sees(NEWS, after="t")


@pytest.mark.unix
async def test_a_challenge_crosses_two_carriers_and_both_callers_read_of_it(install):
    if not (binkd := shutil.which("binkd") or shutil.which("binkd", path="/usr/sbin")):
        pytest.skip("binkd is not installed: apt-get install binkd")
    web_port, mail_port = free_port(), free_port()
    by_mail = '[interbbs]\ninbox = "in"\noutboxes = ["out"]\n'
    hub = install("hub", f"{by_mail}[telnet]\nenabled = false\n[web]\nport = {web_port}\n")
    acme, attic = install("acme", by_mail), install("attic", "")
    hub.start(binkd, "-s", "-q", hub.mailer("1:1/1", "1:1/2", mail_port))
    poll = [binkd, "-p", "-q", "-P", "1:1/1", acme.mailer("1:1/2", "1:1/1", mail_port)]

    async def mail_goes():
        await asyncio.to_thread(subprocess.run, poll, check=True, timeout=PATIENCE)

    address = f"http://127.0.0.1:{web_port}"
    naming = ("Night Owls", "--tag", "HUB", "--address", address)
    invitation = await hub.types("interbbs", "create", *naming)
    hub.start(*TRAPDOOR, "serve", "--config", hub.config)
    await until(lambda: is_listening(web_port) and is_listening(mail_port))
    await acme.types("interbbs", "join", invitation, "--tag", "ACME")
    await attic.types("interbbs", "join", invitation, "--tag", "ATTIC")

    zed = acme.call("Zed")
    await take_part(zed)
    await zed.sees("Games left", after="2")
    await zed.sees("You have 4", after="p")
    await zed.sees("3 guesses", after=walk(MIDDLE, DECOY) + "<enter>")
    await asyncio.sleep(1.5)  # or it would be too fast for hands
    await zed.sees(r"\[Q\] Back|\[Enter\] Go on", after=walk(DECOY, LAIR) + "<enter>")
    await zed.sees(r"\[C\] Challenge someone to it", after="q")
    await zed.sees("For whom", after="c")
    await zed.sees("With a line", after="<enter>")
    await zed.sees("challenge is left", after="lCatch me<enter>")
    before = set((acme.folder / "out").glob("*.tdp"))
    await hang_up(zed)
    await until(lambda: set((acme.folder / "out").glob("*.tdp")) - before)  # by itself
    await acme.types("interbbs", "sync")  # which only waits for that one to end
    await mail_goes()
    await hub.types("interbbs", "sync")
    await attic.types("interbbs", "sync")

    amy = attic.call("Amy")
    await take_part(amy)
    await amy.sees(r"For all +Hurkle +Zed \(ACME\)", after="c")
    await amy.sees('"Catch me"', after="<enter>")
    await amy.sees(r"You ·+ 0% +Zed \(ACME\) ·+ 0%", after="<enter>")
    await amy.sees("Go on", after=walk(MIDDLE, LAIR) + "<enter>")
    await amy.sees(r"You lead 1-0", after="q")
    await amy.sees("Won", after="<enter>")
    await amy.sees(LOBBY, after="q")
    await read_the_paper(amy)
    await hang_up(amy)
    await attic.types("interbbs", "sync")
    await hub.types("interbbs", "sync")
    await mail_goes()
    await acme.types("interbbs", "sync")

    zed = acme.call("Zed")
    await zed.sees(r"Amy \(ATTIC\) beat your Hurkle challenge")
    await reach_the_lobby(zed)
    await read_the_paper(zed)
    assert not list((acme.folder / "in").glob("*.tdp"))
