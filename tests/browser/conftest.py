import os
import shutil

import pytest
import pytest_asyncio
from playwright.async_api import async_playwright, expect

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
LAPTOP = {"viewport": {"width": 1024, "height": 700}}
# Frames are drawn in software, so a test has animation and autoplay only if it asks.
STILL = {"reduced_motion": "reduce"}
MOVING = {"reduced_motion": "no-preference"}
# A name for the test server that the browser, as on a LAN, does not treat as secure.
LAN = "canfield.test"
# A first-time guest is asked their name at a room's door. Few tests are about that.
SKIP_NAME = """new MutationObserver(() => document.querySelector(".skip-name")?.click())
  .observe(document, { childList: true, subtree: true })"""
SWITCHES = [
    "--disable-gpu",
    "--disable-quic",
    "--audio-buffer-size=8192",  # By default, each page with sound wakes 100 times a second.
    f"--host-resolver-rules=MAP {LAN} 127.0.0.1",
    # A test's page is gone before the optimising compilers have repaid their work.
    "--js-flags=--no-maglev --no-opt --single-threaded-gc",
]

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def program():
    names = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    program = next(filter(None, map(shutil.which, names)), None)
    assert program, "Found no Chromium. Install it, or name it in CHROMIUM."
    return program


@pytest_asyncio.fixture(scope="session")
async def chromium(program):
    """The headless shell where there is one: it builds no window around each page."""
    shell = "CHROMIUM" not in os.environ and shutil.which("chromium-headless-shell")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=shell or program, args=SWITCHES)
        yield browser
        await browser.close()


@pytest.fixture
async def browser(chromium, server):
    """Opens a page in a browser of its own. An uncaught error in any page fails the test."""
    contexts, errors = [], []

    async def new_browser(path="/", *, phone=False, on=server, skip_name=True, **options):
        device = STILL | (PHONE if phone else LAPTOP)
        contexts.append(await chromium.new_context(base_url=on.url, **device | options))
        contexts[-1].on("weberror", lambda error: errors.append(error.error.stack))
        if skip_name:
            await contexts[-1].add_init_script(SKIP_NAME)
        page = await contexts[-1].new_page()
        if path:
            await page.goto(path)
        return page

    yield new_browser
    for context in contexts:
        await context.close()
    assert errors == []
