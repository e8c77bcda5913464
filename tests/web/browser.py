"""Chromium on the rig's server. It reaches nothing else: the CDN is answered from a folder."""

import re

from playwright.async_api import expect

from door.web import xterm
from tests.calls.callers import PASSWORD, PATIENCE

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
_TOUCH = {"has_touch": True, "is_mobile": True, "device_scale_factor": 2}
PORTRAIT = {"viewport": {"width": 390, "height": 664}, **_TOUCH}
LANDSCAPE = {"viewport": {"width": 844, "height": 340}, **_TOUCH}

expect.set_options(timeout=PATIENCE * 1000)


class Browser:
    def __init__(self, chromium, rig, folder):
        self._chromium, self._rig, self._folder = chromium, rig, folder
        self.errors, self.from_cdn = [], []
        self.tampering = b""  # added to what the CDN sends

    async def open(self, path, device=DESKTOP):
        home = f"http://127.0.0.1:{self._rig.server.port('web')}"
        page = await self._chromium.new_page(base_url=home, **device)
        page.set_default_timeout(PATIENCE * 1000)
        page.on("pageerror", lambda error: self.errors.append(error.message))
        page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))
        await page.route(lambda url: not url.startswith(home), self._stand_in)
        await page.goto(path)
        return page

    async def _stand_in(self, route):
        file = route.request.url.removeprefix(xterm.CDN)
        if file not in xterm.KINDS:
            await route.abort()
            return
        self.from_cdn.append(file)
        await route.fulfill(
            body=(self._folder / file).read_bytes() + self.tampering,
            content_type=xterm.KINDS[file],
            headers={"Access-Control-Allow-Origin": "*"},
        )


async def sees(page, pattern, after=""):
    await page.keyboard.type(after)
    await expect(page.locator(".xterm-rows")).to_contain_text(
        re.compile(pattern.replace(" ", r"\s"))
    )


async def sign_up(page, handle):
    await sees(page, "Handle:")
    await sees(page, r"Sign up\?", after=f"{handle}\n")
    await sees(page, "► Lobby", after=f"y{PASSWORD}\n{PASSWORD}\n")


async def tap(page, *keys):
    for key in keys:
        await page.locator(".keys").get_by_role("button", name=key, exact=True).tap()
