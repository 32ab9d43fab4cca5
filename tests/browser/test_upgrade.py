"""A server is upgraded, to a really different build, under open pages."""

import asyncio
import shutil
import subprocess
from pathlib import Path

import pytest
from playwright.async_api import expect

from tests.browser.pages import button, finish, heading, open_room, stored_moves, visitor
from tests.browser.table import Table
from tests.games import DECK
from tests.servers import CANFIELD_RACE, Server

ROOT = Path(__file__).parents[2]
NEWS = "Solitaire, but newer."


@pytest.fixture
def next_release(tmp_path):
    """The command of a server whose home page has another heading."""
    generated = shutil.ignore_patterns("node_modules", "static")
    for folder in ("server", "client/web"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=generated)
    web = tmp_path / "client/web"
    (web / "node_modules").symlink_to(ROOT / "client/web/node_modules")
    home = web / "src/pages/home/HomePage.tsx"
    home.write_text(home.read_text().replace("<h1>", f"<h1>{NEWS}", 1))
    subprocess.run(["node", "build.js"], cwd=web, check=True)
    return ["env", f"PYTHONPATH={tmp_path / 'server'}", CANFIELD_RACE]


def offer(page):
    return page.get_by_role("complementary", name="New version")


async def build_of(page):
    return await page.locator("script[type=module]").get_attribute("src")


async def test_a_game_plays_on_and_the_new_version_comes_at_a_safe_moment(
    browser, start_server, next_release, stack
):
    old = start_server()
    racer, reader = await visitor(browser, "Ada", on=old), await browser("/rules", on=old)
    visitor_at_home = await browser("/", on=old)
    code = await open_room(racer, deck=DECK, practice=True)
    table, old_build = Table(racer), await build_of(racer)
    await table.play("d")

    await asyncio.to_thread(old.stop)
    await table.play("d d")
    new = Server(old.data_dir, program=next_release)
    new.port = old.port
    async with racer.expect_response(f"{old.url}/", timeout=60_000) as check:
        stack.callback((await asyncio.to_thread(new.start)).stop)
    await (await check.value).finished()
    await table.play("d")
    await expect(offer(racer)).to_have_count(0)
    assert await build_of(racer) == old_build

    await finish(racer)
    async with racer.expect_event("load"):
        await button(offer(racer), "Reload").click()
    await expect(heading(racer, "Game over")).to_be_visible()
    assert await build_of(racer) != old_build
    assert await stored_moves(racer, code) == ("d",) * 4

    # A page with no socket finds out as it is used. Put off, it reloads between two pages.
    await reader.get_by_role("link", name="Canfield Race, home").click()
    await button(offer(reader), "Later").click()
    await reader.go_back()
    await expect(heading(reader, "How to play")).to_be_visible()
    assert await build_of(reader) != old_build
    await reader.get_by_role("link", name="Canfield Race, home").click()
    await expect(heading(reader, NEWS)).to_be_visible()
    await expect(offer(reader)).to_have_count(0)

    # The old build's file for a page is gone, so opening that page brings the new build.
    await visitor_at_home.get_by_role("link", name="Rules", exact=True).click()
    await expect(heading(visitor_at_home, "How to play")).to_be_visible()
    assert await build_of(visitor_at_home) != old_build
