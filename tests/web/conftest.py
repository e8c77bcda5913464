import os
import shutil
from pathlib import Path

import pytest
from playwright.async_api import async_playwright

from door.web import xterm
from tests.calls.conftest import rig as rig
from tests.web.browser import Browser
from tests.web.visitor import WEB


@pytest.fixture
def xterm_folder():
    folder = Path(os.environ.get("TRAPDOOR_TEST_XTERM", "")).absolute()
    if not all((folder / each).exists() for each in (xterm.SCRIPT, "axe-core")):
        pytest.skip("set TRAPDOOR_TEST_XTERM to a folder that `.ci/xterm FOLDER` has filled")
    return folder


@pytest.fixture
async def server(rig, xterm_folder):
    """With the usual limit for an address."""
    return await rig.serve(web=f'{WEB}xterm = "{xterm_folder}"', board="max_per_address = 8")


@pytest.fixture
async def browser(rig, xterm_folder):
    """A test fails if any of its pages logs an error, as a breach of the content policy does."""
    if not (program := shutil.which("chromium")):
        pytest.skip("Chromium is not installed: apt-get install chromium")
    async with async_playwright() as playwright:
        chromium = await playwright.chromium.launch(executable_path=program)
        browser = Browser(chromium, rig, xterm_folder)
        yield browser
        await chromium.close()
    assert browser.errors == []
