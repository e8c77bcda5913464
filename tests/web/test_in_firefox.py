"""Playwright drives only its own build of Firefox, so this speaks WebDriver BiDi to Debian's."""

import asyncio
import json
import re
import shutil

import pytest
from websockets.asyncio.client import connect

from tests.calls.callers import PASSWORD, PATIENCE
from tests.calls.conftest import SEED
from tests.calls.scenes import outcomes
from tests.games.boobytrap.bot import winning_keys

_ENTER = "\ue007"
_NO_NAMES = 'user_pref("network.dns.disabled", true);'  # so it reaches only the rig's server


class Firefox:
    def __init__(self, socket):
        self._socket, self._asked = socket, 0
        self.tab, self.errors = None, []

    async def ask(self, method, **params):
        self._asked += 1
        await self._socket.send(json.dumps({"id": self._asked, "method": method, "params": params}))
        while (reply := json.loads(await self._socket.recv()))["type"] == "event":
            if reply["params"]["level"] == "error":
                self.errors.append(reply["params"]["text"])
        assert reply["type"] == "success", reply
        return reply["result"]

    async def open(self, url):
        await self.ask("session.new", capabilities={})
        self.tab = (await self.ask("browsingContext.create", type="tab"))["context"]
        await self.ask("session.subscribe", events=["log.entryAdded"], contexts=[self.tab])
        await self.ask("browsingContext.navigate", context=self.tab, url=url, wait="complete")

    async def value_of(self, script):
        target = {"context": self.tab}
        done = await self.ask(
            "script.evaluate", expression=script, target=target, awaitPromise=False
        )
        return done["result"]["value"]

    async def sees(self, pattern, after=""):
        keys = after.replace("\n", _ENTER)
        presses = [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")]
        keyboard = {"type": "key", "id": "keyboard", "actions": presses}
        await self.ask("input.performActions", context=self.tab, actions=[keyboard])
        screen = "document.querySelector('.xterm-rows').innerText.replaceAll('\\xa0', ' ')"
        async with asyncio.timeout(PATIENCE):
            while not re.search(pattern, await self.value_of(screen)):
                await asyncio.sleep(0.1)


@pytest.fixture
async def firefox(tmp_path):
    if not (program := shutil.which("firefox-esr") or shutil.which("firefox")):
        pytest.skip("Firefox is not installed: apt-get install firefox-esr")
    profile = tmp_path / "firefox"
    profile.mkdir()
    (profile / "user.js").write_text(_NO_NAMES)
    process = await asyncio.create_subprocess_exec(
        *(program, "--headless", "--no-remote", "--profile", profile),
        *("--remote-debugging-port", "0"),
        env={"HOME": str(profile)},
        stderr=asyncio.subprocess.PIPE,
    )
    try:
        async with asyncio.timeout(2 * PATIENCE):
            await process.stderr.readuntil(b"WebDriver BiDi listening on ")
            address = (await process.stderr.readline()).decode().strip()
        async with connect(f"{address}/session", proxy=None, ping_interval=None) as socket:
            yield Firefox(socket)
    finally:
        process.terminate()
        await process.communicate()


async def test_booby_trap_is_won_in_firefox(rig, server, firefox):
    await firefox.open(f"http://127.0.0.1:{server.port('web')}/")
    await firefox.sees("Handle:")
    await firefox.sees("► Lobby +Zoë", after=f"Zoë\ny{PASSWORD}\n{PASSWORD}\n")
    await firefox.sees("Score 3,500", after="1p" + winning_keys(SEED))
    colours = await firefox.value_of("""(() => {
        const canvas = document.querySelector("canvas");
        const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
        return new Set(new Uint32Array(data.buffer)).size;
    })()""")
    assert colours >= 8  # the canvas is what a caller sees
    assert (outcomes(rig), firefox.errors) == (["won"], [])
